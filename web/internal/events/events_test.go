package events

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const refused = http.StatusUnprocessableEntity

var tomorrow = time.Now().UTC().AddDate(0, 0, 1).Format(time.DateOnly)

// form is a good form for a tournament or a league, but for the given fields.
func form(changed ...string) []string {
	fields := changed
	for pair := range slices.Chunk([]string{
		"name", "Pohár <b>", "starts", tomorrow + "T21:00", "zone", "Asia/Tokyo", "game", "gomoku/none", "minutes", "5", "increment", "2",
		"format", "swiss", "rounds", "1", "tieBreak", "buchholz", "boards", "1", "games", "2", "days", "7", "cycles", "1",
	}, 2) {
		if !slices.Contains(changed, pair[0]) {
			fields = append(fields, pair...)
		}
	}
	return fields
}

func TestCreationNamesWhatIsWrongAndKeepsWhatWasTyped(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	for problem, fields := range map[string][]string{
		"Name a time zone":    {"zone", "../../etc/passwd"},
		"in the coming year":  {"starts", "2001-01-01T10:00"},
		"does not exist":      {"starts", "2031-03-30T02:30", "zone", "Europe/Prague"},
		"no such opening":     {"game", "gomoku/rif"},
		"1 to 23 rounds":      {"rounds", "many"},
		"no such member":      {"arbiter", "nobody"},
		"Swiss or round":      {"format", "league"},
		"at most once":        {"tieBreak", "buchholz", "tieBreak", "buchholz"},
		"has no such room":    {"room", "cellar"},
		"no more than can me": {"format", "round-robin", "capacity", "3"},
	} {
		ann.Post("/events/new", form(fields...)...).Want(refused, problem, "Pohár &lt;b&gt;")
	}
	if to := h.Visitor().Post("/events/new", form()...).Redirected(); !strings.HasPrefix(to, "/login") {
		t.Errorf("a visitor was sent to %s", to)
	}
	page := ann.Post("/events/new", form()...).Redirected()
	h.Visitor().Get("/events").Want(200, page, `datetime="`+tomorrow+`T12:00:00Z"`, "Pohár &lt;b&gt;", "5 min", "1 round", "0 players")
	h.Member("bob").Get(page + "/edit").Want(403)
	ann.Get(page+"/edit").Want(200, tomorrow+"T21:00", "Asia/Tokyo")
	ann.Post(page+"/edit", form("name", "Renamed")...).Redirected()
	ann.Get(page+"/log").Want(200, "Renamed", "Settings changed")
}

func TestSignUpInAdvance(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann, bob, cyd := h.Member("ann"), h.Member("bob"), h.Member("cyd")
	page := ann.Post("/events/new", form("vetted", "on")...).Redirected()
	for _, b := range []*sitetest.Browser{ann, bob, cyd} {
		b.Post(page, "do", "enter").Redirected()
	}
	bob.Post(page, "do", "admit", "nick", "bob").Want(refused, "Only the organiser", "You are waiting")
	ann.Post(page, "do", "admit", "nick", "bob").Redirected()
	ann.Post(page, "do", "admit", "nick", "cyd").Want(refused, "The event is full")
	ann.Post(page, "do", "refuse", "nick", "cyd").Redirected()
	cyd.Post(page, "do", "enter").Want(refused, "has refused")
	h.Visitor().Get("/players/bob/events").Want(200, page)
	ann.Post(page, "do", "stop").Redirected()
	for _, path := range []string{"/events", "/events?show=finished", "/players/bob/events"} {
		h.Visitor().Get(path).Want(200, page+`"`, "Called off")
	}
	bob.Get(page).Want(200, "The organiser called it off.")
}

