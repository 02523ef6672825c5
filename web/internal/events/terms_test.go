package events

import (
	"fmt"
	"html"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// season starts a league of two teams, and gives its page.
func season(t *testing.T, h *sitetest.Hall, home, away *sitetest.Browser, fields ...string) string {
	t.Helper()
	organiser := h.Member("organiser")
	page := organiser.Post("/leagues/new", form(fields...)...).Redirected()
	home.Post(page, "do", "add-team", "team", "Home").Redirected()
	away.Post(page, "do", "add-team", "team", "Away").Redirected()
	organiser.Post(page, "do", "start").Redirected()
	return page
}

func idOf(page string) int64 { return int64(number(page[strings.LastIndex(page, "/")+1:])) }

func TestTermsThatCannotBeAreNamed(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	for problem, fields := range map[string][]string{
		"Only a round robin or a league": {"moveDays", "3"},
		"1 to 14 days a move":            {"moveDays", "15", "format", "round-robin"},
		"up to 2,000 characters":         {"description", strings.Repeat("ž", 2001)},
		"“nobody” is not a member":       {"invited", "ann;nobody"},
		"Up to 1,024 players":            {"invited", strings.Repeat("ann ", 1025)},
		"after the one before it":        {"rounds", "3", "round2", tomorrow + "T23:00", "round3", tomorrow + "T22:00"},
		"Each round must start":          {"rounds", "3", "round2", "soon"},
	} {
		ann.Post("/events/new", form(fields...)...).Want(refused, problem)
	}
}

func TestOnlyAnAdminMakesAnEventOfficial(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, admin := h.Member("ann"), h.Member("boss")
	sitetest.Check(t, moderation.Appoint(t.Context(), h.Store, 0, admin.Account.ID, users.Admin))
	ann.Get("/events/new").Want(200).Without(`name="official"`)
	ann.Post("/events/new", form("official", "on")...).Want(403)
	page := ann.Post("/events/new", form("unrated", "on")...).Redirected()
	ann.Get(page).Want(200, "Friendly").Without("Official")
	admin.Post(page+"/edit", form("official", "on", "unrated", "on")...).Want(refused, "rated and listed")
	admin.Post(page+"/edit", form("official", "on", "vetted", "on")...).Redirected()
	ann.Get(page).Want(200, "Official").Without("Friendly")
	ann.Post(page+"/edit", form()...).Want(403)
	h.Member("bob").Post(page, "do", "enter").Redirected()
	ann.Get(page).Want(200, `value="admit"`)
}

func TestPrivateEventIsShownOnlyToItsOwn(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, bob, cyd := h.Member("ann"), h.Member("bob"), h.Member("cyd")
	for _, base := range []string{"/events", "/leagues"} {
		ann.Get(base+"/new?invited=bob,cyd&unlisted=on").Want(200, ">bob,cyd<", `name="unlisted" checked`)
		page := ann.Post(base+"/new", form("unlisted", "on", "invited", "\ufeffBOB\r\n bob,", "description", "Bring <i>tea</i>")...).Redirected()
		enter := []string{"do", map[string]string{"/events": "enter", "/leagues": "add-team"}[base], "team", "Bobs"}
		bob.Post(page, enter...).Redirected()
		bob.Get(page).Want(200, "Bring &lt;i&gt;tea", "By invitation", "Unlisted")
		for _, path := range []string{base, "/players/bob/events"} {
			bob.Get(path).Want(200, page+`"`)
			cyd.Get(path).Want(200).Without(page + `"`)
		}
		for _, path := range []string{"", "/log", "/table.csv", "/games.txt", "/calendar.ics", "/teams/1"} {
			cyd.Get(page + path).Want(404)
			h.Visitor().Get(page + path).Want(404)
		}
		cyd.Get(fmt.Sprint("/api/v1/events/", idOf(page))).Want(404)
		cyd.Post(page, enter...).Want(404)

		ann.Get(page+"/edit").Want(200, ">bob<", `name="unlisted" checked`)
		ann.Post(page+"/edit", form("unlisted", "on", "invited", "cyd")...).Want(refused, "not among the invited")
		ann.Post(page+"/edit", form("unlisted", "on")...).Redirected()
		cyd.Get(page).Want(200)
		cyd.Get(base).Want(200).Without(page + `"`)
	}
}

func TestCaptainsAgreeWhenABoardIsPlayed(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	match := season(t, h, ann, bob) + "/matches/1"
	at := time.Now().UTC().AddDate(0, 0, 3).Truncate(time.Hour)
	propose := func(b *sitetest.Browser, at time.Time) sitetest.Answer {
		return b.Post(match, "do", "propose-time", "board", "1", "zone", "UTC", "at", at.Format(localTime))
	}
	agree := func(b *sitetest.Browser, at time.Time) sitetest.Answer {
		return b.Post(match, "do", "agree-time", "board", "1", "proposed", fmt.Sprint(at.Unix()))
	}
	propose(h.Member("cyd"), at).Want(refused, "captain")
	propose(ann, at.AddDate(0, 1, 0)).Want(refused, "deadline")
	propose(ann, at).Redirected()
	agree(ann, at).Redirected()
	ann.Get(match).Want(200, "Proposed:").Without("Agreed:", "agree-time")
	bob.Get("/leagues").Want(200, "A time is proposed")
	agree(bob, at.Add(time.Hour)).Want(refused, "has changed")
	agree(bob, at).Redirected()
	propose(bob, at.Add(time.Hour)).Redirected()
	ann.Post(match, "do", "decline-time", "board", "1").Redirected()
	h.Visitor().Get(match).Want(200, "Agreed:", at.Format(time.RFC3339), at.Format("15:04 UTC")).Without("Proposed:")
	ann.Get(strings.TrimSuffix(match, "matches/1")+"log").Want(200, "Time agreed", "Proposed time dropped")
}

func TestPagesLeadToGamesByDays(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	codes := 0
	news := tourney.News{Now: time.Now().AddDate(0, 0, 2), NewCode: func() string { codes++; return fmt.Sprint("game", codes) }}
	link := func(code string) string { return html.EscapeString(correspondence.Link("main", code)) }

	page := ann.Post("/events/new", form("format", "round-robin", "moveDays", "3")...).Redirected()
	ann.Get(page+"/edit").Want(200, `value="3" selected`)
	ann.Post(page, "do", "enter").Redirected()
	ann.Post(page, "do", "hurry").Want(refused)
	bob.Post(page, "do", "enter").Redirected()
	sitetest.Check(t, contests.ChangeTournament(t.Context(), h.Store, idOf(page), func(stored *contests.Tournament) error {
		return tourney.Tournament{Tournament: stored}.Advance(news)
	}))
	bob.Get(page).Want(200, "3 days a move", "Gomoku by days", "Your games", link("game1"), `value="withdraw"`).Without("/play?event=")
	h.Visitor().Get(page+"?round=1").Want(200, link("game1"))
	bob.Post(page, "do", "withdraw").Redirected()
	ann.Post(page, "do", "rule", "round", "1", "board", "1", "outcome", "0-1", "was", "").Want(refused)

	page = season(t, h, ann, bob, "moveDays", "2")
	for team, captain := range []*sitetest.Browser{ann, bob} {
		captain.Post(page+"/matches/1", "do", "line-up", "team", fmt.Sprint(team+1), "player", fmt.Sprint(captain.Account.ID)).Redirected()
	}
	bob.Get(page+"/matches/1").Want(200, "Begins:").Without("/play?")
	sitetest.Check(t, contests.ChangeLeague(t.Context(), h.Store, idOf(page), func(l *contests.League) error { return tourney.League{League: l}.Advance(news) }))
	for _, path := range []string{"/leagues", page, page + "/matches/1"} {
		bob.Get(path).Want(200, link("game2"), link("game3")).Without("/play?fixture")
	}
}
