package referee

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
)

// The computer has an account for each level, which its nick ends with.
const computerNick = "Computer-"

func init() { extensions = append(extensions, newComputer) }

// computer plays whoever asks, at any number of tables.
type computer struct {
	h     *hall
	seats map[*hosted]*computerSeat
	hints map[int64]*pendingHint // by who asked
}

func newComputer(h *hall) extension {
	c := &computer{h: h, seats: map[*hosted]*computerSeat{}, hints: map[int64]*pendingHint{}}
	return extension{
		operations: map[string]operation{
			"computer": {anywhere, link.Normal, c.challenge},
			"hint":     {atTable, link.Normal, c.hint},
		},
		restore: c.restore,
		changed: func(t *hosted) {
			if c.seats[t] != nil {
				h.post(func() { c.attend(t) }) // not at once, or its event would overtake the answer to the command
			}
		},
		closed: c.leave,
		tick: func() {
			c.dropStaleHints()
			for t := range c.seats {
				c.attend(t)
			}
		},
	}
}

// seatOfComputer gives the computer's seat at a table, or table.NoSeat.
func seatOfComputer(t *hosted) int {
	return slices.IndexFunc(t.Seats[:], func(s table.Seat) bool { return s.Person != nil && s.Person.IsComputer() })
}

func (c *computer) restore(context.Context) error {
	for _, t := range c.h.tables {
		if seatOfComputer(t) != table.NoSeat {
			c.seats[t] = &computerSeat{}
		}
	}
	return nil
}

// challenge opens a table with the computer, and starts the game.
func (c *computer) challenge(call *call) (any, error) {
	var asked struct {
		Level int    `json:"level"`
		Side  string `json:"side"`
	}
	unreadable := json.Unmarshal(call.request.Payload, &asked)
	opener, knownSide := map[string]int{"black": 0, "white": 1, "random": rand.IntN(2), "": rand.IntN(2)}[asked.Side] //nolint:gosec // a coin
	settings, err := call.settings(true)
	switch {
	case err != nil:
		return nil, err
	case !hasEngine(settings.Game):
		return nil, wire.BadRequest.Because("game")
	case settings.Rated:
		return nil, wire.BadRequest.Because("rated")
	case asked.Level < 1 || asked.Level > game.Levels:
		return nil, wire.BadRequest.Because("level")
	case unreadable != nil || !knownSide:
		return nil, wire.BadRequest.Because("side")
	}
	if err := c.mayChallenge(call.person); err != nil {
		return nil, err
	}
	id := call.person.ID
	c.h.background(func(ctx context.Context) func() {
		account, err := c.h.cfg.Store.ComputerNamed(ctx, computerNick+strconv.Itoa(asked.Level))
		if err == nil {
			err = c.refuseIfRated(ctx, id)
		}
		return func() {
			if c.h.sessions[call.session.jid] != call.session || c.h.stopping {
				return
			}
			var snapshot any
			if err == nil {
				snapshot, err = c.begin(call, settings, account, opener)
			}
			c.h.reply(call, link.Play, snapshot, err)
		}
	})
	return nil, errAnswerLater
}

func hasEngine(name string) bool {
	module, err := games.Find(name)
	return err == nil && module.Engine != nil
}

// playsRated tells whether a person has a rated or event game in this room.
func playsRated(p *person) bool {
	return slices.ContainsFunc(p.tables, func(t *hosted) bool {
		return t.Playing() && t.SeatOf(&p.Person) != table.NoSeat && (t.Game.Settings.Rated || t.Fixture != nil)
	})
}

var errPlayingRated = wire.NotAllowed.Because("playing-rated")

// refuseIfRated asks the store, which knows the games of every room.
func (c *computer) refuseIfRated(ctx context.Context, account int64) error {
	rated, err := c.h.cfg.Store.PlaysRated(ctx, account)
	if err == nil && rated {
		return errPlayingRated
	}
	return err
}

func (c *computer) mayChallenge(p *person) error {
	switch h := c.h; {
	case h.health.stalled:
		return wire.Paused
	case playsRated(p): // the computer's replies would be hints too
		return errPlayingRated
	case h.freeTables(p) < 1 || h.freeSeats(p) < 1:
		return wire.TooManyTables
	case !h.hasRoomFor(1):
		return wire.HallFull
	}
	return nil
}

func (c *computer) begin(call *call, settings wire.Settings, account store.Person, opener int) (any, error) {
	h := c.h
	if err := c.mayChallenge(call.person); err != nil {
		return nil, err
	}
	t := h.newTable(settings)
	h.seat(t, call.person, 0)
	h.seat(t, h.know(account), 1)
	t.Begin(h.now, newCode(), opener)
	t.useRoundTrip(call.session)
	if !h.health.good() {
		t.Suspend(h.now, h.now)
	}
	c.seats[t] = &computerSeat{}
	return h.publishFor(t, call.session), nil
}
