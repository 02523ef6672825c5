package referee

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/identity"
)

func TestAGameThatIsNotOnOfferIsFinishedButNotBegun(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, eva := w.member("ann"), w.member("bob"), w.member("eva")
		gomoku := privateGomoku
		gomoku.Private = false
		running := w.play(ann, bob, gomoku)
		eva.must("seek", settingsFields(gomoku)...)
		asked := decode[wire.Challenged](eva.must("challenge", "nick", "ann", "game", "gomoku", "days", 3))

		renjuOnly := identity.Identity{Games: []string{"renju"}}
		w.check(identity.Save(t.Context(), w.store, 0, renjuOnly, nil))
		w.check(challenges.WithdrawUnoffered(t.Context(), w.store, renjuOnly.Offers))
		w.pass(2 * time.Second)

		for _, op := range []string{"open", "seek", "computer", "challenge"} {
			eva.refused(wire.BadRequest, op, settingsFields(gomoku, "nick", "bob", "level", 1)...)
		}
		eva.refused(wire.BadRequest, "seek", "game", "gomoku", "days", 3)
		ann.refused(wire.NoSuchChallenge, "take", "code", asked.Code)
		want(t, "still seeking", eva.connect().welcome.Seeking != nil, false)
		running.decider().must("move", "table", running.table, "step", running.state().Step, "at", "h8")
		ann.must("resign", "table", running.table)
		ann.refused(wire.BadRequest, "start", "table", running.table)

		w.kill()
		w.start()
		eva = eva.connect()
		eva.refused(wire.BadRequest, "open", settingsFields(gomoku)...)
		eva.must("open", "game", "renju", "minutes", 5)
	})
}

func TestTheGatewayNamesTheHallAndOffersOnlyItsGames(t *testing.T) {
	inChat(t, func(t *testing.T, c *chatting) {
		c.check(identity.Save(t.Context(), c.store, 0, identity.Identity{OwnName: "Klub", Games: []string{"renju"}}, nil))
		c.types("help", "Klub\n`games` lists")
		c.types("play gomoku", "`play renju`")
		c.types("games", "no correspondence games")
	})
}
