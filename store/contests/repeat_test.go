package contests

import (
	"fmt"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestSeriesKeepsItsHourAcrossSummerTime(t *testing.T) {
	for _, c := range []struct{ zone, first, now, want string }{
		{"Europe/Prague", "2027-03-21T19:00", "2027-03-21T19:00", "[03-28 17:00 04-04 17:00]"},
		{"Europe/Prague", "2027-10-24T19:00", "2027-10-24T19:00", "[10-31 18:00 11-07 18:00]"},
		{"Europe/Prague", "2027-03-21T02:30", "2027-03-21T02:30", "[03-28 01:30 04-04 00:30]"}, // 02:30 is skipped once
		{"America/New_York", "2027-03-07T19:00", "2027-03-08T02:30", "[03-14 23:00 03-21 23:00]"},
		{"Australia/Lord_Howe", "2027-03-28T12:00", "2027-03-28T12:00", "[04-04 01:30 04-11 01:30]"},
		{"Asia/Tokyo", "2027-01-03T12:00", "2027-03-01T00:00", "[03-07 03:00 03-14 03:00]"}, // after a long outage
	} {
		s, e := series{localStart: c.first}, Event{Zone: c.zone}
		now, err := time.Parse(wallClock, c.now)
		var got []string
		for i := 0; err == nil && i < 2; i++ {
			e, err = s.advance(e, now)
			got, now = append(got, e.Starts.UTC().Format("01-02 15:04")), e.Starts
		}
		if err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("after %s in %s come %v UTC (%v), want %s", c.first, c.zone, got, err, c.want)
		}
	}
}
