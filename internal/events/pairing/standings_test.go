package pairing

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestRoundRobinMeetsEverybodyOncePerCycle(t *testing.T) {
	for size := 2; size <= 33; size++ {
		rounds, book := RoundRobinRounds(size), newLedger()
		opened := map[Pair]bool{}
		for round := 1; round <= 2*rounds; round++ {
			seated := map[int64]bool{}
			for _, p := range RoundRobin(numbered(size), round) {
				if seated[p[0]] || seated[p[1]] || p[1] != 0 && (opened[p] || round <= rounds && book.met[p]) {
					t.Fatalf("%d players, round %d: %v comes twice", size, round, p)
				}
				seated[p[0]], seated[p[1]], opened[p] = true, true, true
				if round <= rounds {
					book.add([]Game{met(round, p, Draw)})
				}
			}
		}
		if len(book.met) != size*(size-1) {
			t.Errorf("%d players: %d meetings", size, len(book.met)/2)
		}
		for id, balance := range book.balance {
			if abs(balance) > 1 || book.byes[id] != size%2 {
				t.Errorf("%d players: %d has balance %d and %d byes", size, id, balance, book.byes[id])
			}
		}
	}
}

func TestTieBreaks(t *testing.T) {
	// Points: 1 and 2 have 2, 3 and 5 have 1½, and 4 has 2 with a bye.
	games := []Game{
		met(1, Pair{1, 3}, FirstWins), met(1, Pair{4, 2}, SecondWins), met(1, Pair{5}, Bye),
		met(2, Pair{2, 1}, FirstWins), met(2, Pair{3, 5}, Draw), met(2, Pair{4}, Bye),
		met(3, Pair{5, 4}, FirstAbsent), met(3, Pair{3, 2}, FirstWins), met(3, Pair{1}, Bye),
		met(4, Pair{1, 5}, Pending),
	}
	for want, order := range map[string][]TieBreak{
		"1:1[] 1:2[] 1:4[] 4:3[] 4:5[]":                          nil,
		"1:2[5.5] 2:1[3.5] 2:4[3.5] 4:3[5.5] 5:5[3.5]":           {Buchholz},
		"1:2[2] 2:1[1.5] 2:4[1.5] 4:3[2] 5:5[1.5]":               {MedianBuchholz},
		"1:2[4] 2:1[1.5] 2:4[1.5] 4:3[2.75] 5:5[0.75]":           {SonnebornBerger},
		"1:2[5] 2:1[4] 3:4[3] 4:5[4] 5:3[2]":                     {Progressive},
		"1:1[0] 1:2[0] 1:4[0] 4:3[0.5] 4:5[0.5]":                 {HeadToHead}, // 1 and 4 have not met
		"1:2[5.5 5] 2:1[3.5 4] 3:4[3.5 3] 4:3[5.5 2] 5:5[3.5 4]": {Buchholz, Progressive},
	} {
		var got []string
		for _, s := range Standings(numbered(5), games, order) {
			got = append(got, fmt.Sprintf("%d:%d%v", s.Place, s.Player, s.TieBreaks))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v: got %v, want %s", order, got, want)
		}
	}
}

func TestHeadToHeadSeparatesTwoWhoMet(t *testing.T) {
	games := []Game{met(1, Pair{1, 2}, SecondWins), met(2, Pair{1, 3}, FirstWins)}
	if table := Standings(numbered(3), games, []TieBreak{HeadToHead}); table[0].Player != 2 || table[1].Place != 2 {
		t.Fatalf("got %v", table)
	}
}

func TestReversedOutcomeExchangesThePoints(t *testing.T) {
	for _, o := range Rulings {
		p, q := o.Points(), o.Reversed().Points()
		if p[0] != q[1] || p[1] != q[0] || !slices.Contains(Rulings, o.Reversed()) {
			t.Errorf("%s reversed is %s", o, o.Reversed())
		}
	}
}

func TestLeagueTableGoesByMatchPointsThenGamePoints(t *testing.T) {
	got := LeagueTable(numbered(4), []Match{
		{Pair{1, 2}, []Outcome{FirstWins, Draw}},
		{Pair{3, 4}, []Outcome{FirstWins, SecondAbsent}},
		{Pair{2, 4}, []Outcome{FirstWins, SecondWins}},
		{Pair{1, 3}, []Outcome{BothAbsent, BothAbsent}},
		{Pair{4, 1}, []Outcome{FirstWins, Pending}},
	})
	want := []TeamStanding{
		{Team: 3, Place: 1, Won: 1, Lost: 1, MatchPoints: 2, For: 2},
		{Team: 1, Place: 2, Won: 1, Lost: 1, MatchPoints: 2, For: 1.5, Against: 0.5},
		{Team: 2, Place: 3, Drawn: 1, Lost: 1, MatchPoints: 1, For: 1.5, Against: 2.5},
		{Team: 4, Place: 4, Drawn: 1, Lost: 1, MatchPoints: 1, For: 1, Against: 3},
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %+v", got)
	}
}

func met(round int, players Pair, outcome Outcome) Game {
	return Game{Round: round, Players: players, Outcome: outcome}
}
