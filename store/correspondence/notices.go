package correspondence

import (
	"context"
	"net/url"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/played"
)

// Link is the path at which the playing room opens a game.
func Link(room, code string) string {
	return "/play?" + url.Values{"room": {room}, "visit": {code}}.Encode()
}

func ringTurn(ctx context.Context, tx *store.Tx, g Summary) error {
	opponent, _ := g.Opponent(g.Turn)
	return bell.Post(ctx, tx, bell.Turn(g.Turn, opponent, g.Code, int(g.Step), Link(g.Room, g.Code)))
}

func ringLittleTime(ctx context.Context, tx *store.Tx, g Summary) error {
	opponent, _ := g.Opponent(g.Turn)
	return bell.Post(ctx, tx, bell.Hurry(g.Turn, opponent, g.Code, int(g.Step), Link(g.Room, g.Code), g.Deadline))
}

// hush takes back the notices of a turn that is over.
func hush(ctx context.Context, tx *store.Tx, code string) error {
	return bell.Withdraw(ctx, tx, bell.GameKey(code))
}

// Seen spares a player the notice of a game that they have opened.
func Seen(ctx context.Context, tx *store.Tx, code string, account int64) error {
	return bell.ReadIn(ctx, tx, account, bell.GameKey(code))
}

var endKinds = map[rating.Score]string{rating.Win: "game.won", rating.Draw: "game.drawn", rating.Loss: "game.lost"}

func ringEnd(ctx context.Context, tx *store.Tx, g played.Game, looking [2]bool) error {
	if err := hush(ctx, tx, g.Code); err != nil {
		return err
	}
	var notices []bell.Notice
	for player, account := range g.Players {
		kind := endKinds[g.Score(player)]
		switch {
		case looking[player]:
			continue
		case g.End == game.Cycle:
			kind = "game.void"
		case g.Result == "":
			kind = "game.aborted"
		case g.End == "time":
			kind += "-on-time"
		}
		notices = append(notices, bell.Notice{Account: account, Kind: kind, Key: bell.GameKey(g.Code), From: g.Players[1-player], Link: "/games/" + g.Code})
	}
	return bell.Post(ctx, tx, notices...)
}
