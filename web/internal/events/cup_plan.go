package events

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"strconv"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// cupJSON is what a knockout or an arena adds to a plan in the API.
type cupJSON struct {
	MatchGames       int   `json:"matchGames,omitempty"`
	Playoffs         int   `json:"playoffs,omitempty"`
	PlayoffMinutes   int   `json:"playoffMinutes,omitempty"`
	PlayoffIncrement int   `json:"playoffIncrement,omitempty"`
	ThirdPlace       bool  `json:"thirdPlace,omitempty"`
	Qualifier        int64 `json:"qualifier,omitempty"`
	DeadlineDays     int   `json:"deadlineDays,omitempty"`
	Duration         int   `json:"duration,omitempty"`
}

func cupOf(p contests.Plan) cupJSON {
	if !p.Format.IsCup() {
		return cupJSON{}
	}
	return cupJSON{p.GamesPerBoard, p.Playoffs, p.PlayoffMinutes, p.PlayoffIncrement, p.ThirdPlace, p.Qualifier, p.DaysPerRound, p.Duration}
}

// addTo leaves the plan of any other format alone.
func (c cupJSON) addTo(p contests.Plan) contests.Plan {
	if p.Format.IsCup() {
		p.GamesPerBoard, p.DaysPerRound = c.MatchGames, c.DeadlineDays
		p.Cup = contests.Cup{
			Playoffs: c.Playoffs, PlayoffMinutes: c.PlayoffMinutes, PlayoffIncrement: c.PlayoffIncrement,
			ThirdPlace: c.ThirdPlace, Qualifier: c.Qualifier, Duration: c.Duration,
		}
	}
	return p
}

// eventAddress finds an event's number in the address of its page or its room.
var eventAddress = regexp.MustCompile(`(?:/events/|[?&]event=)(\d+)`)

func readCup(r *kit.Request, p contests.Plan) contests.Plan {
	field := func(name string) int { return number(r.Line(name)) }
	qualifier := r.Line("qualifier")
	if found := eventAddress.FindStringSubmatch(qualifier); found != nil {
		qualifier = found[1]
	}
	return cupJSON{
		MatchGames: field("matchGames"), Playoffs: field("playoffs"), PlayoffMinutes: field("playoffMinutes"),
		PlayoffIncrement: number(cmp.Or(r.Line("playoffIncrement"), r.Line("increment"))), ThirdPlace: r.Line("thirdPlace") != "",
		Qualifier: int64(number(qualifier)), DeadlineDays: field("deadlineDays"), Duration: field("duration"),
	}.addTo(p)
}

// writeCup suggests the usual settings of a format that the plan does not have.
func writeCup(values url.Values, p contests.Plan) {
	c := cupJSON{MatchGames: 2, Playoffs: 2, ThirdPlace: true}
	if p.Format == contests.Knockout {
		c = cupOf(p)
		values.Set("playoffIncrement", strconv.Itoa(c.PlayoffIncrement))
	}
	values.Set("playoffs", strconv.Itoa(c.Playoffs))
	for name, n := range map[string]int{
		"matchGames": c.MatchGames, "playoffMinutes": c.PlayoffMinutes, "qualifier": int(c.Qualifier),
		"deadlineDays": c.DeadlineDays, "duration": cmp.Or(p.Duration, 60),
	} {
		if n != 0 {
			values.Set(name, strconv.Itoa(n))
		}
	}
	if c.ThirdPlace {
		values.Set("thirdPlace", "on")
	}
	if p.Format.IsCup() {
		values.Set("capacity", strconv.Itoa(p.Capacity))
	}
}

// checkQualifier refuses to seed a knockout from what cannot give it places in time.
// That the qualifier starts earlier also keeps two events from waiting for each other.
func (f *feature) checkQualifier(r *kit.Request, e contests.Event) error {
	if e.Qualifier == 0 {
		return nil
	}
	unfit := wire.BadRequest.Because("qualifier")
	q, err := contests.Find(r.Context(), f.Store, e.Qualifier)
	if errors.Is(err, store.ErrNotFound) {
		return unfit
	} else if err != nil {
		return err
	}
	seen, err := contests.MaySee(r.Context(), f.Store, q, r.Account.ID)
	itself := strconv.FormatInt(q.ID, 10) == r.PathValue("id")
	if err == nil && (!seen || itself || q.Format == contests.TeamLeague || q.Status == contests.Cancelled || !q.Starts.Before(e.Starts)) {
		return unfit
	}
	return err
}
