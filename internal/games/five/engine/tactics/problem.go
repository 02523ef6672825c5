// Package tactics has positions with a forced win, by which the search is measured.
package tactics

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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
		var err error
		if p.Game, err = replay(variant, p.Moves); err != nil {
			return nil, fmt.Errorf("problem %s: %w", p.ID, err)
		}
		problems = append(problems, p)
	}
	return problems, nil
}

func replay(variant rules.Variant, moves []string) (*rules.Game, error) {
	if len(moves) == 0 {
		return nil, errors.New("it has no moves")
	}
	g, err := rules.New(variant, rules.NoOpening)
	for i := 0; i < len(moves) && err == nil; i++ {
		var action rules.Action
		if action, err = rules.ParseAction(moves[i], g.Size()); err == nil {
			err = g.Apply(action)
		}
	}
	return g, err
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
