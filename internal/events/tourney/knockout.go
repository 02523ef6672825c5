package tourney

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/knockout"
	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// qualifierCheck is how often a knockout that is due asks whether its qualifier has ended.
const qualifierCheck = 15 * time.Second

// MatchRules are those of a knockout.
func (t Tournament) MatchRules() knockout.Rules {
	return knockout.Rules{Games: t.GamesPerBoard, Playoffs: t.Playoffs, ThirdPlace: t.ThirdPlace}
}

// Bracket is a knockout's, or nil before its draw and in any other format.
func (t Tournament) Bracket() knockout.Bracket {
	if t.Format != contests.Knockout {
		return nil
	}
	var seeds []int64
	for _, e := range t.seeded() {
		if e.Seed > 0 {
			seeds = append(seeds, e.Account)
		}
	}
	if len(seeds) == 0 {
		return nil
	}
	games := make([]knockout.Game, len(t.Pairings))
	for i, g := range t.games() {
		p := t.Pairings[i]
		games[i] = knockout.Game{Game: g, Match: p.Match, Board: p.Board, Code: p.Game}
	}
	return knockout.Draw(seeds, t.MatchRules(), games, t.Status.Over())
}

// NumberOf counts a knockout's game within its match, from 1.
func (t Tournament) NumberOf(game contests.Pairing) (number int) {
	for _, p := range t.Pairings {
		if p.Round == game.Round && p.Match == game.Match && p.Board <= game.Board {
			number++
		}
	}
	return number
}

// StillIn gives the players of a drawn knockout who have a match to finish, or one to come.
func (t Tournament) StillIn() map[int64]bool {
	in := map[int64]bool{}
	for player, m := range t.Bracket().Latest() {
		in[player] = !m.Decided && m.Round <= t.Rounds
	}
	return in
}

// beginKnockout pairs the next round, with the draw before the first.
func (t Tournament) beginKnockout(qualifier *contests.Tournament, now time.Time) {
	if t.Round == 0 {
		switch {
		case qualifier != nil && !qualifier.Status.Over():
			t.NextRound = now.Add(qualifierCheck)
			return
		case t.Entered() < 2:
			t.end(EndTooFew, now)
			return
		}
		t.seed(qualifier)
	}
	if !slices.ContainsFunc(t.Bracket()[t.Round], func(m knockout.Match) bool { return m.Players != pairing.Pair{} }) {
		t.end(EndTooFew, now)
		return
	}
	t.Status, t.Round, t.NextRound = contests.Running, t.Round+1, time.Time{}
	t.settle(now)
}

// seed numbers the field by the qualifier's places, and then by rating. Those beyond the capacity miss the cut.
func (t Tournament) seed(qualifier *contests.Tournament) {
	places := map[int64]int{}
	if qualifier != nil {
		for _, e := range qualifier.Entries {
			places[e.Account] = e.Place
		}
	}
	field := slices.DeleteFunc(t.seeded(), func(e contests.Entry) bool { return e.State != contests.EntryEntered })
	slices.SortStableFunc(field, func(a, b contests.Entry) int {
		return cmp.Compare(cmp.Or(places[a.Account], math.MaxInt), cmp.Or(places[b.Account], math.MaxInt))
	})
	field = field[:min(len(field), t.Capacity)]
	for i, e := range field {
		t.Entry(e.Account).Seed = i + 1
	}
	t.Rounds = knockout.Rounds(len(field))
}

// advance gives each match of a knockout's latest round the game that it needs,
// and drops one that a correction has made needless.
func (t Tournament) advance(now time.Time) {
	if t.Format != contests.Knockout {
		return
	}
	for _, m := range t.Bracket()[t.Round-1] {
		if players, needed := m.Next(); needed && players[0] != 0 {
			outcome := t.walkover(players)
			p := contests.Pairing{Match: m.Number, Players: players, Outcome: string(outcome)}
			if t.ByDeadlines() && outcome == pairing.Pending {
				p.Due = t.deadlineOf(m, now)
			}
			t.addGame(p, now)
		}
		for _, g := range m.Games[m.Counted:] {
			if m.Decided && g.Outcome == pairing.Pending && g.Code == "" {
				// It leaves the match, or taking the correction back would put both players out.
				p := t.Board(g.Board)
				p.Match, p.Outcome = 0, string(pairing.BothAbsent)
				t.logAbout(Actor{Now: now}, "needless", 0).Board = g.Board
			}
		}
	}
}

// walkover is the outcome of a game that lacks a player, else pending.
func (t Tournament) walkover(players pairing.Pair) pairing.Outcome {
	gone := func(account int64) bool { return t.Entry(account).State != contests.EntryEntered }
	switch {
	case players[1] != 0:
		return forfeit([2]bool{gone(players[0]), gone(players[1])})
	case gone(players[0]):
		return withheld
	}
	return pairing.Bye
}

// reconsider follows a correction, which may reopen a match of a knockout's latest round, or decide it.
func (t Tournament) reconsider(now time.Time) {
	if t.Format != contests.Knockout {
		return
	}
	if t.advance(now); t.InRound() {
		t.NextRound = time.Time{}
	} else if t.NextRound.IsZero() {
		t.settle(now)
	}
}

// byBracket reorders a drawn knockout's standings by how far each has come, without those who missed the cut.
func (t Tournament) byBracket(standings []pairing.Standing) []pairing.Standing {
	bracket := t.Bracket()
	if bracket == nil {
		return standings
	}
	places := bracket.Places()
	for i, s := range standings {
		standings[i].Place = places[s.Player]
	}
	standings = slices.DeleteFunc(standings, func(s pairing.Standing) bool { return s.Place == 0 })
	slices.SortStableFunc(standings, func(a, b pairing.Standing) int { return a.Place - b.Place })
	return standings
}
