package events

import (
	"fmt"
	"strings"
	"testing"

	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// derby starts a league of two boards that ann organises. She and amy play bob and ben.
func derby(t *testing.T) (h *sitetest.Hall, ann, bob *sitetest.Browser, lineUp func(*sitetest.Browser, int, ...int) sitetest.Answer) {
	t.Helper()
	h = sitetest.New(t, Mount)
	ann, bob = h.Member("ann"), h.Member("bob")
	rosters := [][]*sitetest.Browser{{ann, h.Member("amy")}, {bob, h.Member("ben")}}
	ann.Post("/leagues/new", form("boards", "2")...).Redirected()
	for i, roster := range rosters {
		roster[0].Post("/leagues/1", "do", "add-team", "team", fmt.Sprint("Team ", i+1)).Redirected()
		roster[0].Post(fmt.Sprint("/leagues/1/teams/", i+1), "do", "add-player", "nick", roster[1].Account.Nick).Redirected()
	}
	ann.Post("/leagues/1", "do", "start").Redirected()
	return h, ann, bob, func(by *sitetest.Browser, team int, order ...int) sitetest.Answer {
		fields := []string{"do", "line-up", "team", fmt.Sprint(team)}
		for _, place := range order {
			fields = append(fields, "player", fmt.Sprint(rosters[team-1][place].Account.ID))
		}
		return by.Post("/leagues/1/matches/1", fields...)
	}
}

func TestNoPageShowsALineUpBeforeTheOtherIsNamed(t *testing.T) {
	_, ann, bob, lineUp := derby(t)
	lineUp(bob, 2, 0, 1).Redirected()
	ann.Get("/leagues/1/matches/1").Want(200, "sealed").Without("/players/ben", ">ben<")
	ann.Get("/leagues/1/results.csv").Want(200).Without("ben")
	ann.Get("/leagues/1/log").Want(200, "Sealed line-up").Without("Named in the line-up")
	bob.Get("/leagues/1/matches/1").Want(200, "/players/ben")
	lineUp(ann, 2, 1, 0).Want(refused, "Only the captain")

	lineUp(ann, 1, 0, 1).Redirected()
	ann.Get("/leagues/1/matches/1").Want(200, "/players/ben")
	lineUp(ann, 1, 1, 0).Want(refused, "on another board")
}

func TestStaleRulingLeavesAGamePlayedMeanwhile(t *testing.T) {
	h, ann, bob, lineUp := derby(t)
	judge := h.Member("judge")
	ann.Post("/leagues/1", "do", "appoint", "nick", "judge").Redirected()
	lineUp(ann, 1, 0, 1).Redirected()
	lineUp(bob, 2, 0, 1).Redirected()
	sitetest.Check(t, contests.ChangeLeague(t.Context(), h.Store, 1, func(l *contests.League) error {
		l.Fixtures[0].Outcome = "1-0"
		return nil
	}))
	rule := func(was string) sitetest.Answer {
		return judge.Post("/leagues/1/matches/1", "do", "rule", "board", "1", "number", "1", "outcome", "1/2", "was", was, "reason", "Both <agreed>")
	}
	rule("").Want(refused, "has changed meanwhile", `name="was" value="1-0"`, `name="reason" value="Both &lt;agreed&gt;"`)
	rule("1-0").Redirected()
	bob.Get("/leagues/1/results.csv").Want(200, "ann,bob,0.5,0.5,awarded,", "amy,ben,,,pending,")
	bob.Get("/leagues/1/log").Want(200, `ann</a> – <a`, "1-0 → 1/2")
}

func TestRefusedLeagueFormsKeepWhatWasTyped(t *testing.T) {
	h, ann, bob, _ := derby(t)
	bob.Post("/leagues/1/teams/2", "do", "add-player", "nick", "amy").Want(refused, `name="nick" value="amy"`)
	h.Member("judge")
	ann.Post("/leagues/1", "do", "appoint", "nick", "judge").Redirected()
	bob.Post("/leagues/1/teams/2", "do", "add-player", "nick", "judge").Want(refused, "neither join nor leave")
	long := strings.Repeat("a", 401)
	bob.Post("/leagues/1/matches/1", "do", "say", "text", long).Want(refused, `name="text" value="`+long)
}

// The script redraws a live part only when its text differs.
func TestLivePartWithAFormIsTheSameAtEachPoll(t *testing.T) {
	ann := sitetest.New(t, Mount).Member("ann")
	part := ann.Post("/events/new", form()...).Redirected() + "?part=live"
	if first, second := ann.Get(part).Want(200, `<form method="post"`), ann.Get(part); first.Body != second.Body {
		t.Errorf("first %s\nthen %s", first.Body, second.Body)
	}
}

func TestRunningEventIsNotSaidToHaveEnded(t *testing.T) {
	h := sitetest.New(t, Mount)
	page := h.Member("ann").Post("/events/new", form()...).Redirected()
	sitetest.Check(t, contests.ChangeTournament(t.Context(), h.Store, 1, func(e *contests.Tournament) error {
		e.Status, e.Round, e.Ending = contests.Running, 1, "organiser"
		return nil
	}))
	h.Visitor().Get(page).Want(200, "made this the last round").Without("ended it early")
}
