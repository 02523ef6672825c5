package tourney

import (
	"cmp"
	"slices"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/contests"
)

// Draw is all that decides a round's pairs. It shares nothing with its
// tournament, so Pair, which is slow for a great field, can run elsewhere.
type Draw struct {
	round   int
	players []int64 // strongest first
	circle  []int64 // a round robin's whole field, by seed
	history []pairing.Game

	// Qualifier is for the caller to set, before the first round of a knockout that has one.
	Qualifier *contests.Tournament
}

// Draw prepares the next round for the entered players who can be seated.
func (t Tournament) Draw(seatable func(account int64) bool) Draw {
	if t.Format.IsCup() {
		return Draw{round: t.Round + 1}
	}
	d := Draw{round: t.Round + 1, history: t.games()}
	entries := t.seeded()
	for _, e := range entries {
		if e.State == contests.EntryEntered && seatable(e.Account) {
			d.players = append(d.players, e.Account)
		}
	}
	if t.Format == contests.RoundRobin && t.Round == 0 {
		d.circle = d.players
	}
	for _, e := range entries {
		if e.Seed > 0 {
			d.circle = append(d.circle, e.Account)
		}
	}
	return d
}

// Equal reports whether two draws give the same pairs.
func (d Draw) Equal(other Draw) bool {
	return d.round == other.round && slices.Equal(d.players, other.players) && slices.Equal(d.history, other.history)
}

// Pair returns the round's pairs, or none if no round can be made.
func (d Draw) Pair() []pairing.Pair {
	if d.circle != nil && len(d.players) >= 2 {
		return pairing.RoundRobin(d.circle, d.round)
	}
	pairs, _ := pairing.Swiss(d.players, d.history)
	return pairs
}

// seeded returns the entries strongest first, and then in order of arrival.
func (t Tournament) seeded() []contests.Entry {
	return slices.SortedStableFunc(slices.Values(t.Entries), func(a, b contests.Entry) int {
		return cmp.Or(a.Seed-b.Seed, cmp.Or(b.Rating, rating.Start)-cmp.Or(a.Rating, rating.Start))
	})
}

func (t Tournament) games() []pairing.Game {
	games, all := make([]pairing.Game, len(t.Pairings)), allDiscs(t.Spec)
	for i, p := range t.Pairings {
		games[i] = pairing.Game{Round: p.Round, Players: p.Players, Outcome: pairing.Outcome(p.Outcome), Discs: discsOf(p, all)}
	}
	return games
}
