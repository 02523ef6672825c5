package rating

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestGain(t *testing.T) {
	for _, c := range []struct {
		player, opponent int
		score            Score
		want             int
	}{
		{1200, 1200, Win, 16}, {1200, 1200, Draw, 0}, {1216, 1184, Win, 15}, {1216, 1184, Loss, -17},
		{1200, 1600, Win, 29}, {1200, 1600, Draw, 13}, {2400, 1200, Win, 0}, {2400, 1200, Loss, -32},
	} {
		if got := Gain(c.player, c.opponent, c.score); got != c.want {
			t.Errorf("%+v gives %d", c, got)
		}
	}
}

func TestWhatOneGainsTheOtherLoses(t *testing.T) {
	for gap := range 3000 {
		for _, score := range []Score{Loss, Draw, Win} {
			if mine, theirs := Gain(Start+gap, Start, score), Gain(Start, Start+gap, Win-score); mine != -theirs {
				t.Errorf("gap %d, score %d: %d and %d", gap, score, mine, theirs)
			}
		}
	}
}

func TestDecay(t *testing.T) {
	for rating, want := range map[int]int{2000: 1900, 1425: 1354, 1250: 1200, 1200: 1200, 1100: 1100} {
		if got := Decay(rating, 5); got != want || Decay(rating, 0) != rating {
			t.Errorf("%d decays to %d, want %d", rating, got, want)
		}
	}
}

func TestOnlyTheFamilyOfFiveSharesLadders(t *testing.T) {
	if got := (Class{Five, "gomoku"}).Moved(false); !slices.Equal(got, []string{Overall, Monthly, "gomoku"}) {
		t.Errorf("gomoku: %v", got)
	}
	if got := (Class{Five, "pente"}).Moved(true); !slices.Equal(got, []string{Tournament, Monthly, "pente"}) {
		t.Errorf("official pente: %v", got)
	}
	if got := (Class{"other", "own"}).Moved(true); !slices.Equal(got, []string{"own"}) {
		t.Errorf("another family: %v", got)
	}
}

func TestAMonthBeginsAtFourByTheHallsClocks(t *testing.T) {
	for _, c := range []struct{ zone, month, begins string }{
		{"Europe/Prague", "2030-03", "2030-03-01T03:00:00Z"},
		{"Europe/Prague", "2030-04", "2030-04-01T02:00:00Z"}, // the clocks went forward the day before
		{"Europe/Prague", "2027-10", "2027-10-01T02:00:00Z"},
		{"Europe/Prague", "2027-11", "2027-11-01T03:00:00Z"}, // and here back
		{"Europe/Prague", "2031-01", "2031-01-01T03:00:00Z"},
		{"America/New_York", "2026-11", "2026-11-01T09:00:00Z"}, // back in that very night
		{"Australia/Sydney", "2028-10", "2028-09-30T17:00:00Z"}, // forward in that very night
	} {
		zone, err := time.LoadLocation(c.zone)
		month, badMonth := ParseMonth(c.month)
		if err != nil || badMonth != nil {
			t.Fatal(err, badMonth)
		}
		begins := month.Begins(zone).UTC()
		if begins.Format(time.RFC3339) != c.begins || month.String() != c.month ||
			MonthOf(begins, zone) != month || MonthOf(begins.Add(-1), zone) != month-1 {
			t.Errorf("%+v: %v begins %v, after %v", c, month, begins, MonthOf(begins.Add(-1), zone))
		}
	}
}
