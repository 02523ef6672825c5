package events

import (
	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
)

// crossTable has a column for each round of a Swiss event, for each player of a round robin,
// or for each of a player's games in a knockout or an arena.
type crossTable struct {
	Columns []int
	Matrix  bool
	Rounds  int // the length of each row's Rounds
	Rows    []crossRow
}

type crossRow struct {
	contests.Entry
	Line      int // counted from 1; opponents are named by it, since places can be shared
	Standing  pairing.Standing
	Total     points
	TieBreaks []points
	Rounds    []cell
	Cells     []cell
}

// cell is one game from one player's side. It is zero for a round that they missed.
type cell struct {
	Mark     string
	Score    float64
	Outcome  pairing.Outcome
	Opponent string
	Line     int
	Opened   bool
	Game     string
	Self     bool
}

// Class names the cell's look.
func (c cell) Class() string {
	if c.Outcome == pairing.Pending {
		return "pending"
	}
	return [...]string{"lost", "drawn", "won"}[int(2*c.Score)]
}

func newCrossTable(t tourney.Tournament) crossTable {
	standings, nicks := t.Standings(), nicksOf(t)
	table := crossTable{Matrix: t.Format == contests.RoundRobin, Rounds: roundsOf(t), Rows: make([]crossRow, len(standings))}
	games := map[int64]int{}
	lines := make(map[int64]int, len(standings))
	for i, s := range standings {
		row := crossRow{Entry: *t.Entry(s.Player), Line: i + 1, Standing: s, Total: points(s.Points), Rounds: make([]cell, table.Rounds)}
		for _, value := range s.TieBreaks {
			row.TieBreaks = append(row.TieBreaks, points(value))
		}
		table.Rows[i], lines[s.Player] = row, row.Line
	}
	for _, p := range t.Pairings {
		for side, id := range p.Players {
			// A round may have been paired between the reading of the heading and of the pairings.
			if id == 0 || p.Round > t.Round {
				continue
			}
			opponent, result := p.Players[1-side], pairing.Outcome(p.Outcome)
			column := p.Round
			if games[id]++; t.Format.IsCup() {
				column = games[id]
			}
			table.Rows[lines[id]-1].Rounds[column-1] = cell{
				Mark: outcome(result).mark(side), Score: result.Points()[side], Outcome: result,
				Opponent: nicks[opponent], Line: lines[opponent], Opened: side == 0, Game: p.Game,
			}
		}
	}
	columns := table.Rounds
	if table.Matrix {
		columns = len(table.Rows)
	}
	for column := range columns {
		table.Columns = append(table.Columns, column+1)
	}
	for i := range table.Rows {
		table.Rows[i].layOut(table.Matrix, columns)
	}
	return table
}

// roundsOf counts the rounds so far; in a knockout or an arena, the most games that anybody has.
func roundsOf(t tourney.Tournament) (most int) {
	if !t.Format.IsCup() {
		return t.Round
	}
	games := map[int64]int{}
	for _, p := range t.Pairings {
		games[p.Players[0]]++
		games[p.Players[1]]++
		games[0] = 0 // a bye's opponent
		most = max(most, games[p.Players[0]], games[p.Players[1]])
	}
	return most
}

// layOut puts a round robin's games under their opponents, and the bye on the diagonal.
func (r *crossRow) layOut(matrix bool, columns int) {
	if r.Cells = r.Rounds; !matrix {
		return
	}
	r.Cells = make([]cell, columns)
	for _, c := range r.Rounds {
		if c.Line > 0 {
			r.Cells[c.Line-1] = c
		} else if c.Mark != "" {
			r.Cells[r.Line-1] = c
		}
	}
	r.Cells[r.Line-1].Self = true
}