// playedOut stores an event of one round: ann beats bob, and cyd has a bye.
func playedOut(t *testing.T, h *sitetest.Hall, format string, players ...*sitetest.Browser) string {
	t.Helper()
	page := h.Member("organiser").Post("/events/new", form("format", format, "rounds", "3")...).Redirected()
	for _, b := range players {
		b.Post(page, "do", "enter").Redirected()
	}
	id, now := int64(number(strings.TrimPrefix(page, "/events/"))), time.Now()
	g := played.Game{
		Code: "abc", Room: "main", Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 1}, Rated: true, Event: id,
		Class:   rating.Class{Family: rating.Five, Ladder: "gomoku"},
		Players: [2]int64{players[0].Account.ID, players[1].Account.ID}, Started: now, Ended: now, End: "resign", Result: "black", Moves: []string{"h8"},
		Actions: []game.Line{
			{Text: "h8", At: now, Spent: 1500 * time.Millisecond, Credit: 40 * time.Millisecond, Clocks: [2]time.Duration{58500 * time.Millisecond, time.Minute}},
			{Text: "away", Player: 1, At: now}, {Text: "end:resign", Player: 1, At: now},
		},
	}
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "main", TTL: time.Hour})
	sitetest.Check(t, err)
	_, err = lease.Commit(t.Context(), &leases.Batch{Finished: []played.Game{g}})
	sitetest.Check(t, err)
	sitetest.Check(t, contests.ChangeTournament(t.Context(), h.Store, id, func(stored *contests.Tournament) error {
		stored.Round, stored.Rounds, stored.Pairings = 1, 1, []contests.Pairing{
			{Round: 1, Board: 1, Players: g.Players, Game: g.Code}, {Round: 1, Board: 2, Players: [2]int64{players[2].Account.ID}, Outcome: "bye"},
		}
		tourney.Tournament{Tournament: stored}.Decide(&stored.Pairings[0], pairing.FirstWins, now)
		return nil
	}))
	return page
}

func TestResultsAndTheirCorrection(t *testing.T) {
	for _, format := range []string{"swiss", "round-robin"} {
		h := sitetest.New(t, Mount)
		bob, visitor := h.Member("bob"), h.Visitor()
		page := playedOut(t, h, format, h.Member("ann"), bob, h.Member("cyd"))
		visitor.Get("/events?show=finished").Want(200, page, "3 players")
		visitor.Get(page).Want(200, `href="/games/abc" title="bob">1<`, `title="ann">0<`, "bye")
		visitor.Get(page+"/table.csv").Want(200, "place,nick,country,rating,points,buchholz,r1_opponent", "\n1,ann,,,1,0,bob,true,1,played,abc", "\n1,cyd,,,1,0,,false,1,bye,")
		visitor.Get("/games/abc/timeline").Want(200, "1.500", "0:58.500", "Lag credit: 0.040 s", "Disconnections: 1", "ann wins.", "Resignation")
		for _, file := range []string{"/games.sgf", "/games.txt"} {
			read, err := record.Read(strings.NewReader(visitor.Get(page+file).Want(200).Body), record.Options{})
			if err != nil || len(read.Games) != 1 || read.Games[0].Event != "Pohár <b>" || read.Games[0].Black != "ann" {
				t.Errorf("%s reads as %+v, %v", file, read, err)
			}
		}

		ruling := []string{"do", "rule", "round", "1", "board", "1", "outcome", "0-1", "reason", "outside help"}
		bob.Post(page, ruling...).Want(refused, "Only the arbiter")
		organiser, err := users.ByNick(t.Context(), h.Store, "organiser")
		sitetest.Check(t, err)
		h.LogIn(organiser).Get(page+"?round=1").Want(200, "Correct a result")
		h.LogIn(organiser).Post(page, ruling...).Redirected()
		visitor.Get("/players/bob/events").Want(200, "<b>1</b> / 3")
		visitor.Get(page+"/log").Want(200, "1-0 → 0-1", "outside help", "/players/ann", "/players/bob")
		if standings, _ := ranking.Standings(t.Context(), h.Store, bob.Account.ID); standings["overall"].Rating != 1216 {
			t.Errorf("after the correction bob has %v", standings)
		}
	}
}

