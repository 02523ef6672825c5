package events

import (
	"cmp"
	"html/template"
	"net/url"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

type calendarView struct {
	Hall, Mine calendarAddress // Mine only just after it is made
	Member     bool
	Made       time.Time
}

type calendarAddress string

// Webcal is the address in the form that opens a calendar app.
func (a calendarAddress) Webcal() template.URL {
	_, rest, _ := strings.Cut(string(a), "://")
	return template.URL("webcal://" + rest) //nolint:gosec // the site's own address, under a fixed scheme
}

func (f *feature) mountCalendars() {
	f.Handle("GET /calendar", kit.Public, func(r *kit.Request) error { return f.showCalendars(r, "") })
	f.Handle("POST /calendar", kit.Member, f.changeCalendarKey)
	f.Handle("GET /calendar.ics", kit.Public, f.hallCalendar)
	f.Handle("GET /calendar/mine.ics", kit.Public, f.memberCalendar)
	f.Handle("GET /events/{id}/calendar.ics", kit.Public, f.eventCalendar)
	f.Handle("GET /leagues/{id}/calendar.ics", kit.Public, f.eventCalendar)
}

func (f *feature) showCalendars(r *kit.Request, key string) (err error) {
	v := calendarView{Hall: calendarAddress(r.BaseURL() + "/calendar.ics"), Member: r.Has(kit.Member)}
	if key != "" {
		v.Mine = calendarAddress(r.BaseURL() + "/calendar/mine.ics?key=" + key)
	}
	if v.Member {
		if v.Made, err = contests.CalendarKeyMade(r.Context(), f.Store, r.Account.ID); err != nil {
			return err
		}
	}
	h := head(r.T("calendar.title"))
	h.Width = kit.Medium
	return f.calendarPage.Render(r, h, v)
}

func (f *feature) changeCalendarKey(r *kit.Request) error {
	if err := f.changes.Take(r.AccountKey()); err != nil {
		return err
	}
	if r.Line("do") == "revoke" {
		if err := contests.EndCalendarKey(r.Context(), f.Store, r.Account.ID); err != nil {
			return err
		}
		return r.Redirect("/calendar")
	}
	key, err := contests.NewCalendarKey(r.Context(), f.Store, r.Account.ID)
	if err != nil {
		return err
	}
	return f.showCalendars(r, key)
}

func (f *feature) hallCalendar(r *kit.Request) error {
	events, err := contests.HallCalendar(r.Context(), f.Store)
	if err != nil {
		return err
	}
	var items []agendaItem
	for _, e := range events {
		items = append(items, sittings(e, r.Locale)...)
	}
	return sendCalendar(r, "events.ics", r.T("calendar.hall"), items)
}

// memberCalendar knows its reader by the key alone, since a calendar app has no session.
func (f *feature) memberCalendar(r *kit.Request) error {
	owner, err := contests.OwnerOfCalendar(r.Context(), f.Store, r.Line("key"))
	if err != nil {
		return err
	}
	events, err := contests.MemberCalendar(r.Context(), f.Store, owner.Account)
	if err != nil {
		return err
	}
	words := locale.For(cmp.Or(owner.Language, r.Locale.Code))
	items, err := f.agenda(r, owner.Account, words, events...)
	if err != nil {
		return err
	}
	return sendCalendar(r, "my-events.ics", words.T("calendar.mine")+" · "+owner.Nick, items)
}

func (f *feature) eventCalendar(r *kit.Request) error {
	e, err := f.event(r)
	if err != nil {
		return err
	}
	items, err := f.agenda(r, 0, r.Locale, e)
	if err != nil {
		return err
	}
	return sendCalendar(r, items[0].id+".ics", e.Name, items)
}

func (f *feature) agenda(r *kit.Request, reader int64, words *locale.Locale, events ...contests.Event) (items []agendaItem, err error) {
	for _, e := range events {
		items = append(items, sittings(e, words)...)
		if e.ByDeadlines() {
			t, err := contests.FindTournament(r.Context(), f.Store, e.ID)
			if err != nil {
				return nil, err
			}
			items = append(items, deadlineItems(t, reader, words)...)
		}
		if e.Format == contests.TeamLeague {
			l, err := contests.FindLeague(r.Context(), f.Store, e.ID, 0)
			if err != nil {
				return nil, err
			}
			items = append(items, fixtureItems(tourney.League{League: l}, reader, words)...)
		}
	}
	return items, nil
}

// sendCalendar writes RFC 5545. Every time is in UTC, so no app has to agree with the hall about summer time.
func sendCalendar(r *kit.Request, filename, name string, items []agendaItem) error {
	site, err := url.Parse(r.BaseURL())
	if err != nil {
		return err
	}
	calendar := ics.NewCalendarFor("Herna")
	calendar.SetName(name)
	calendar.SetRefreshInterval("PT1H")
	if len(items) == 0 { // the format wants at least one component
		utc := calendar.AddTimezone("UTC").AddStandard()
		utc.SetProperty(ics.ComponentPropertyDtStart, "19700101T000000")
		utc.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), "+0000")
		utc.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), "+0000")
	}
	for _, item := range items {
		entry, link := calendar.AddEvent(item.id+"@"+site.Hostname()), r.BaseURL()+item.path
		entry.SetDtStampTime(time.Now())
		entry.SetStartAt(item.from)
		if item.until.After(item.from) {
			entry.SetEndAt(item.until)
		}
		entry.SetSummary(item.title)
		entry.SetDescription(strings.TrimSpace(item.Description + "\n\n" + link))
		entry.SetURL(link)
		if item.Status == contests.Cancelled {
			entry.SetStatus(ics.ObjectStatusCancelled)
		}
	}
	r.Download(filename, "text/calendar; charset=utf-8")
	return calendar.SerializeTo(r.W, ics.WithNewLineWindows)
}
