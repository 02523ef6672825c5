package events

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// MoveDays lists the choices of days a move.
func (formView) MoveDays() []int { return []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14} }

// LaterRounds lists the rounds that a timetable can name.
func (formView) LaterRounds() (rounds []int) {
	for round := 2; round <= pairing.MaxRounds; round++ {
		rounds = append(rounds, round)
	}
	return rounds
}

// Timetabled tells whether a round's start is filled in.
func (v formView) Timetabled() bool {
	return slices.ContainsFunc(v.LaterRounds(), func(round int) bool { return v.Values.Get(roundField(round)) != "" })
}

func roundField(round int) string { return "round" + strconv.Itoa(round) }

// readTerms reads what the form says of every member's event. A slot of the weekly schedule has none of it.
func readTerms(r *kit.Request, p *contests.Plan) {
	p.Days, p.Description, p.Unlisted = number(r.Line("moveDays")), r.Text("description"), r.Line("unlisted") != ""
	p.Endorsed, p.Invitational = r.Line("official") != "", len(invitedIn(r)) > 0
	p.Rated = p.Rated && r.Line("unrated") == ""
}

func writeTerms(values url.Values, e contests.Event, invited []string) {
	values.Set("description", e.Description)
	values.Set("invited", strings.Join(invited, ", "))
	if e.ByDays() {
		live := usualPlan(e.Format == contests.TeamLeague) // for an organiser who turns to a clock
		values.Set("moveDays", strconv.Itoa(e.Days))
		values.Set("minutes", strconv.Itoa(live.Minutes))
	}
	for name, on := range map[string]bool{"official": e.Endorsed, "unlisted": e.Unlisted, "unrated": !e.Rated, "weekly": e.Weekly} {
		if on {
			values.Set(name, "on")
		}
	}
	for i, start := range e.Timetable.Starts() {
		if !start.IsZero() {
			values.Set(roundField(i+2), start.In(e.Location()).Format(localTime))
		}
	}
}

// prefill lets a link to the form name the field and the switches.
func prefill(r *kit.Request, values url.Values) {
	for _, name := range []string{"invited", "unlisted", "unrated"} {
		values.Set(name, r.Line(name))
	}
	if values.Get("unrated") != "" {
		values.Del("rated")
	}
}

// readTimes reads a tournament's timetable, and whether it repeats. The start of a round that it does not have is ignored.
func readTimes(r *kit.Request, e *contests.Event) (err error) {
	e.Weekly = r.Line("weekly") != ""
	if e.ByDays() {
		return nil
	}
	later := make([]time.Time, max(0, e.Rounds-1))
	for i := range later {
		if field := roundField(i + 2); r.Line(field) != "" {
			if later[i], err = readTimeAs(r, field, "timetable"); err != nil {
				return err
			}
		}
	}
	e.Timetable = contests.NewTimetable(later)
	return tourney.CheckTimetable(*e)
}

func invitedIn(r *kit.Request) []string {
	return strings.FieldsFunc(r.Text("invited"), func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune(",;，、\ufeff", c) })
}

// uninvitable is a nickname that is no member's, or whose member the organiser may not approach.
type uninvitable string

func (u uninvitable) Error() string { return "cannot invite " + string(u) }

func (f *feature) readInvited(r *kit.Request, organiser int64) ([]int64, error) {
	nicks := invitedIn(r)
	if len(nicks) > tourney.MaxInvited {
		return nil, wire.BadRequest.Because("invited")
	}
	ids := make([]int64, len(nicks))
	for i, nick := range nicks {
		account, err := f.member(r, nick)
		if errors.Is(err, wire.NoSuchPlayer) {
			return nil, uninvitable(nick)
		} else if err != nil {
			return nil, err
		}
		ids[i] = account.ID
	}
	people, err := users.People(r.Context(), f.Store, ids)
	if err != nil {
		return nil, err
	}
	for i, id := range ids {
		if id != organiser && !people[id].OpenTo(organiser) {
			return nil, uninvitable(nicks[i])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(ids))), nil
}

// invitedTo names an event's field, until it begins.
func (f *feature) invitedTo(r *kit.Request, e contests.Event) ([]string, error) {
	if !e.Invitational || e.Status != contests.Scheduled {
		return nil, nil
	}
	return contests.InvitedNicks(r.Context(), f.Store, e.ID)
}

// admitReader hides a private event from all but its own people and the hall's staff.
func (f *feature) admitReader(r *kit.Request, e contests.Event) error {
	by := actorOf(r)
	if by.Organises(e) {
		return nil
	}
	shown, err := contests.MaySee(r.Context(), f.Store, e, by.ID)
	if err == nil && !shown {
		return kit.ErrNotFound
	}
	return err
}

type plannedRound struct {
	Round  int
	Starts time.Time
}

// Planned lists the rounds after the first that have a time of their own.
func (h heading) Planned() (rounds []plannedRound) {
	for round := 2; round <= h.Rounds; round++ {
		if starts := h.RoundStarts(round); !starts.IsZero() {
			rounds = append(rounds, plannedRound{round, starts})
		}
	}
	return rounds
}
