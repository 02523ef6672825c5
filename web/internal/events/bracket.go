package events

import (
	"time"

	"github.com/herna-hall/herna/internal/events/knockout"
	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/kit"
)

// cupView is the head of a knockout's or an arena's page.
type cupView struct {
	Winners []string
	Bracket []bracketRound
	Third   []bracketRound // the match for third place, if there is one
}

type bracketRound struct {
	Number         int
	Stage          knockout.Stage
	Leads, Follows bool // to another round, and from one
	Matches        []bracketMatch
}

type bracketMatch struct {
	Lines [2]bracketLine
	Games []bracketGame
	Due   time.Time
}

type bracketLine struct {
	Nick, Score     string
	Seed            int
	Won, Mine, Open bool // the last: somebody may yet come here
}

type bracketGame struct {
	Number     int
	Mark, Code string
	Phase      knockout.Phase
}

func newCupView(t tourney.Tournament, reader int64) (v cupView) {
	for _, entry := range t.Entries {
		if entry.Place == 1 && t.Format.IsCup() && (t.Format == contests.Arena || t.Ending == "") {
			v.Winners = append(v.Winners, entry.Nick)
		}
	}
	bracket := t.Bracket()
	for i, matches := range bracket {
		round := bracketRound{Number: i + 1, Stage: matches[0].Stage, Leads: i+1 < len(bracket), Follows: i > 0}
		for _, m := range matches {
			if shown := bracketMatchOf(t, m, reader); m.Stage == knockout.ThirdPlace {
				v.Third = []bracketRound{{Stage: m.Stage, Matches: []bracketMatch{shown}}}
			} else {
				round.Matches = append(round.Matches, shown)
			}
		}
		v.Bracket = append(v.Bracket, round)
	}
	return v
}

func bracketMatchOf(t tourney.Tournament, m knockout.Match, reader int64) (shown bracketMatch) {
	for side, id := range m.Players {
		line := bracketLine{Open: m.Round > t.Round}
		if entry := t.Entry(id); entry != nil {
			line = bracketLine{Nick: entry.Nick, Seed: entry.Seed, Won: m.Winner == id, Mine: id == reader}
		}
		if m.Counted > 0 && m.Players[0] != 0 && m.Players[1] != 0 {
			line.Score = points(m.Score[side]).String()
		}
		shown.Lines[side] = line
	}
	for i, g := range m.Games {
		side := 0
		if g.Players[0] != m.Players[0] {
			side = 1
		}
		if g.Players[1] != 0 {
			shown.Games = append(shown.Games, bracketGame{i + 1, outcome(g.Outcome).mark(side), g.Code, t.MatchRules().PhaseOf(i + 1)})
		}
		if g.Outcome == pairing.Pending && g.Code == "" {
			shown.Due = t.Pairing(g.Round, g.Board).Due
		}
	}
	return shown
}

// bracketJSON has a list of matches for each round; it is nil but for a knockout that is drawn.
func bracketJSON(t tourney.Tournament) (rounds [][]wire.BracketMatch) {
	nicks := nicksOf(t)
	for _, round := range t.Bracket() {
		matches := make([]wire.BracketMatch, len(round))
		for i, m := range round {
			matches[i] = wire.BracketMatch{
				Match: m.Number, Stage: string(m.Stage), Players: [2]string{nicks[m.Players[0]], nicks[m.Players[1]]}, Score: m.Score, Winner: nicks[m.Winner],
			}
			for _, g := range m.Games {
				matches[i].Boards = append(matches[i].Boards, g.Board)
			}
		}
		rounds = append(rounds, matches)
	}
	return rounds
}

// pairingsCSV has a row for each game of a tournament.
func (f *feature) pairingsCSV(r *kit.Request) error {
	t, err := f.tournament(r)
	if err != nil {
		return err
	}
	nicks := nicksOf(t)
	rows := [][]any{{"round", "match", "board", "first", "second", "first_score", "second_score", "kind", "game"}}
	for _, p := range t.Pairings {
		result := pairing.Outcome(p.Outcome)
		row := []any{
			p.Round, nil, p.Board, nicks[p.Players[0]], nicks[p.Players[1]],
			scoreOf(result, result.Points()[0]), scoreOf(result, result.Points()[1]), kindOf(result, p.Game), p.Game,
		}
		if p.Match != 0 {
			row[1] = p.Match
		}
		rows = append(rows, row)
	}
	return f.sendCSV(r, t.Event, rows)
}
