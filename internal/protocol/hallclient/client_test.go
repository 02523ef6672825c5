package hallclient

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

func TestClientFollowsItsGameThroughARestart(t *testing.T) {
	hall := testenv.NewHerna(t, scratch.HernaOptions{})
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	connect := func(options Options) *Client {
		client, err := Connect(ctx, NewSite(hall.URL), options)
		testenv.Check(t, err)
		t.Cleanup(client.Close)
		return client
	}
	first := connect(Options{Transport: WebSocket, Reconnect: true, Follow: true})
	second := connect(Options{Transport: BOSH, Reconnect: true, Follow: true})
	quitter := connect(Options{})
	table, err := StartGame(ctx, first, second, wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 30}})
	testenv.Check(t, err)
	if table.Turn != first.Nick() {
		first, second = second, first
	}
	if err := second.Move(ctx, table, "h8"); !errors.Is(err, wire.NotYourTurn) {
		t.Errorf("a move out of turn got %v", err)
	}
	testenv.Check(t, first.Move(ctx, table, "h8"))
	table, err = second.WaitTable(ctx, table.Table, func(t wire.Table) bool { return len(t.Moves) == 1 })
	testenv.Check(t, err)

	hall.Kill()
	testenv.Check(t, hall.Start(ctx))
	for err = ErrDisconnected; errors.Is(err, ErrDisconnected); {
		err = second.Move(ctx, table, "i9")
	}
	testenv.Check(t, err)
	_, err = first.WaitTable(ctx, table.Table, func(t wire.Table) bool { return strings.Join(t.Moves, " ") == "h8 i9" })
	testenv.Check(t, err)

	if <-quitter.done; !errors.Is(quitter.Err(), ErrDisconnected) {
		t.Errorf("a client that does not reconnect ended with %v", quitter.Err())
	}
}

func TestOnlyTheRefereeAndTheRoomsOwnerAreBelieved(t *testing.T) {
	var heard []string
	note := func(payload []byte) { heard = append(heard, string(payload)) }
	s := &session{
		client: &Client{options: Options{OnEvent: note, OnLobby: note}},
		ticket: wire.Ticket{Referee: "ref@x/r", Room: "room@m"}, owners: map[string]bool{},
	}
	say := func(from, text string) string {
		return "<message from='" + from + "'><hall xmlns='" + wire.Namespace + "'>" + text + "</hall></message>"
	}
	presence := func(from, attributes, affiliation string) string {
		return "<presence from='" + from + "' " + attributes + "><x xmlns='http://jabber.org/protocol/muc#user'>" +
			"<item affiliation='" + affiliation + "'/></x></presence>"
	}
	for _, stanza := range []string{
		say("ref@x/r", "event"), say("ref@x/other", "forged"),
		presence("other@m/a", "", "owner"), say("other@m/a", "forged"),
		presence("room@m/a", "", "owner"), say("room@m/a", "news"),
		presence("room@m/a", "type='unavailable'", "owner"), say("room@m/a", "forged"),
		presence("room@m/a", "", "member"), say("room@m/a", "forged"),
	} {
		e, err := xmlstream.Parse([]byte(stanza))
		testenv.Check(t, err)
		s.dispatch(e)
	}
	if got := strings.Join(heard, " "); got != "event news" {
		t.Errorf("heard %q", got)
	}
}

// recorder is a carrier that only counts what is written.
type recorder struct {
	carrier
	written int
}

func (r *recorder) write([]byte) error { r.written++; return nil }

func TestSnapshotOvertakenByAnEventIsFetchedAgain(t *testing.T) {
	sent, c := &recorder{}, &Client{options: Options{Timeout: time.Hour}, tables: newTables(nil)}
	s := &session{client: c, stream: &Stream{carrier: sent}, pending: map[int]call{}}
	c.hear(s, []byte(`{"table":1,"seq":4}`))
	c.hear(s, []byte(`{"table":1,"seq":5}`))
	s.pending[1].then([]byte(`{"table":1,"seq":4,"full":true}`), nil)
	if sent.written != 2 {
		t.Fatalf("%d snapshots were asked for", sent.written)
	}
	s.pending[2].then([]byte(`{"table":1,"seq":5,"full":true}`), nil)
	if table, _ := c.Table(1); table.Seq != 5 || sent.written != 2 {
		t.Errorf("seq %d after %d requests", table.Seq, sent.written)
	}
}
