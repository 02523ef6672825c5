package contests

import (
	"strconv"
	"strings"
	"time"
)

// Timetable has the starts of rounds 2 and later. It is text, so that events can be compared.
type Timetable string

// NewTimetable takes round 2 first, and zero for a round that follows the break.
func NewTimetable(starts []time.Time) Timetable {
	for len(starts) > 0 && starts[len(starts)-1].IsZero() {
		starts = starts[:len(starts)-1]
	}
	fields := make([]string, len(starts))
	for i, start := range starts {
		fields[i] = strconv.FormatInt(max(0, start.Unix()), 10)
	}
	return Timetable(strings.Join(fields, " "))
}

// Starts undoes NewTimetable.
func (t Timetable) Starts() []time.Time {
	fields := strings.Fields(string(t))
	starts := make([]time.Time, len(fields))
	for i, field := range fields {
		if seconds, _ := strconv.ParseInt(field, 10, 64); seconds > 0 {
			starts[i] = time.Unix(seconds, 0)
		}
	}
	return starts
}

// RoundStarts is when the timetable has a round begin, or zero.
func (e Event) RoundStarts(round int) time.Time {
	switch starts := e.Timetable.Starts(); {
	case round == 1:
		return e.Starts
	case round > 1 && round-2 < len(starts):
		return starts[round-2]
	}
	return time.Time{}
}

// AfterBreak is when a round is due if the one before it ends now.
func (e Event) AfterBreak(round int, now time.Time) time.Time {
	rested := now.Add(time.Duration(e.Break) * time.Second)
	if planned := e.RoundStarts(round); planned.After(rested) {
		return planned
	}
	return rested
}
