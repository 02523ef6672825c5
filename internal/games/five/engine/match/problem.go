package match

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
	"github.com/herna-hall/herna/rules"
)

// Problem is a position that the side to move wins by force.
type Problem struct {
	ID    string   `json:"id"`
	Rule  string   `json:"rule"` // "renju", or "standard" for exactly five
	Moves []string `json:"moves"`
	Plies int      `json:"plies"`
	Wins  []string `json:"wins"`

	Game *rules.Game `json:"-"`
}

// ParseProblems reads one problem a line, in JSON.
func ParseProblems(text []byte) ([]Problem, error) {
	var problems []Problem
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var p Problem
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("problem %d: %w", len(problems)+1, err)
		}
		variant := rules.Variant(p.Rule)
		if p.Rule == "standard" {
			variant = rules.Gomoku
		}
		games, err := ParseOpenings(strings.Join(p.Moves, " "), variant)
		if err != nil {
			return nil, fmt.Errorf("problem %s: %w", p.ID, err)
		}
		if len(games) == 0 {
			return nil, fmt.Errorf("problem %s has no moves", p.ID)
		}
		p.Game = games[0]
		problems = append(problems, p)
	}
	return problems, nil
}

// Answer is the engine's move in a problem.
type Answer struct {
	Move           string
	Listed, Proven bool
}

// Solve searches a problem once, against every defence.
func (p Problem) Solve(ctx context.Context, s *search.Searcher, limits search.Limits) Answer {
	b := board.New(engine.RuleOf(p.Game.Variant()), p.Game.Size())
	for _, move := range p.Game.Moves() {
		b.Play(board.At(move.At.X, move.At.Y))
	}
	found, proven := s.Prove(ctx, b, limits)
	move := rules.Point{X: found.Move.X(), Y: found.Move.Y()}.String()
	return Answer{move, slices.Contains(p.Wins, move), proven}
}
