package e2e

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/herna-hall/herna/e2e/internal/setups"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

var coreProtocol = map[string]func(*visit, *setups.Hall){
	"a rated swap2 game":              ratedSwap2,
	"renju lost by a double three":    renjuFoul,
	"tokens guard the hall":           tokensGuardTheHall,
	"four tables across tabs":         fourTables,
	"refused commands change nothing": refusalsChangeNothing,
	"the independent client":          conformance,
}

func TestCoreProtocolOnEverySetUp(t *testing.T) {
	for _, name := range setups.All {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hall, err := setups.Start(t.Context(), name, everybodyIsLocal)
			testenv.Check(t, err)
			defer hall.Close()
			transport := hallclient.WebSocket
			if name == setups.BuiltInBOSH || name == setups.Prosody {
				transport = hallclient.BOSH
			}
			for title, check := range coreProtocol {
				t.Run(title, func(t *testing.T) { check(visitHall(t, hall.URL, transport), hall) })
			}
			if err := hall.Stop(); err != nil {
				t.Errorf("on SIGTERM: %v", err)
			}
			if strings.Contains(hall.Output(), scratch.Password) || strings.Contains(hall.Output(), `"level":"error"`) || t.Failed() {
				t.Errorf("the log has an error or a password, or a check failed:\n%s", hall.Output())
			}
		})
	}
}

func ratedSwap2(v *visit, _ *setups.Hall) {
	sites := map[*hallclient.Client]*hallclient.Site{}
	var players []*hallclient.Client
	for range 2 {
		site := v.member()
		players = append(players, v.tab(site))
		sites[players[len(players)-1]] = site
	}
	g := v.startGame(players[0], players[1], wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 30}, Rated: true})
	spectator := v.guest()
	v.must(spectator.Do(v.ctx, wire.Command{Op: "join", Table: g.table}, nil))
	g.play("h8 a1 i8 =add-two a3 j8 =black a5")

	g.first.Close()
	site := sites[g.first]
	if g.first = v.tab(site); !slices.Equal(g.first.Welcome().Tables, []int{g.table}) {
		v.Fatalf("after a reload, the open tables are %v", g.first.Welcome().Tables)
	}
	g.play("k8 a7 l8")

	seen, err := spectator.WaitTable(v.ctx, g.table, func(t wire.Table) bool { return len(t.Ratings) == 2 })
	v.must(err)
	if strings.Join(seen.Moves, " ") != "h8 a1 i8 a3 j8 a5 k8 a7 l8" || seen.Result != "black" || seen.Black != g.first.Nick() {
		v.Errorf("the spectator saw %+v", seen)
	}
	for nick, want := range map[string]int{g.first.Nick(): 1216, g.second.Nick(): 1184} {
		if ratings, err := site.Ratings(v.ctx, nick); err != nil || ratings["overall"] != want {
			v.Errorf("the ratings are %v (%v), want %d", ratings, err, want)
		}
	}
}

func renjuFoul(v *visit, _ *setups.Hall) {
	g := v.startGame(v.guest(), v.guest(), wire.Settings{Spec: game.Spec{Game: "renju", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 30}})
	if end := g.play("h8 a1 i8 a3 j9 a5 j10 a7 j8"); end.Result != "white" || end.End != "foul" || end.Foul.Kind != "double-three" {
		v.Errorf("the game ended as %+v", end)
	}
}

func fourTables(v *visit, _ *setups.Hall) {
	site := v.member()
	tabs := []*hallclient.Client{v.tab(site), v.tab(site)}
	open := wire.Command{Op: "open", Settings: &friendlyGomoku}
	for i := range 4 {
		v.must(tabs[i%2].Do(v.ctx, open, nil))
	}
	v.refused(wire.TooManyTables, tabs[0].Do(v.ctx, open, nil))
	if tables := v.tab(site).Welcome().Tables; len(tables) != 4 {
		v.Errorf("the open tables are %v", tables)
	}
}

func refusalsChangeNothing(v *visit, _ *setups.Hall) {
	g, spectator := v.startGame(v.guest(), v.guest(), friendlyGomoku), v.guest()
	v.must(spectator.Do(v.ctx, wire.Command{Op: "join", Table: g.table}, nil))
	before := g.play("h8")
	stale := before
	stale.Step--

	v.refused(wire.NotYourTurn, g.first.Move(v.ctx, before, "a1"))
	v.refused(wire.NotYourTurn, spectator.Move(v.ctx, before, "a1"))
	v.refused(wire.IllegalMove, g.second.Move(v.ctx, before, "h8"))
	v.refused(wire.StaleStep, g.second.Move(v.ctx, stale, "a1"))
	v.refused(wire.SeatTaken, spectator.Do(v.ctx, wire.Command{Op: "sit", Table: g.table}, nil))
	v.refused(wire.NoSuchTable, spectator.Do(v.ctx, wire.Command{Op: "join", Table: 99_999}, nil))
	v.refused(wire.AccountRequired, spectator.Do(v.ctx, wire.Command{Op: "open", Settings: &wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true}}, nil))
	for _, malformed := range []string{"{not json", "[]", "{}", `{"op":"dance"}`, `{"op":"move","table":"one"}`} {
		v.refused(wire.BadRequest, g.second.Do(v.ctx, []byte(malformed), nil))
	}
	v.must(g.first.Move(v.ctx, stale, "h8")) // a repeat

	after := g.state()
	if after.Clocks = before.Clocks; !reflect.DeepEqual(after, before) {
		v.Errorf("the table changed from\n%+v to\n%+v", before, after)
	}
}

