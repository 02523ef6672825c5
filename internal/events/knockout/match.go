// Package knockout works out a bracket from its seeds and its games. It is pure.
package knockout

import (
	"slices"

	"github.com/herna-hall/herna/internal/events/pairing"
)

// SuddenDeaths is how many drawn games of sudden death end a match, in favour of the higher seed.
const SuddenDeaths = 10

// Rules say how a knockout is played.
type Rules struct {
	Games      int // of a match
	Playoffs   int // tie-break games, before sudden death
	ThirdPlace bool
}

// Phase is the part of a match that a game belongs to.
type Phase string

// The phases.
const (
	Regular     Phase = ""
	Playoff     Phase = "playoff"
	SuddenDeath Phase = "sudden-death"
)

// PhaseOf places a match's game, counted from 1.
func (r Rules) PhaseOf(number int) Phase {
	switch {
	case number <= r.Games:
		return Regular
	case number <= r.Games+r.Playoffs:
		return Playoff
	}
	return SuddenDeath
}

// gamesLeft counts what remains of the phase after so many games. Each game of sudden death is a phase.
func (r Rules) gamesLeft(played int) int {
	if played <= r.Games {
		return r.Games - played
	}
	return max(0, r.Games+r.Playoffs-played)
}

// Game is a game of a round's match, or a bye.
type Game struct {
	pairing.Game
	Match, Board int
	Code         string
}

// Match is a meeting in the bracket. A player is 0 while unknown, and where there is none.
type Match struct {
	Round, Number int
	Stage         Stage
	Players       pairing.Pair // the upper line first
	Games         []Game
	Counted       int // of the games; a correction can leave later ones without bearing
	Score         [2]float64
	Decided       bool
	Winner        int64 // 0 if nobody goes through

	favourite int // the side of the higher seed
}

// Loser is who has lost to the winner, or 0.
func (m Match) Loser() int64 {
	if m.Winner == 0 {
		return 0
	}
	return m.Players[0] + m.Players[1] - m.Winner
}

// Next gives the players of the game that the match now needs, if any.
// The higher seed opens the first, and then they take turns.
func (m Match) Next() (players pairing.Pair, needed bool) {
	opener := (m.favourite + len(m.Games)) % 2
	return pairing.Pair{m.Players[opener], m.Players[1-opener]}, !m.Decided && m.Counted == len(m.Games)
}

// judge reads the games in order, until one decides the match. A forfeit always does.
func (m *Match) judge(rules Rules) {
	for _, g := range m.Games {
		if m.Decided || g.Outcome == pairing.Pending {
			return
		}
		m.Counted++
		points := g.Outcome.Points()
		if g.Players[0] != m.Players[0] {
			slices.Reverse(points[:])
		}
		m.Score[0], m.Score[1] = m.Score[0]+points[0], m.Score[1]+points[1]
		lead := max(m.Score[0]-m.Score[1], m.Score[1]-m.Score[0])
		switch {
		case !g.Outcome.Played():
			m.Decided = true
			if side := slices.Index(points[:], 1); side >= 0 {
				m.Winner = m.Players[side]
			}
		case lead > float64(rules.gamesLeft(m.Counted)), m.Counted == rules.Games+rules.Playoffs+SuddenDeaths:
			m.award()
		}
	}
}

// award gives the match to whoever leads, else to the higher seed.
func (m *Match) award() {
	m.Decided, m.Winner = true, m.Players[m.favourite]
	if m.Score[1-m.favourite] > m.Score[m.favourite] {
		m.Winner = m.Players[1-m.favourite]
	}
}
