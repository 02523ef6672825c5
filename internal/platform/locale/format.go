package locale

import (
	"strconv"
	"time"

	textmessage "golang.org/x/text/message"
)

// Date writes the day of t, in t's own zone.
func (l *Locale) Date(t time.Time) string {
	return l.T("date.day", "day", t.Day(), "month", l.T("date.in-month."+monthNumber(t)), "year", t.Year())
}

// DateTime writes the day and the minute of t, in t's own zone.
func (l *Locale) DateTime(t time.Time) string {
	return l.T("date.day-time", "date", l.Date(t), "time", t.Format("15:04"))
}

// Month writes the month and the year of t.
func (l *Locale) Month(t time.Time) string {
	return l.T("date.month-year", "month", l.T("date.month."+monthNumber(t)), "year", t.Year())
}

func monthNumber(t time.Time) string { return strconv.Itoa(int(t.Month())) }

// Ago says how long before now t was; beyond a month it gives the date.
func (l *Locale) Ago(t, now time.Time) string {
	const day = 24 * time.Hour
	switch since := now.Sub(t); {
	case since < time.Minute:
		return l.T("date.just-now")
	case since < time.Hour:
		return l.T("date.minutes-ago", "count", int(since/time.Minute))
	case since < day:
		return l.T("date.hours-ago", "count", int(since/time.Hour))
	case since < 31*day:
		return l.T("date.days-ago", "count", int(since/day))
	}
	return l.Date(t)
}

// Duration writes a length of time in its two largest units.
func (l *Locale) Duration(d time.Duration) string {
	seconds := int(d.Round(time.Second) / time.Second)
	switch {
	case seconds < 60:
		return l.T("date.seconds", "seconds", seconds)
	case seconds < 3600:
		return l.T("date.minutes-seconds", "minutes", seconds/60, "seconds", seconds%60)
	case d >= 48*time.Hour:
		return l.T("date.days-hours", "days", seconds/86400, "hours", seconds/3600%24)
	}
	return l.T("date.hours-minutes", "hours", seconds/3600, "minutes", seconds/60%60)
}

// Number writes a number with the language's grouping and decimal mark.
func (l *Locale) Number(n any) string { return textmessage.NewPrinter(l.tag).Sprint(n) }
