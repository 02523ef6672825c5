package referee

import (
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// call is a command from a session, with its preconditions met.
type call struct {
	wire.Command
	request link.Request
	session *session
	person  *person
	table   *hosted // set for operations that need one
}

// need is what must hold before an operation runs.
type need int

const (
	anywhere need = iota
	aTable        // the table exists
	atTable       // and the sender is at it
)

// operation answers with a value to encode, ready JSON as []byte, or nil for
// {}; or refuses with a wire.Code or wire.Refusal. Returning errAnswerLater
// promises a call of reply.
type operation struct {
	needs    need
	priority link.Priority // of the answer; only game actions should leave it at Play
	run      func(*call) (any, error)
}

var errAnswerLater = errors.New("answered later")

func (h *hall) coreOperations() map[string]operation {
	return map[string]operation{
		"ping":  {anywhere, link.Normal, h.pulse},
		"prefs": {anywhere, link.Normal, h.setPrefs},
		"focus": {anywhere, link.Normal, h.focus},

		"open":     {anywhere, link.Normal, h.open},
		"join":     {aTable, link.Normal, h.join},
		"state":    {aTable, link.Normal, h.state},
		"leave":    {aTable, link.Normal, h.leave},
		"sit":      {atTable, link.Play, h.sit},
		"stand":    {atTable, link.Play, h.stand},
		"settings": {atTable, link.Play, h.configure},
		"kick":     {atTable, link.Play, h.kick},
		"link":     {atTable, link.Normal, h.tableLink},
		"invite":   {atTable, link.Normal, h.invite},

		"start":   {aTable, link.Play, h.start},
		"move":    {aTable, link.Play, h.act},
		"choose":  {aTable, link.Play, h.act},
		"declare": {aTable, link.Play, h.act},
		"offer":   {aTable, link.Play, h.act},
		"pick":    {aTable, link.Play, h.act},
		"resign":  {aTable, link.Play, h.resign},
		"abort":   {aTable, link.Play, h.abort},
		"propose": {aTable, link.Play, h.propose},
		"answer":  {aTable, link.Play, h.answerProposal},

		"say":     {anywhere, link.Normal, h.chat},
		"whisper": {anywhere, link.Normal, h.whisper},
		"report":  {anywhere, link.Normal, h.report},
		"tables":  {anywhere, link.Lobby, h.tablePage},
		"players": {anywhere, link.Lobby, h.playerPage},
	}
}

func (h *hall) command(r link.Request) {
	h.now = h.health.hallTime(r.Received) // time in our own queue is not the player's
	s := h.sessions[r.From]
	if s == nil {
		h.strangerCommand(r)
		return
	}
	s.heard = r.Received
	h.heardFrom(s)
	c := &call{request: r, session: s, person: s.person}
	if !s.commands.take(r.Received, commandsPerSecond, commandBurst, 1) {
		h.reply(c, link.Normal, nil, wire.RateLimited)
		return
	}
	var err error
	if c.Command, err = wire.DecodeCommand(r.Payload); err != nil {
		h.reply(c, link.Normal, nil, err)
		return
	}
	// Past its budget a session may still play, and hears nothing else.
	_, plays := gameActions[c.Op]
	if !plays && c.Op != "resign" && !h.canAfford(s, 0) {
		return
	}
	if c.Op == "hello" {
		h.hello(r, c.Token)
		return
	}
	op, known := h.operations[c.Op]
	var answer any
	switch c.table = h.tables[c.Table]; {
	case !known:
		err = wire.BadRequest.Because("op")
	case (h.health.stalled || h.stopping) && c.Op != "ping":
		err = wire.Paused
	case op.needs >= aTable && c.Table == 0:
		err = wire.BadRequest.Because("table")
	case op.needs >= aTable && c.table == nil:
		err = wire.NoSuchTable
	case op.needs >= atTable && !c.person.at(c.table):
		err = wire.NotAtTable
	default:
		h.caused = 0
		answer, err = op.run(c)
		if !plays {
			defer h.chargeCaused(s) // after the reply, which an accepted command must not go without
		}
	}
	if !errors.Is(err, errAnswerLater) {
		h.reply(c, c.priority(op), answer, err)
	}
}

func (c *call) priority(op operation) link.Priority {
	switch {
	case c.table != nil && c.table.SeatOf(&c.person.Person) != table.NoSeat && (c.Op == "state" || c.Op == "join"):
		return link.Play // with the table's events, none of which may overtake a snapshot
	case c.Op == "ping" && c.person.seats() == 0:
		return link.Lobby // when the heartbeat is late everybody asks, and would make it later
	}
	return op.priority
}

func (h *hall) strangerCommand(r link.Request) {
	command, err := wire.DecodeCommand(r.Payload)
	switch {
	case err != nil:
		h.refuseStranger(r, wire.BadRequest)
	case command.Op != "hello":
		h.refuseStranger(r, wire.NotAuthenticated)
	default:
		h.hello(r, command.Token)
	}
}

// stepped is the answer to a game action that was taken. It alone is free of
// the session's budget, since the game's turns already bound it.
type stepped []byte

// reply answers a call once what it changed is stored.
func (h *hall) reply(c *call, priority link.Priority, answer any, err error) {
	r := c.request
	if err != nil {
		refusal := h.refusalOf(err)
		payload := wire.Encode(refusal)
		if h.canAfford(c.session, len(payload)) {
			h.sayUnlessStalled(func() { h.link.Refuse(r, link.Condition(refusal.Code.Condition()), payload, link.Normal) })
		}
		return
	}
	var payload []byte
	switch answer := answer.(type) {
	case stepped:
		h.say(func() {
			h.link.Answer(r, answer, priority)
			h.meters.moveDelay.Observe(time.Since(r.Received).Seconds())
		})
		return
	case nil:
		payload = []byte("{}")
	case []byte:
		payload = answer
	default:
		payload = wire.Encode(answer)
	}
	if !h.canAfford(c.session, len(payload)) {
		return
	}
	if send := func() { h.link.Answer(r, payload, priority) }; c.Op == "ping" {
		h.sayUnlessStalled(send)
	} else {
		h.say(send)
	}
}

// sayUnlessStalled is for words that, while the database is down, tell of nothing but that.
func (h *hall) sayUnlessStalled(f func()) {
	if h.health.stalled {
		f()
	} else {
		h.say(f)
	}
}

func (h *hall) refusalOf(err error) wire.Refusal {
	if refusal, ok := errors.AsType[wire.Refusal](err); ok {
		return refusal
	}
	if code, ok := errors.AsType[wire.Code](err); ok {
		return wire.Refusal{Code: code}
	}
	h.log.Error().Err(err).Msg("a command failed")
	return wire.Refusal{Code: wire.Paused}
}