func TestOnlyAdminsEditTheWeeklySchedule(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("ann")
	slot := form("name", "Monday Blitz", "weekday", "1", "time", "19:30")
	ann.Post("/admin/schedule/new", slot...).Want(403)
	sitetest.Check(t, moderation.Appoint(t.Context(), h.Store, 0, ann.Account.ID, users.Admin))
	ann.Get("/admin/schedule/new").Want(200)
	ann.Post("/admin/schedule/new", slot...).Redirected()
	ann.Get("/admin/schedule").Want(200, "Monday 19:30", "Gomoku Open", "Renju Open", "Pente Open")
	ann.Get("/events").Want(200, "Monday Blitz", "Official")
	ann.Post("/admin/schedule/4", "do", "delete").Redirected()
	ann.Get("/events").Want(200).Without("Monday Blitz")
}

func TestLeagueFromEntryToPostponement(t *testing.T) {
	h := sitetest.New(t, Mount)
	organiser, ann, bob := h.Member("organiser"), h.Member("ann"), h.Member("bob")
	page := organiser.Post("/leagues/new", form()...).Redirected()
	ann.Post(page, "do", "add-team", "team", "=1+1").Redirected()
	ann.Post(page, "do", "add-team", "team", "Second").Want(refused, "in another team")
	organiser.Post(page, "do", "add-team", "team", "Plzeň", "nick", "bob").Redirected()
	bob.Post(page+"/teams/1", "do", "add-player", "nick", "organiser").Want(refused, "Only the captain")
	organiser.Post(page, "do", "start").Redirected()

	match := page + "/matches/1"
	ann.Get("/leagues").Want(200, "Name the line-up")
	for team, captain := range []*sitetest.Browser{ann, bob} {
		captain.Post(match, "do", "line-up", "team", fmt.Sprint(team+1), "player", fmt.Sprint(captain.Account.ID)).Redirected()
	}
	ann.Get("/leagues").Want(200, "The season has not begun").Without("fixture=")
	organiser.Post(page, "do", "hurry").Redirected()
	ann.Get("/leagues").Want(200, "/play?fixture=1-1-1-1", "After the earlier game").Without("fixture=1-1-1-2")
	h.Visitor().Get(match).Want(200).Without("fixture=")

	ann.Post(match, "do", "say", "text", "our <secret> plan").Redirected()
	ann.Get(match+"?part=chat").Want(200, "our &lt;secret&gt; plan")
	for _, outsider := range []*sitetest.Browser{bob, organiser, h.Visitor()} {
		outsider.Get(match + "?part=chat").Want(200).Without("secret")
	}

	later := time.Now().UTC().AddDate(0, 1, 0).Truncate(time.Minute)
	ann.Post(match, "do", "postpone", "due", later.Format(localTime), "zone", "UTC").Redirected()
	bob.Get(page).Want(200, "A postponement is requested")
	bob.Get(match+"?part=live").Want(200, "A postponement is requested", "Agree")
	bob.Post(match, "do", "agree", "proposed", "1").Want(refused)
	bob.Post(match, "do", "agree", "proposed", fmt.Sprint(later.Unix())).Redirected()
	h.Visitor().Get(page+"/results.csv").Want(200, later.Format(time.DateTime)+",'=1+1,Plzeň,1,1,ann,bob,,,pending,")

	sitetest.Check(t, contests.ChangeLeague(t.Context(), h.Store, 1, func(l *contests.League) error {
		l.Matches[0].Due = time.Now().Add(-time.Minute)
		return nil
	}))
	organiser.Get("/leagues").Want(200, "Unplayed", match+"#rulings")
	for _, game := range []string{"1", "2"} {
		organiser.Post(match, "do", "rule", "board", "1", "number", game, "outcome", "-/+").Redirected()
	}
	h.Visitor().Get(page+"/table.csv").Want(200, "\n1,Plzeň,1,1,0,0,2,2,0")
	h.Visitor().Get("/players/bob/events").Want(200, "Plzeň", "<b>1</b> / 2")
	h.Visitor().Get(page+"/teams/2").Want(200, "2 / 2")
}
