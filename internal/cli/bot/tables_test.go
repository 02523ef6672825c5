package bot

import (
	"errors"
	"net/http"
	"slices"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// wantDeclined waits for the bot to say why, and to leave the member's table.
func (m *member) wantDeclined(reason string) {
	m.Helper()
	select {
	case n := <-m.declined:
		if n.Reason != reason || n.From != m.bot || n.Table != m.table {
			m.Errorf("got %+v, want %s", n, reason)
		}
	case <-m.ctx.Done():
		m.Fatalf("the bot never said %s", reason)
	}
	m.wait(func(t wire.Table) bool { return !slices.Contains(t.People, m.bot) })
}

func (m *member) open(s wire.Settings) {
	var t wire.Table
	m.must(m.tab.Do(m.ctx, wire.Command{Op: "open", Settings: &s}, &t))
	m.table = t.Table
}

func (m *member) invite() { m.send(wire.Command{Op: "invite", Nick: m.bot}) }

func (m *member) awaitSeatedBot() {
	m.wait(func(t wire.Table) bool {
		return slices.ContainsFunc(t.Seats[:], func(s *wire.Seat) bool { return s != nil && s.Nick == m.bot })
	})
}

// companion is another member, at the same table.
func (m *member) companion() *member {
	other := newMember(m.T, m.hall)
	other.bot, other.table = m.bot, m.table
	other.send(wire.Command{Op: "join"})
	return other
}

func invitations(m *member) {
	m.run(Config{Command: newScript(m.T).command()})
	private := plainGomoku
	private.Private = true
	m.open(private)
	m.invite() // before sitting down
	m.awaitSeatedBot()
	m.invite()
	m.send(wire.Command{Op: "sit"})
	m.rematch()

	other := newMember(m.T, m.hall)
	other.bot = m.bot
	other.open(plainGomoku)
	other.invite()
	other.wantDeclined(wire.BotBusy)

	m.playOn(4)
	m.send(wire.Command{Op: "leave"})
	m.until("the bot has left too", func() bool { _, err := m.tab.State(m.ctx, m.table); return errors.Is(err, wire.NoSuchTable) })
}

func badInvitations(m *member) {
	m.run(Config{Command: newScript(m.T).command()})
	m.open(friendly("reversi", "none", ""))
	m.invite()
	m.wantDeclined(wire.BotGame)

	m.send(wire.Command{Op: "settings", Settings: &plainGomoku})
	m.send(wire.Command{Op: "sit"})
	other := m.companion()
	other.send(wire.Command{Op: "sit"})
	m.invite()
	m.wantDeclined(wire.BotSeat)

	other.send(wire.Command{Op: "start"})
	m.rematch()
	other.send(wire.Command{Op: "leave", Reason: wire.BotBusy}) // which only a bot can give
	m.invite()
	m.wantDeclined(wire.BotSeat)

	var t wire.Table
	other.must(other.tab.Do(m.ctx, map[string]any{"op": "computer", "game": "gomoku", "minutes": 10, "level": 1}, &t))
	other.table = t.Table
	<-other.declined // it was seated at the full table
	other.send(wire.Command{Op: "resign"})
	other.send(wire.Command{Op: "stand"})
	other.invite()
	other.wantDeclined(wire.BotPlayer)
}

// ownWords has a bot that speaks the protocol itself give a reason of its own making.
func ownWords(m *member) {
	site := hallclient.NewSite(m.hall.URL)
	site.Header = http.Header{"Authorization": {"Bearer " + m.key}}
	bot, err := hallclient.Connect(m.ctx, site, hallclient.Options{})
	m.must(err)
	defer bot.Close()
	m.open(plainGomoku)
	m.must(bot.Do(m.ctx, wire.Command{Op: "join", Table: m.table}, nil))
	if err := bot.Do(m.ctx, wire.Command{Op: "leave", Table: m.table, Reason: "any text"}, nil); !errors.Is(err, wire.BadRequest.Because("reason")) {
		m.Errorf("an unknown reason: %v", err)
	}
	m.must(bot.Do(m.ctx, wire.Command{Op: "leave", Table: m.table, Reason: wire.BotAway}, nil))
	m.wantDeclined(wire.BotAway)
}

func moreTime(m *member) {
	m.run(Config{Command: newScript(m.T).command(), Allow: []string{"time"}, Terms: wire.Terms{MaxMinutes: 14}})
	m.begin(plainGomoku)
	m.turn()
	for _, minutes := range []int64{2, 4, 4} {
		if t := m.propose("time"); t.TimeAdded != minutes*60_000 {
			m.Errorf("%d ms were added, want %d minutes", t.TimeAdded, minutes)
		}
	}
}

// standIn has somebody else take the member's side, in the middle of an opening.
func standIn(m *member) {
	m.run(Config{Command: newScript(m.T).command()})
	m.begin(friendly("gomoku", "swap2", ""))
	m.playTo(2)
	other := m.companion()
	m.send(wire.Command{Op: "stand"})
	other.send(wire.Command{Op: "sit"})
	other.playOn(8)
}
