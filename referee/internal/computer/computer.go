// Package computer seats a game's engine at a table, gives hints there, and keeps it and the bots from advising in rated games.
package computer

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// The computer has an account for each level, which its nick ends with.
const computerNick = "Computer-"

// computer plays whoever asks, at any number of tables.
type computer struct {
	h     room.Host
	seats map[*room.Table]*computerSeat
	hints map[int64]*pendingHint // by who asked
	guard *fairplay.Guard
}

// New adds the operations computer and hint.
func New(h room.Host) room.Feature {
	c := &computer{h: h, seats: map[*room.Table]*computerSeat{}, hints: map[int64]*pendingHint{}, guard: fairplay.NewGuard(h.Config().Store)}
	bots := &botFence{h: h, guard: c.guard}
	return room.Feature{
		Operations: map[string]room.Operation{
			"computer": {Needs: room.Anywhere, Priority: link.Play, Run: c.challenge},
			"hint":     {Needs: room.AtTable, Priority: link.Normal, Run: c.hint},
		},
		Restore: c.restore,
		Objects: bots.objects,
		Changed: func(t *room.Table) {
			if c.seats[t] != nil {
				h.Post(func() { c.attend(t) }) // not at once, or its event would overtake the answer to the command
			}
		},
		Loaded: c.adopt,
		Closed: c.leave,
		Tick: func() {
			bots.watch()
			c.dropStaleHints()
			for t := range c.seats {
				c.attend(t)
			}
		},
	}
}

// seatOfComputer gives the computer's seat at a table, or table.NoSeat.
func seatOfComputer(t *room.Table) int {
	return slices.IndexFunc(t.Seats[:], func(s table.Seat) bool { return s.Person != nil && s.Person.IsComputer() })
}

func (c *computer) restore(context.Context) error {
	for t := range c.h.Tables() {
		c.adopt(t)
	}
	return nil
}

func (c *computer) adopt(t *room.Table) {
	if seatOfComputer(t) != table.NoSeat {
		c.seats[t] = &computerSeat{}
	}
}

// challenge opens a table with the computer, and starts the game.
func (c *computer) challenge(call *room.Call) (any, error) {
	var asked struct {
		Level int    `json:"level"`
		Side  string `json:"side"`
	}
	unreadable := json.Unmarshal(call.Payload(), &asked)
	opener, knownSide := map[string]int{"black": 0, "white": 1, "random": table.NoSeat, "": table.NoSeat}[asked.Side]
	settings, err := call.ReadSettings(true)
	if call.Settings != nil && call.Days != 0 {
		settings, err = call.ReadSettingsByDays()
	}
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
	nick := computerNick + strconv.Itoa(asked.Level)
	if settings.ByDays() {
		return c.challengeByDays(call, settings, nick, opener)
	}
	if err := c.mayChallenge(call.Sender); err != nil {
		return nil, err
	}
	id := call.Sender.ID
	return c.h.Await(call, func(ctx context.Context) (func() (any, error), error) {
		account, err := users.ComputerNamed(ctx, c.h.Config().Store, nick)
		if err == nil {
			err = c.refuseIfRated(ctx, id)
		}
		return func() (any, error) { return c.begin(call, settings, account, opener) }, err
	})
}

func hasEngine(name string) bool {
	module, err := games.Find(name)
	return err == nil && module.Engine != nil
}

// playsRated tells whether a person has a rated or event game in this room.
func playsRated(p *room.Person) bool {
	return slices.ContainsFunc(p.Tables, func(t *room.Table) bool {
		return t.Playing() && t.SeatOf(&p.Person) != table.NoSeat && (t.Game.Settings.Rated || t.Fixture != nil)
	})
}

var errPlayingRated = wire.NotAllowed.Because("playing-rated")

// refuseIfRated asks the store, which knows the games of every room.
func (c *computer) refuseIfRated(ctx context.Context, account int64) error {
	rated, err := played.PlaysRated(ctx, c.h.Config().Store, account)
	if err == nil && rated {
		return errPlayingRated
	}
	return err
}

func (c *computer) mayChallenge(p *room.Person) error {
	switch h := c.h; {
	case playsRated(p): // the computer's replies would be hints too
		return errPlayingRated
	case h.FreeTables(p) < 1 || h.FreeSeats(p) < 1:
		return wire.TooManyTables
	case !h.HasRoomFor(1):
		return wire.HallFull
	}
	return nil
}

func (c *computer) begin(call *room.Call, settings wire.Settings, account users.Person, opener int) (any, error) {
	h := c.h
	if err := c.mayChallenge(call.Sender); err != nil {
		return nil, err
	}
	t := h.NewTable(settings)
	h.Seat(t, call.Sender, 0)
	h.Seat(t, h.Know(account), 1)
	h.Begin(t, opener)
	c.seats[t] = &computerSeat{}
	return h.Show(call, t), nil
}
