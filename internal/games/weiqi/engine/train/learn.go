package main

import (
	"math"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/policy"
)

// learner raises the likelihood of the moves that were played, in one pass of AdaGrad.
type learner struct {
	weights *policy.Weights
	squares [policy.Slots]float32
	random  *rand.Rand
	reader  *policy.Reader
	replies policy.Replies
	choices []choice
	slots   []policy.Slot
}

// choice is one way to move.
type choice struct {
	slots []policy.Slot
	odds  float64
	// played is the chance that this choice gives the move of the game.
	played float64
}

func newLearner(random *rand.Rand) *learner {
	weights := new(policy.Weights)
	return &learner{weights: weights, random: random, reader: policy.NewReader(weights)}
}

// collect admits the patterns of playouts, and those of the tree that were played often enough.
func (l *learner) collect(games []record, often uint8) {
	for code := range policy.Codes {
		l.weights.Admit(policy.FarKey(code, board.Black))
		for step := range board.Steps {
			if code.At(step) == board.White {
				l.weights.Admit(policy.NearKey(code, board.Black, step))
			}
		}
	}
	counts := make([]uint8, 1<<26)
	for _, g := range games {
		for b, move := range g.positions {
			l.reader.Look(b)
			l.reader.Shapes(move, func(key policy.Key) bool {
				count := &counts[key>>6]
				if *count = min(*count, often-1) + 1; *count == often && l.weights.Patterns < policy.MostPatterns {
					l.weights.Admit(key)
				}
				return *count > 1
			})
		}
	}
}

func (l *learner) learn(games []record) {
	for _, g := range games {
		for b, move := range g.positions {
			l.learnPrior(b, move)
			if b.Last != board.Pass {
				l.learnReply(b, move)
			}
		}
	}
}

// offer adds a choice, which stands for so many like it.
func (l *learner) offer(played, standsFor float64, slots ...policy.Slot) {
	var sum float32
	for _, s := range slots {
		sum += *l.weights.At(s)
	}
	l.slots = append(l.slots, slots...)
	l.choices = append(l.choices, choice{l.slots[len(l.slots)-len(slots):], standsFor * math.Exp(float64(sum)), played})
}

// step follows the gradient for the choices offered, and forgets them.
func (l *learner) step() {
	const rate, damping, negligible = 0.15, 0.5, 0.0005
	var all, right float64
	for _, c := range l.choices {
		all, right = all+c.odds, right+c.odds*c.played
	}
	for _, c := range l.choices {
		if slope := float32(c.odds*c.played/right - c.odds/all); right > 0 && max(slope, -slope) > negligible {
			for _, s := range c.slots {
				l.squares[s] += slope * slope
				*l.weights.At(s) += rate * slope / float32(math.Sqrt(float64(l.squares[s]+damping)))
			}
		}
	}
	l.choices, l.slots = l.choices[:0], l.slots[:0]
}

func same(p, move board.Point) float64 {
	if p == move {
		return 1
	}
	return 0
}

// learnPrior compares a move with all those near the last one, and with a sample of the rest.
func (l *learner) learnPrior(b *board.Board, move board.Point) {
	l.reader.Read(b)
	for _, p := range b.Empties() {
		oneIn := 1 + len(b.Empties())/32
		if policy.Distance(p, b.Last) <= 5 {
			oneIn = 1
		}
		if (p == move || l.random.IntN(oneIn) == 0) && l.reader.Considers(p) {
			l.offer(same(p, move), float64(oneIn), l.reader.Features(p)...)
		}
	}
	l.step()
}

// learnReply fits both draws of a playout: among the replies, and among the points elsewhere.
func (l *learner) learnReply(b *board.Board, move board.Point) {
	empties := b.Empties()
	l.offer(1/float64(len(empties)), 1, policy.Elsewhere)
	for step := range board.Steps {
		if p := b.Last.Step(step); b.At(p) == board.Empty && b.Legal(p) && b.LibertiesAfter(p, b.Turn) > 1 {
			s, _ := l.weights.Find(policy.NearKey(b.Code(p), b.Turn, step^1))
			l.offer(same(p, move), 1, s)
		}
	}
	for _, reply := range l.replies.To(b) {
		l.offer(same(reply.Move, move), 1, reply.Slot)
	}
	l.step()
	if policy.Distance(move, b.Last) <= 3 {
		return
	}
	for i, p := 0, move; i < 8; i, p = i+1, empties[l.random.IntN(len(empties))] {
		s, _ := l.weights.Find(policy.FarKey(b.Code(p), b.Turn))
		l.offer(same(p, move), 1, s)
	}
	l.step()
}

func (l *learner) accuracy(games []record) float64 {
	var right, all float64
	for _, g := range games {
		for b, move := range g.positions {
			if priors := l.reader.Priors(b); len(priors) > 0 {
				right += same(priors[0].Move, move)
			}
			all++
		}
	}
	return right / all
}
