package room

import (
	"context"
	"iter"
	"maps"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/users"
)

// Host is all that a feature may ask of its room. Only Config, Context and Post
// may be called from outside the loop.
type Host interface {
	Config() *Config
	// Context ends with the room's term.
	Context() context.Context
	// Now is in hall time, which is what tables go by; RealTime turns such a moment into everybody else's.
	Now() time.Time
	RealTime(time.Time) time.Time
	// Playable is false during an outage, and while the room is stopping.
	Playable() bool
	Stopping() bool
	// Admits is false while no web process can let anybody in.
	Admits() bool

	Post(func())
	Background(func(context.Context) func())
	Await(*Call, func(context.Context) (func() (any, error), error)) (any, error)
	Write(store.Write)
	// AfterCommit has the loop run a function once all that has been written is committed.
	AfterCommit(func())

	// Person is nil for an account that is neither online nor at a table.
	Person(account int64) *Person
	Know(users.Person) *Person
	RememberSettings(*Person, wire.Settings)
	FreeTables(*Person) int
	FreeSeats(*Person) int
	HasRoomFor(games int) bool
	Offers(game string) bool

	// Tables gives the live ones.
	Tables() iter.Seq[*Table]
	NewTable(wire.Settings) *Table
	Seat(t *Table, p *Person, seat int)
	Begin(t *Table, opener int)
	Remove(*Table, *Person)
	CloseTable(*Table)
	Publish(*Table)
	// Show publishes a table, and gives its snapshot as the answer to a call.
	Show(*Call, *Table) []byte

	// These are for correspondence games; see stored_games.go.
	StoredTables() iter.Seq[*Table]
	WithGame(code string, use func(*Table, error))
	Visit(c *Call, code string) (any, error)
	WriteGame(*Table, store.Write)
	Attend(*Table)

	Reply(c *Call, answer any, refusal error)
	Tell(p *Person, message any)
	TellSelf(p *Person, except *Session) wire.Self
	// Broadcast returns how long to wait before the next, so that a great crowd hears less often and never crowds out the moves.
	Broadcast(to []*Session, message any) time.Duration
	// Line makes a line of public chat from a call's text, or says why it may not be spoken.
	Line(*Call) (wire.Line, error)
}

const (
	broadcastRate  = 1 << 20 // bytes a second
	broadcastShare = 8       // of a throttled link
)

func (h *hall) Config() *Config                 { return &h.cfg }
func (h *hall) Context() context.Context        { return h.term }
func (h *hall) Now() time.Time                  { return h.now }
func (h *hall) RealTime(at time.Time) time.Time { return at.Add(h.health.forgiven) }
func (h *hall) Playable() bool                  { return h.health.good() && !h.stopping }
func (h *hall) Stopping() bool                  { return h.stopping }
func (h *hall) Admits() bool                    { return !h.health.webDown }
func (h *hall) AfterCommit(f func())            { h.say(f) }
func (h *hall) StoredTables() iter.Seq[*Table]  { return maps.Values(h.stored.tables) }
func (h *hall) Person(account int64) *Person    { return h.people[account] }
func (h *hall) Tables() iter.Seq[*Table]        { return maps.Values(h.tables) }
func (h *hall) Tell(p *Person, message any)     { h.tell(p, nil, link.Normal, message) }
func (h *hall) Remove(t *Table, p *Person)      { h.remove(t, p, nil) }

func (h *hall) Show(c *Call, t *Table) []byte {
	delete(c.Session.seen, t.Number)
	return h.publishFor(t, c.Session)
}

func (h *hall) Broadcast(to []*Session, message any) time.Duration {
	if len(to) == 0 {
		return 0
	}
	jids := make([]string, len(to))
	for i, s := range to {
		jids[i] = s.jid
	}
	payload, load := wire.Encode(message), h.link.Load()
	h.say(func() { h.link.Send(jids, payload, link.Lobby, nil) })
	rate := broadcastRate
	if load.Rate > 0 {
		rate = max(1, load.Rate/broadcastShare)
	}
	return time.Duration(len(jids)*(len(payload)+load.Overhead)) * time.Second / time.Duration(rate)
}

func (h *hall) Line(c *Call) (wire.Line, error) {
	line, err := h.line(c)
	if err == nil {
		c.Sender.remember(line, nil)
	}
	return line, err
}
