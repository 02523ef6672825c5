package events

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// localTime is how a datetime-local input writes its value.
const localTime = "2006-01-02T15:04"

// formView is the form for a tournament, a league, or a slot of the weekly schedule.
type formView struct {
	Announced string // an existing event's game, which stays on offer for it
	Title     string
	Problem   string
	Values    url.Values
	League    bool
	Slot      bool
	Fresh     bool // nothing is typed yet, so the script may suggest the reader's zone
	Existing  bool
	Admin     bool
	Rooms     []kit.Room
	HallZone  string
	Games     []*game.Module
}

// TieBreaks lists the tie-breaks.
func (formView) TieBreaks() []pairing.TieBreak { return pairing.TieBreaks }

// Order is the chosen tie-breaks, with an empty string for each place left.
func (v formView) Order() []string {
	order := make([]string, len(pairing.TieBreaks))
	copy(order, v.Values["tieBreak"])
	return order
}

// Weekdays lists the days from Monday on.
func (formView) Weekdays() []string { return strings.Fields("1 2 3 4 5 6 0") }

func (f *feature) showForm(r *kit.Request, v formView, refused error) (err error) {
	if refused != nil {
		if v.Problem, err = explain(r, refused); err != nil {
			return err
		}
		v.Values = r.PostForm
	}
	v.Rooms, v.HallZone, v.Admin = f.Rooms, f.Zone.String(), r.Has(kit.Admin)
	v.Games = games.Among(func(name string) bool { return name == v.Announced || f.Hall().Offers(name) })
	h := head(v.Title)
	h.Width = kit.Medium
	return f.formPage.Render(r, h, v)
}

const usualPeriod = 30

func usualPlan(league bool) contests.Plan {
	plan := contests.Plan{
		Format: contests.Swiss, Spec: games.Usual, TimeControl: game.TimeControl{Minutes: 5, Increment: 2}, Rated: true,
		Rounds: 5, Break: 15, TieBreaks: "buchholz median-buchholz sonneborn-berger",
	}
	if league {
		plan.Minutes, plan.Increment, plan.Boards, plan.GamesPerBoard, plan.DaysPerRound, plan.Cycles = 10, 5, 4, 2, 7, 1
	}
	return plan
}

func valuesOf(p contests.Plan) url.Values {
	values := url.Values{
		"name": {p.Name}, "format": {string(p.Format)}, "room": {p.Room}, "tieBreak": strings.Fields(p.TieBreaks),
	}
	writeSpec(values, p.Spec)
	for name, n := range map[string]int{
		"minutes": p.Minutes, "increment": p.Increment, "periods": p.Periods, "period": cmp.Or(p.Period, usualPeriod),
		"rounds": p.Rounds, "break": p.Break,
		"boards": p.Boards, "games": p.GamesPerBoard, "days": p.DaysPerRound, "cycles": p.Cycles,
	} {
		values.Set(name, strconv.Itoa(n))
	}
	// Left empty, the capacity follows a change of the rounds.
	if p.Capacity != 0 && p.Capacity != tourney.DefaultCapacity(p.Format, p.Rounds) {
		values.Set("capacity", strconv.Itoa(p.Capacity))
	}
	if p.MinRating != 0 {
		values.Set("minRating", strconv.Itoa(p.MinRating))
	}
	for name, on := range map[string]bool{"rated": p.Rated, "vetted": p.Vetted} {
		if on {
			values.Set(name, "on")
		}
	}
	writeCup(values, p)
	return values
}

// readPlan leaves the plan to be completed.
func readPlan(r *kit.Request, league bool) (contests.Plan, error) {
	field := func(name string) int { return number(r.Line(name)) }
	p := contests.Plan{Name: r.Line("name"), Room: r.Line("room"), TimeControl: game.TimeControl{Minutes: field("minutes"), Increment: field("increment")}, Vetted: r.Line("vetted") != ""}
	p.Spec = readSpec(r)
	if p.Periods = field("periods"); p.Periods != 0 {
		p.Period = field("period")
	}
	if league {
		p.Format, p.Rated = contests.TeamLeague, r.Line("rated") != ""
		p.Boards, p.GamesPerBoard, p.DaysPerRound, p.Cycles = field("boards"), field("games"), field("days"), field("cycles")
		return p, nil
	}
	p.Format, p.Rounds, p.Capacity = contests.Format(r.Line("format")), field("rounds"), field("capacity")
	if p.Format == contests.TeamLeague {
		return p, wire.BadRequest.Because("format")
	}
	p.Rated = true
	p.MinRating, p.Break = field("minRating"), field("break")
	p.TieBreaks = strings.Join(strings.Fields(strings.Join(r.PostForm["tieBreak"], " ")), " ")
	return readCup(r, p), nil
}

// complete checks a plan, and puts it in the hall's first room unless it names another.
func (f *feature) complete(p contests.Plan) (contests.Plan, error) {
	p.Room = cmp.Or(p.Room, f.Rooms[0].Name)
	if !slices.ContainsFunc(f.Rooms, func(room kit.Room) bool { return room.Name == p.Room }) {
		return p, wire.BadRequest.Because("room")
	}
	return tourney.Complete(p)
}

func namedZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" || len(name) > 64 {
		return nil, wire.BadRequest.Because("zone")
	}
	return zone, nil
}

// readTime reads a time of day in a named zone. It refuses one that summer time skips.
func readTime(r *kit.Request, field string) (time.Time, error) { return readTimeAs(r, field, field) }

func readTimeAs(r *kit.Request, field, reason string) (time.Time, error) {
	zone, err := namedZone(r.Line("zone"))
	if err != nil {
		return time.Time{}, err
	}
	moment, err := time.ParseInLocation(localTime, r.Line(field), zone)
	switch {
	case err != nil:
		return moment, wire.BadRequest.Because(reason)
	case moment.Format(localTime) != r.Line(field):
		return moment, wire.BadRequest.Because("skipped")
	}
	return moment, nil
}
