package computer

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/users"
)

const (
	// lookEvery is less than a person needs to copy a move.
	lookEvery = 250 * time.Millisecond
	// lookPatience is how long a look may take, and the rest after one that failed.
	lookPatience = 5 * time.Second
)

// botFence keeps bots from being asked about rated games. It stops the question and not the answer: to hold
// a bot's move would run down its clock and tie up a program that may have other games.
type botFence struct {
	h     room.Host
	guard *fairplay.Guard

	sight   fairplay.Sight // taken ahead, so that no move waits for the store
	looking bool
	next    time.Time
}

func isBot(s table.Seat) bool { return s.Person != nil && s.Person.Kind == string(users.Bot) }

func (f *botFence) anyBotSeated() bool {
	for t := range f.h.Tables() {
		if slices.ContainsFunc(t.Seats[:], isBot) {
			return true
		}
	}
	return false
}

// watch keeps the sight fresh while a bot is seated. It is empty if the store cannot say, since a clock is running.
func (f *botFence) watch() {
	if f.looking || f.h.Now().Before(f.next) {
		return
	}
	if !f.anyBotSeated() {
		f.sight = fairplay.Sight{}
		return
	}
	f.looking, f.next = true, f.h.Now().Add(lookEvery)
	f.h.Background(func(ctx context.Context) func() {
		asking, cancel := context.WithTimeout(ctx, lookPatience)
		defer cancel()
		sight, err := f.guard.Look(asking)
		return func() {
			f.sight, f.looking = sight, false
			if err != nil && ctx.Err() == nil {
				f.next = f.h.Now().Add(lookPatience)
				f.h.Config().Log.Warn().Err(err).Msg("cannot tell whether a bot's move would help in a rated game")
			}
		}
	})
}

// objects judges a Start or an action opposite a bot. A game that counts is no copy of another, and is never held up.
func (f *botFence) objects(call *room.Call, action string) error {
	t, p := call.Subject, call.Sender
	seat := t.SeatOf(&p.Person)
	if !isBot(t.Seats[1-seat]) || t.Settings.Rated || t.Fixture != nil {
		return nil
	}
	inPlay := false
	if action != "" {
		if !t.Playing() || t.Game.Decider() != seat {
			return nil
		}
		position := t.Game.Position()
		mover, runs := position.OnClock()
		if _, err := position.Apply(mover, action); err != nil || !runs || position.Outcome().End != "" {
			return nil // the table refuses it, or it asks the bot for no move
		}
		inPlay = f.sight.Keys[position.Key()]
	}
	elsewhere := func(name string) bool { return name != f.h.Config().Room } // this room knows better than the sight
	switch {
	case playsRated(p) || slices.ContainsFunc(f.sight.Rooms[p.ID], elsewhere):
		return wire.NotAllowed.Because(wire.BotWhileRated)
	case inPlay:
		return wire.NotAllowed.Because(wire.BotInPlay)
	}
	return nil
}
