package events

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

// debianPython is the one that sees Debian's packages, whatever else is on the path.
const debianPython = "/usr/bin/python3"

type calendarEntry struct{ UID, Summary, Description, Status, URL, Start, End string }

// readCalendar opens a calendar in Python's icalendar, and gives the entries whose titles begin so, by Prague's clocks.
func readCalendar(t *testing.T, file sitetest.Answer, title string) []calendarEntry {
	t.Helper()
	if exec.CommandContext(t.Context(), debianPython, "-c", "import icalendar").Run() != nil {
		testenv.Check(t, fmt.Errorf("python3-icalendar is %w", scratch.ErrMissing))
	}
	for line := range strings.Lines(file.Want(200).Body) {
		if !strings.HasSuffix(line, "\r\n") || len(line) > 77 || !utf8.ValidString(line) {
			t.Errorf("a line breaks RFC 5545: %q", line)
		}
	}
	var complaint bytes.Buffer
	parser := exec.CommandContext(t.Context(), debianPython, "testdata/read_calendar.py", "Europe/Prague")
	parser.Stdin, parser.Stderr = strings.NewReader(file.Body), &complaint
	out, err := parser.Output()
	if err != nil {
		t.Fatalf("%v: %s\n%s", err, &complaint, file.Body)
	}
	var entries []calendarEntry
	sitetest.Check(t, json.Unmarshal(out, &entries))
	return slices.DeleteFunc(entries, func(e calendarEntry) bool { return !strings.HasPrefix(e.Summary, title) })
}

func wantTimes(t *testing.T, entries []calendarEntry, want ...string) {
	t.Helper()
	var got []string
	for _, e := range entries {
		got = append(got, strings.TrimSpace(e.Start+" "+e.Status))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the calendar has %q, want %q", got, want)
	}
}

// clocksChange gives the next Sunday, at least a week off, on which Prague's clocks change, and its zone's names before and after.
func clocksChange(t *testing.T) (day func(offset int) string, before, after string) {
	prague, err := time.LoadLocation("Europe/Prague")
	sitetest.Check(t, err)
	from := time.Now().In(prague).AddDate(0, 0, 9)
	_, change := from.ZoneBounds()
	return func(offset int) string { return change.AddDate(0, 0, offset).Format(time.DateOnly) }, from.Format("MST"), change.Format("MST")
}

func calendarKey(b *sitetest.Browser) string {
	return regexp.MustCompile(`/calendar/mine.ics\?key=\w+`).FindString(b.Post("/calendar", "do", "make").Want(200, "webcal://").Body)
}

func TestCalendarOfATimetableAcrossAChangeOfTheClocks(t *testing.T) {
	h := sitetest.New(t, Mount)
	day, before, after := clocksChange(t)
	name := "Pohár; 五子棋, " + strings.Repeat("ž", 60)
	description := "Žluťoučký kůň; a, b \\ c\nEND:VEVENT\nBEGIN:VEVENT\n\n" + strings.Repeat("連珠😀 ", 40) + "end"
	page := h.Member("ann").Post("/events/new", form("name", name, "description", strings.ReplaceAll(description, "\n", "\r\n"), "zone", "Europe/Prague",
		"rounds", "4", "break", "100", "starts", day(-1)+"T10:00", "round3", day(0)+"T10:00")...).Redirected()
	for _, path := range []string{page + "/calendar.ics", "/calendar.ics"} {
		entries := readCalendar(t, h.Visitor().Get(path), "Pohár")
		wantTimes(t, entries, day(-1)+" 10:00 "+before, day(0)+" 10:00 "+after)
		if first := entries[0]; first.Summary != name || first.Description != description+"\n\n"+first.URL || !strings.HasSuffix(first.URL, page) {
			t.Errorf("the first entry is %q", first)
		}
		if second := entries[1]; second.Summary != name+" · Round 3" || second.End != day(0)+" 10:26 "+after || second.UID == entries[0].UID {
			t.Errorf("the second entry is %q", second)
		}
	}
}

func TestWeeklyEventKeepsItsHourInItsOwnZone(t *testing.T) {
	h := sitetest.New(t, Mount)
	day, before, after := clocksChange(t)
	ann := h.Member("ann")
	h.Member("bob")
	page := ann.Post("/events/new", form("weekly", "on", "zone", "Europe/Prague", "starts", day(-3)+"T19:00", "rounds", "2", "round2", day(-2)+"T18:00",
		"invited", "bob")...).Redirected()
	ann.Get(page).Want(200, "Every week (Europe/Prague)")
	ann.Post(page, "do", "stop").Redirected()
	for range 2 {
		sitetest.Check(t, contests.PlanRepeats(t.Context(), h.Store))
	}
	entries := readCalendar(t, h.Visitor().Get("/calendar.ics"), "Pohár")
	wantTimes(t, entries, day(4)+" 19:00 "+after, day(5)+" 18:00 "+after, day(-3)+" 19:00 "+before+" CANCELLED", day(-2)+" 18:00 "+before+" CANCELLED")

	next := fmt.Sprint("/events/", idOf(entries[0].URL))
	h.Member("cyd").Post(next, "do", "enter").Want(refused, "Only invited")
	ann.Post(next+"/edit", form()...).Redirected()
	ann.Post(next, "do", "stop").Redirected()
	sitetest.Check(t, contests.PlanRepeats(t.Context(), h.Store))
	h.Visitor().Get("/events").Want(200).Without("Pohár")
}

func TestMembersCalendarIsAtASecretAddress(t *testing.T) {
	h := sitetest.New(t, Mount)
	day, before, after := clocksChange(t)
	ann, bob, app := h.Member("ann"), h.Member("bob"), h.Visitor()
	old := calendarKey(bob)
	wantTimes(t, readCalendar(t, app.Get(old), ""))
	address := calendarKey(bob)
	for _, path := range []string{old, "/calendar/mine.ics", "/calendar/mine.ics?key="} {
		app.Get(path).Want(404)
	}
	bob.Get("/calendar").Want(200, "End the address").Without(address)

	ann.Post("/events/new", form("name", "Not his")...).Redirected()
	hidden := ann.Post("/events/new", form("unlisted", "on", "invited", "bob", "zone", "Europe/Prague", "starts", day(-5)+"T17:00")...).Redirected()
	bob.Post(hidden, "do", "enter").Redirected()
	league := season(t, h, ann, bob, "zone", "Europe/Prague", "starts", day(-4)+"T20:00")
	for _, captain := range []*sitetest.Browser{ann, bob} {
		captain.Post(league+"/matches/1", "do", "propose-time", "board", "1", "zone", "Europe/Prague", "at", day(1)+"T19:30").Redirected()
	}
	wantTimes(t, readCalendar(t, app.Get(address), ""), day(-5)+" 17:00 "+before, day(-4)+" 20:00 "+before, day(3)+" 20:00 "+after, day(1)+" 19:30 "+after)
	wantTimes(t, readCalendar(t, app.Get("/calendar.ics"), "Pohár"), day(-4)+" 20:00 "+before)

	bob.Post("/calendar", "do", "revoke").Redirected()
	app.Get(address).Want(404)
	address = calendarKey(bob)
	sitetest.Check(t, privacy.DeleteAccount(t.Context(), h.Store, bob.Account.ID))
	app.Get(address).Want(404)
}
