package events

import (
	"path"
	"strconv"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func knockoutForm(changed ...string) []string {
	return form(append(changed, "format", "knockout", "matchGames", "2")...)
}

func TestACupsFormNamesWhatIsWrong(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	league := ann.Post("/leagues/new", form("starts", tomorrow+"T10:00")...).Redirected()
	swiss := ann.Post("/events/new", form("starts", tomorrow+"T10:00")...).Redirected()
	hidden := h.Member("bob").Post("/events/new", form("starts", tomorrow+"T10:00", "unlisted", "on", "invited", "bob")...).Redirected()
	for _, c := range []struct {
		problem string
		fields  []string
	}{
		{"1 to 10 games", form("format", "knockout")},
		{"up to 6 tie-break", knockoutForm("playoffs", "7")},
		{"no more than the other games", knockoutForm("playoffMinutes", "6")},
		{"no more seconds", knockoutForm("playoffIncrement", "3")},
		{"2 to 512", knockoutForm("capacity", "513")},
		{"up to 60 days", knockoutForm("deadlineDays", "61")},
		{"Seed from", knockoutForm("qualifier", "last week")},
		{"Seed from", knockoutForm("qualifier", "999")},
		{"Seed from", knockoutForm("qualifier", path.Base(league))},
		{"Seed from", knockoutForm("qualifier", hidden)},
		{"Seed from", knockoutForm("qualifier", swiss, "starts", tomorrow+"T09:00")},
		{"1 to 240 minutes", form("format", "arena")},
	} {
		ann.Post("/events/new", c.fields...).Want(refused, c.problem)
	}
	page := ann.Post("/events/new", knockoutForm("qualifier", "https://hall.example"+swiss+"?round=1", "deadlineDays", "5")...).Redirected()
	ann.Get(page).Want(200, "Knockout", `href="`+swiss+`"`, "3 min", "at a time that suits you both")
	ann.Get(page+"/edit").Want(200, `value="knockout" selected`, `name="deadlineDays" value="5"`, `name="playoffIncrement" value="2"`)
	ann.Post(page+"/edit", knockoutForm("qualifier", page, "starts", tomorrow+"T23:00")...).Want(refused, "Seed from")
}

func TestAKnockoutsPagesFollowACorrection(t *testing.T) {
	h := sitetest.New(t, Mount)
	arbiter := h.Member("arbiter")
	page := arbiter.Post("/events/new", knockoutForm()...).Redirected()
	for _, nick := range []string{"ann", "bob", "cyd"} {
		h.Member(nick).Post(page, "do", "enter").Redirected()
	}
	id, _ := strconv.ParseInt(path.Base(page), 10, 64)
	err := contests.ChangeTournament(t.Context(), h.Store, id, func(stored *contests.Tournament) error {
		cup := tourney.Tournament{Tournament: stored}
		for _, round := range [][]pairing.Outcome{{pairing.Draw, pairing.Draw, pairing.SecondWins}, {pairing.FirstWins, pairing.Draw}} {
			cup.Begin(tourney.Draw{}, nil, nil, time.Now())
			for _, outcome := range round {
				cup.Decide(cup.Board(len(cup.Boards())), outcome, time.Now())
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	winner := `Winner: <b><a class="nick" href="/players/`
	h.Visitor().Get(page).Want(200, winner+"ann", "Semi-final", "game 3 (sudden death)", "(Seed 3)")
	h.Visitor().Get(page+"/results.csv").Want(200, "1,1,1,ann,,1,0,bye", "1,2,4,bob,cyd,0,1,awarded")
	h.Visitor().Get(page+"/table.csv").Want(200, "r5_game", "2,cyd,", "3,bob,")
	h.Visitor().Get("/api/v1"+page).Want(200, `"matchGames":2`, `"stage":"final","players":["ann","cyd"],"score":[1.5,0.5],"winner":"ann","boards":[1,2]`)
	arbiter.Post(page+"?round=2", "do", "rule", "board", "1", "outcome", "0-1").Redirected()
	h.Visitor().Get(page).Want(200, winner+"cyd")
}

func TestAMatchsDeadlineIsOnThePageAndInTheCalendar(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	day, _, after := clocksChange(t)
	page := ann.Post("/events/new", knockoutForm("deadlineDays", "7", "zone", "Europe/Prague", "starts", day(-3)+"T18:00")...).Redirected()
	ann.Post(page, "do", "enter").Redirected()
	h.Member("bob").Post(page, "do", "enter").Redirected()
	id, _ := strconv.ParseInt(path.Base(page), 10, 64)
	sitetest.Check(t, contests.ChangeTournament(t.Context(), h.Store, id, func(stored *contests.Tournament) error {
		tourney.Tournament{Tournament: stored}.Begin(tourney.Draw{}, nil, nil, stored.Starts)
		return nil
	}))
	ann.Get(page).Want(200, `datetime="`+day(4))
	wantTimes(t, readCalendar(t, ann.Get(page+"/calendar.ics"), "Pohár <b> · "), day(4)+" 18:00 "+after)
}
