package room

import (
	"errors"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// Call is a command from a session, with its preconditions met.
type Call struct {
	wire.Command
	Session *Session
	Sender  *Person
	Subject *Table // set for operations that need a table

	hall     *hall
	request  link.Request
	priority link.Priority // of the answer
}

// Need is what must hold before an operation runs.
type Need int

// The needs, each of which includes those before it.
const (
	Anywhere Need = iota
	ATable        // the table exists
	AtTable       // and the sender is at it
)

// Operation answers with a value to encode, ready JSON as []byte, or nil for
// {}; or refuses with a wire.Code or wire.Refusal. Returning ErrAnswerLater
// promises a call of Reply.
type Operation struct {
	Needs    Need
	Priority link.Priority // of the answer; only game actions should leave it at Play
	Run      func(*Call) (any, error)
}

// ErrAnswerLater is no refusal: the operation will reply itself.
var ErrAnswerLater = errors.New("answered later")

func (h *hall) coreOperations() map[string]Operation {
	return map[string]Operation{
		"ping":  {Anywhere, link.Normal, h.pulse},
		"prefs": {Anywhere, link.Normal, h.setPrefs},
		"focus": {Anywhere, link.Normal, h.focus},

		"open":     {Anywhere, link.Normal, h.open},
		"join":     {ATable, link.Normal, h.join},
		"state":    {ATable, link.Normal, h.state},
		"leave":    {ATable, link.Normal, h.leave},
		"sit":      {AtTable, link.Play, h.sit},
		"stand":    {AtTable, link.Play, h.stand},
		"settings": {AtTable, link.Play, h.configure},
		"kick":     {AtTable, link.Play, h.kick},
		"link":     {AtTable, link.Normal, h.tableLink},
		"invite":   {AtTable, link.Normal, h.invite},

		"start":   {ATable, link.Play, h.start},
		"move":    {ATable, link.Play, h.act},
		"choose":  {ATable, link.Play, h.act},
		"declare": {ATable, link.Play, h.act},
		"offer":   {ATable, link.Play, h.act},
		"pick":    {ATable, link.Play, h.act},
		"mark":    {ATable, link.Play, h.act},
		"accept":  {ATable, link.Play, h.act},
		"play-on": {ATable, link.Play, h.act},
		"resign":  {ATable, link.Play, h.resign},
		"abort":   {ATable, link.Play, h.abort},
		"propose": {ATable, link.Play, h.propose},
		"answer":  {ATable, link.Play, h.answerProposal},

		"say":     {Anywhere, link.Normal, h.chat},
		"recall":  {AtTable, link.Normal, h.recall},
		"whisper": {Anywhere, link.Normal, h.whisper},
		"report":  {Anywhere, link.Normal, h.report},
		"tables":  {Anywhere, link.Lobby, h.tablePage},
		"players": {Anywhere, link.Lobby, h.playerPage},
	}
}

// dispatch checks what an operation needs, runs it, and replies.
func (h *hall) dispatch(c *Call) {
	op, known := h.operations[c.Op]
	var answer any
	var err error
	c.hall, c.Subject = h, h.subjectOf(c)
	switch c.priority = c.priorityOf(op); {
	case !known:
		err = wire.BadRequest.Because("op")
	case (h.health.stalled || h.stopping) && c.Op != "ping":
		err = wire.Paused
	case op.Needs >= ATable && c.Table == 0:
		err = wire.BadRequest.Because("table")
	case op.Needs >= ATable && c.Subject == nil:
		err = wire.NoSuchTable
	case op.Needs >= AtTable && !c.Sender.At(c.Subject):
		err = wire.NotAtTable
	default:
		if op.Needs >= ATable && op.Priority == link.Play {
			c.Session.glance = glance{c.Table, h.now}
		}
		h.caused = 0
		answer, err = op.Run(c)
		if !c.plays() {
			defer h.chargeCaused(c.Session) // after the reply, which an accepted command must not go without
		}
	}
	if !errors.Is(err, ErrAnswerLater) {
		h.Reply(c, answer, err)
	}
}

func (c *Call) plays() bool { return gameActions[c.Op] != nil }

// Payload is the command as it came, for the fields that are a feature's own.
func (c *Call) Payload() []byte { return c.request.Payload }

func (c *Call) priorityOf(op Operation) link.Priority {
	switch {
	case c.Subject != nil && c.Subject.SeatOf(&c.Sender.Person) != table.NoSeat && (c.Op == "state" || c.Op == "join"):
		return link.Play // with the table's events, none of which may overtake a snapshot
	case c.Op == "ping" && c.Sender.seats() == 0:
		return link.Lobby // when the heartbeat is late everybody asks, and would make it later
	}
	return op.Priority
}