// stranger is logged in to the XMPP server, and holds a token that it has not used.
type stranger struct {
	*visit
	stream *hallclient.Stream
	ticket wire.Ticket
}

func (v *visit) stranger() *stranger {
	ticket, err := v.newSite().Ticket(v.ctx, "")
	v.must(err)
	stream, err := hallclient.Dial(v.ctx, nil, ticket, v.transport)
	v.must(err)
	context.AfterFunc(v.ctx, stream.Close)
	return &stranger{v, stream, ticket}
}

func (s *stranger) exchange(stanza, answerName, from string) xmlstream.Element {
	s.must(s.stream.Send([]byte(stanza)))
	for {
		e, err := s.stream.Next()
		s.must(err)
		if e.Is(answerName) && e.Has("from", from) && !e.Has("type", "get") {
			return e
		}
	}
}

const commandStanza = "<iq xmlns='jabber:client' type='set' id='1' to='%s'><hall xmlns='" + wire.Namespace + "'>%s</hall></iq>"

func (s *stranger) do(command wire.Command) error {
	answer := s.exchange(fmt.Sprintf(commandStanza, s.ticket.Referee, wire.Encode(command)), "iq", s.ticket.Referee)
	cause, refused := answer.Child("error", "")
	if !refused {
		return nil
	}
	var refusal wire.Refusal
	hall, _ := cause.Child("hall", wire.Namespace)
	s.must(json.Unmarshal(hall.Text(), &refusal))
	return refusal
}

func (s *stranger) entersRoom() bool {
	seat := s.ticket.Room + "/" + s.ticket.Token
	const join = "<presence xmlns='jabber:client' to='%s'><x xmlns='http://jabber.org/protocol/muc'/></presence>"
	return s.exchange(fmt.Sprintf(join, seat), "presence", seat).Has("type", "")
}

func tokensGuardTheHall(v *visit, hall *setups.Hall) {
	hello := func(token string) wire.Command { return wire.Command{Op: "hello", Token: token} }
	owner, thief := v.stranger(), v.stranger()
	if owner.entersRoom() {
		v.Error("a JID entered the room before hello")
	}
	v.refused(wire.NotAuthenticated, owner.do(wire.Command{Op: "open", Settings: &friendlyGomoku}))
	v.refused(wire.BadToken, owner.do(hello("invented")))
	v.must(owner.do(hello(owner.ticket.Token)))
	v.must(owner.do(hello(owner.ticket.Token)))
	if !owner.entersRoom() {
		v.Error("the room refused a player after hello")
	}
	v.refused(wire.BadToken, thief.do(hello(owner.ticket.Token)))

	ageTokens(v, hall)
	v.refused(wire.BadToken, thief.do(hello(thief.ticket.Token)))
	v.refused(wire.NotAuthenticated, thief.do(wire.Command{Op: "state", Table: 1}))
	if thief.entersRoom() {
		v.Error("a JID with bad tokens entered the room")
	}
}

// ageTokens spares the test a minute's wait.
func ageTokens(v *visit, hall *setups.Hall) {
	driver, source := "mysql", hall.DSN
	if source == "" {
		driver, source = "sqlite", filepath.Join(hall.DataDir, "herna.db")+"?_pragma=busy_timeout(60000)"
	}
	db, err := sql.Open(driver, source)
	v.must(err)
	defer db.Close()
	_, err = db.ExecContext(v.ctx, "UPDATE tokens SET expires_at = expires_at - 60000")
	v.must(err)
}

// conformance runs a client that shares no code with this project, where one lies beside the checkout.
func conformance(v *visit, hall *setups.Hall) {
	dir := filepath.Join(checkout(v), "..", "shared", "conformance")
	if _, err := os.Stat(dir); err != nil {
		v.Skip("skipped: no independent client beside the checkout")
	}
	if output := run(v, dir, "python3", "-B", "smoke.py", hall.URL); !strings.Contains(output, "ok ") {
		v.Errorf("it checked nothing:\n%s", output)
	}
}
