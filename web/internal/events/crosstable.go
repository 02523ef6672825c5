package events

import (
	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/store/contests"
)

// crossTable has a column for each round of a Swiss event, or for each player of a round robin.
type crossTable struct {
	Columns []int
	Matrix  bool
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
	table := crossTable{Matrix: t.Format == contests.RoundRobin, Rows: make([]crossRow, len(standings))}
	lines := make(map[int64]int, len(standings))
	for i, s := range standings {
		row := crossRow{Entry: *t.Entry(s.Player), Line: i + 1, Standing: s, Total: points(s.Points), Rounds: make([]cell, t.Round)}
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
			table.Rows[lines[id]-1].Rounds[p.Round-1] = cell{
				Mark: outcome(result).mark(side), Score: result.Points()[side], Outcome: result,
				Opponent: nicks[opponent], Line: lines[opponent], Opened: side == 0, Game: p.Game,
			}
		}
	}
	columns := t.Round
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
