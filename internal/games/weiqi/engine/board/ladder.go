package board

import "math/bits"

// Ladders reads ladders, on boards of its own.
type Ladders struct {
	forks [6]Board
	steps int
}

// mostSteps is enough for a ladder across the board and back.
const mostSteps = 80

// Caught tells whether a chain in atari is captured although it runs.
func (l *Ladders) Caught(b *Board, prey Point) bool {
	l.forks[0], l.steps = *b, mostSteps
	return l.chase(0, prey)
}

// Catches tells whether an atari, on one of a chain's two liberties, captures it.
func (l *Ladders) Catches(b *Board, prey, atari Point) bool {
	if !b.worthChasing(prey, atari) {
		return false
	}
	l.forks[0], l.steps = *b, mostSteps
	l.forks[0].Put(atari, b.colours[prey].Other())
	return l.chase(0, prey)
}

func (b *Board) worthChasing(prey, atari Point) bool {
	exit := Point(b.liberties[b.heads[prey]].sum()) - atari
	room := bits.OnesCount16(b.codes[exit].Holding(Empty) & Sides)
	if gap := max(exit, atari) - min(exit, atari); gap == 1 || gap == stride {
		room--
	}
	return room < 3 && b.LibertiesAfter(atari, b.colours[prey].Other()) > 1
}

func (l *Ladders) chase(fork int, prey Point) bool {
	b := &l.forks[fork]
	runner := b.colours[prey]
	for ; l.steps > 0 && b.Liberties(prey) == 1; l.steps-- {
		var room [1]Point
		if len(b.WeakFoes(room[:0], prey, 1)) > 0 {
			return false
		}
		exit := b.LastLiberty(prey)
		if b.LibertiesAfter(exit, runner) < 2 {
			return true
		}
		if b.Put(exit, runner); b.Liberties(prey) != 2 {
			return b.Liberties(prey) < 2
		}
		atari, other := b.BothLiberties(prey)
		switch first, second := b.worthChasing(prey, atari), b.worthChasing(prey, other); {
		case !first && !second:
			return false
		case !first:
			atari = other
		case second && fork+1 < len(l.forks):
			l.forks[fork+1] = *b
			if l.forks[fork+1].Put(other, runner.Other()); l.chase(fork+1, prey) {
				return true
			}
		}
		b.Put(atari, runner.Other())
	}
	return false
}
