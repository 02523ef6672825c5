package table

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/rating"
)

const (
	topMinRating = 2400
	ratingStep   = 150
)

// Check returns settings in their normal form, or names the field at fault. A game's options may
// be fields of the command that brought them. Only a table against the computer may go without a clock.
func Check(s wire.Settings, command []byte, clockOptional bool) (wire.Settings, error) {
	return check(s, command, s.Check(clockOptional))
}

// CheckByDays is Check for a correspondence game. It drops a clock.
func CheckByDays(s wire.Settings, command []byte) (wire.Settings, error) {
	s.TimeControl = game.TimeControl{Days: s.Days}
	return check(s, command, s.CheckDays())
}

func check(s wire.Settings, command []byte, badTime error) (wire.Settings, error) {
	module, err := games.Find(s.Game)
	if err == nil {
		s.Spec, err = module.Complete(s.Spec, command)
		s.ShowFouls = s.ShowFouls && module.Fouls
	}
	switch err = cmp.Or(err, badTime); {
	case err != nil:
	case s.Rated && !module.Ratable(s.Spec):
		err = game.BadSetting("unratable")
	case s.ShowFouls && s.Rated:
		err = game.BadSetting("showFouls")
	case s.MinRating != 0 && (s.MinRating < rating.Start || s.MinRating > topMinRating || (s.MinRating-rating.Start)%ratingStep != 0):
		err = game.BadSetting("minRating")
	}
	return s, wire.RefuseSetting(err)
}

// Configure changes the settings, already checked, and cancels both Starts.
func (t *Table) Configure(by *Person, s wire.Settings) error {
	switch {
	case by != t.Owner():
		return wire.NotOwner
	case t.Playing():
		return wire.GameRunning
	case s == t.Settings:
		return nil
	}
	for _, seat := range t.Seats {
		if s.Rated && seat.Person != nil && !seat.Person.IsMember() {
			return wire.AccountRequired
		}
	}
	t.Settings = s
	t.Step++
	t.cancelStarts()
	return nil
}

func (t *Table) cancelStarts() { t.Seats[0].Ready, t.Seats[1].Ready = false, false }

// FreeSeat gives the seat that a person would take, or why they cannot.
func (t *Table) FreeSeat(p *Person) (int, error) {
	if t.Fixture != nil {
		if seat := slices.Index(t.Fixture.Players[:], p.ID); seat != NoSeat {
			return seat, nil
		}
		return NoSeat, wire.SeatTaken
	}
	seat := t.SeatOf(nil)
	// Whoever stood up in mid-game gets their own side back.
	if t.Playing() && t.Game.Players[1].ID == p.ID && t.Seats[1].Person == nil {
		seat = 1
	}
	switch {
	case t.Settings.Rated && !p.IsMember():
		return NoSeat, wire.AccountRequired
	case seat == NoSeat || t.Playing() && t.Game.Players[1-seat].ID == p.ID:
		return NoSeat, wire.SeatTaken
	case p.In(t.Settings.Spec).Rating < t.Settings.MinRating && p != t.Owner() && !slices.Contains(t.invited, p.ID):
		return NoSeat, wire.RatingTooLow
	case t.Playing() && len(t.Game.Log) > maxLogLines:
		return NoSeat, wire.NotAllowed
	}
	return seat, nil
}

// Sit puts a person in a free seat; in mid-game they take over that side.
// A Start pressed opposite the empty seat stands: it was meant for anybody.
func (t *Table) Sit(now time.Time, seat int, p *Person) {
	t.Seats[seat] = Seat{Person: p}
	if t.Playing() {
		t.Game.Players[seat] = p
		t.Game.returnBy[seat], t.Game.stranded[seat] = time.Time{}, false
		t.note(now, seat, game.Seat.Text(strconv.FormatInt(p.ID, 10)))
	}
}

// Stand frees a person's seat.
func (t *Table) Stand(now time.Time, p *Person) error {
	seat := t.SeatOf(p)
	switch {
	case seat == NoSeat:
		return nil
	case t.fixed():
		return wire.NotAllowed
	case t.Playing() && t.binding():
		return wire.GameRunning
	}
	t.vacate(now, seat)
	return nil
}

func (t *Table) vacate(now time.Time, seat int) {
	t.Away(now, t.Seats[seat].Person)
	t.Seats[seat].Person = nil
	t.cancelStarts()
	if t.Playing() {
		t.Game.proposal, t.Game.declined = nil, nil
	}
}

// MayStart checks a press of Start. It returns false for one already made.
func (t *Table) MayStart(p *Person, step *int64) (bool, error) {
	seat := t.SeatOf(p)
	switch {
	case seat == NoSeat:
		return false, wire.NotSeated
	case t.Game != nil && step != nil && *step == t.Game.firstStep:
		return false, nil
	case step != nil && *step != t.Step:
		return false, wire.StaleStep
	case t.Playing():
		return false, nil
	case t.fixed() && t.Game != nil:
		return false, wire.NotAllowed
	}
	return !t.Seats[seat].Ready, nil
}

// Begin starts a game between the two seated people. The coin, 0 or 1, draws
// the opener unless these two have just played or an event has chosen.
func (t *Table) Begin(now time.Time, code string, coin int) {
	players := [2]*Person{t.Seats[0].Person, t.Seats[1].Person}
	opener := coin
	if t.Fixture != nil {
		opener = 0
	} else if next, ok := t.Game.nextOpener(players); ok {
		opener = next
	}
	t.Game = newGame(code, t.Settings, players, opener, t.Step)
	t.Game.Started = now
	t.cancelStarts()
}

// nextOpener alternates between the same two people. An aborted game does not
// count, or aborting would be a way out of opening.
func (g *Game) nextOpener(players [2]*Person) (seat int, ok bool) {
	if g == nil {
		return 0, false
	}
	next, other := g.Players[1-g.Opener], g.Players[g.Opener]
	if g.End == "abort" {
		next, other = other, next
	}
	for seat := range players {
		if players[seat].ID == next.ID && players[1-seat].ID == other.ID {
			return seat, true
		}
	}
	return 0, false
}
