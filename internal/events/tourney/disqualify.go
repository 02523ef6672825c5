package tourney

import (
	"slices"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// struck gives the forfeit that replaces a game in which a disqualified side scored.
func struck(outcome string, side int) (Decision, bool) {
	was := pairing.Outcome(outcome)
	return Decision{Outcome: forfeit([2]bool{side == 0, side == 1})}, side >= 0 && was.Played() && was.Points()[side] > 0
}

// Disqualify takes a player out, gives their opponents the games that they won or drew, and puts them last.
// Rounds already paired stand, and the stored games are left to the caller. To repeat it changes nothing.
func (t Tournament) Disqualify(by Actor, account int64) {
	entry := t.Entry(account)
	if entry == nil {
		return
	}
	for i := range t.Pairings {
		p := &t.Pairings[i]
		if d, strikes := struck(p.Outcome, slices.Index(p.Players[:], account)); strikes {
			t.Acts = append(t.Acts, by.ruling(p.Round, p.Board, p.Outcome, d))
			p.Outcome = string(d.Outcome)
		}
	}
	if entry.State != contests.EntryDisqualified {
		t.logAbout(by, contests.ActDisqualified, account)
		t.remove(entry, contests.EntryDisqualified, by.Now)
	}
	if t.Status == contests.Running {
		t.reconsider(by.Now)
	}
	if t.Status == contests.Finished {
		t.place()
	}
}

// lessDisqualified strikes a result that was still on its way when its player was disqualified.
func (t Tournament) lessDisqualified(players [2]int64, outcome string) string {
	for side, account := range players {
		if d, strikes := struck(outcome, side); strikes && t.Entry(account).State == contests.EntryDisqualified {
			return string(d.Outcome)
		}
	}
	return outcome
}

// disqualifiedLast moves them to the foot of the table, and everybody whom they were ahead of up.
func (t Tournament) disqualifiedLast(table []pairing.Standing) []pairing.Standing {
	out := map[int64]bool{}
	for _, e := range t.Entries {
		if e.State == contests.EntryDisqualified {
			out[e.Account] = true
		}
	}
	var kept, last []pairing.Standing
	for _, s := range table {
		if out[s.Player] {
			last = append(last, s)
		} else {
			kept = append(kept, s)
		}
	}
	for i, s := range kept {
		for _, gone := range last {
			if gone.Place < s.Place {
				kept[i].Place--
			}
		}
	}
	for i := range last {
		last[i].Place = len(kept) + 1
	}
	return append(kept, last...)
}

// Disqualify is Tournament.Disqualify for a league, where it also takes the player out of the line-ups.
func (l League) Disqualify(by Actor, account int64) {
	changed := false
	for i := range l.Fixtures {
		f := &l.Fixtures[i]
		side := slices.Index(f.Players[:], account)
		d, strikes := struck(f.Outcome, side)
		if l.ByDays() && side >= 0 && f.Code != "" && f.Outcome == "" {
			// Or the opponent would wait for days, and could even lose on time.
			l.Halted, strikes = append(l.Halted, halt(f.Code, Turned(f.FixtureKey, d.Outcome))), true
		}
		if strikes {
			act := by.ruling(f.Match, f.Board, f.Outcome, d)
			act.Detail = FixtureDetail(f.FixtureKey, act.Detail)
			l.Acts, f.Outcome, changed = append(l.Acts, act), string(d.Outcome), true
		} else if side >= 0 && Unplayed(*f) {
			f.Players[side], changed = 0, true
		}
	}
	if changed {
		l.log(by, contests.ActDisqualified, account, "")
	}
}
