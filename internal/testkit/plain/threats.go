package plain

import (
	"slices"

	"github.com/herna-hall/herna/rules"
)

// wins proves a win for the mover by fours and so many other moves. A block of the defender's idle four is free.
func (f *Five) wins(threats int, free bool) bool {
	us := f.game.Prompt().Colour
	q := question{f.placed, us, threats}
	if won, known := f.known[q]; known && (won || !free) {
		return won
	}
	moves, forced := f.attacks(us, threats)
	for _, move := range moves {
		if f.nodes >= f.limit {
			return false
		}
		undo, won := f.play(move), false
		switch {
		case f.game.Outcome().Over:
			won = f.game.Outcome().Winner == us
		case f.making(nil, us, 5) != nil || free:
			won = f.loses(threats)
		case threats > 0 && (forced || f.openFour(us) != nil):
			won = f.loses(threats - 1)
		}
		if undo(); won {
			f.known[q], f.lately[us][move] = true, f.nodes
			return true
		}
	}
	if f.nodes < f.limit {
		f.known[q] = false
	}
	return false
}

// attacks lists the moves to try, and tells whether the opponent's threat forces them.
func (f *Five) attacks(us rules.Colour, threats int) (moves []int, forced bool) {
	for _, c := range [2]rules.Colour{us, us.Other()} {
		if fives := f.making(nil, c, 5); fives != nil {
			return fives[:1], true
		}
	}
	if four := f.openFour(us); four != nil {
		return four[:1], false
	}
	moves = f.making(nil, us, 4)
	if threats > 0 {
		stops := f.openFour(us.Other())
		if forced = stops != nil; forced {
			moves = append(moves, stops...)
		} else {
			moves = f.making(moves, us, 3)
		}
	}
	f.byLately(moves, us)
	return moves, forced
}

// openFour gives a legal move after which c could make five in two ways, and then those ways.
func (f *Five) openFour(c rules.Colour) []int {
	var buffer [32]int
	for _, move := range f.making(buffer[:0], c, 4) {
		f.set(move, c)
		var ends [8]int
		fives := f.making(ends[:0], c, 5)
		f.set(move, rules.None)
		if len(fives) > 1 && (c == rules.White || f.game.FoulAt(pointOf(move)) == "") {
			return append([]int{move}, fives...)
		}
	}
	return nil
}

// loses proves that every legal move of the mover loses.
func (f *Five) loses(threats int) bool {
	us := f.game.Prompt().Colour
	if f.making(nil, us, 5) != nil {
		return false
	}
	if fives := f.making(nil, us.Other(), 5); fives != nil {
		return f.fails(fives[0], threats, false)
	}
	fours, stops, moves := f.making(nil, us, 4), f.openFour(us.Other()), f.legal()
	switch {
	case stops != nil:
		moves = slices.DeleteFunc(moves, func(move int) bool {
			return !slices.Contains(stops, move) && !slices.Contains(fours, move) && !f.makesFoul(move, stops[0])
		})
	case f.fails(moves[0], threats, slices.Contains(fours, moves[0])):
		moves = moves[1:]
	default:
		return false
	}
	f.byLately(moves, us.Other())
	for _, move := range moves {
		if !f.fails(move, threats, slices.Contains(fours, move)) {
			return false
		}
	}
	return true
}

// makesFoul tells whether a white stone, by turning a false three into a true one, forbids a point to Black.
func (f *Five) makesFoul(move, point int) bool {
	if f.game.Variant() != rules.Renju || f.game.Prompt().Colour != rules.White || move == pass {
		return false
	}
	if err := f.game.Apply(actionOf(move)); err != nil {
		panic(err)
	}
	defer f.game.Undo()
	return f.game.FoulAt(pointOf(point)) != ""
}

func (f *Five) fails(move, threats int, four bool) bool {
	us := f.game.Prompt().Colour
	defer f.play(move)()
	if outcome := f.game.Outcome(); outcome.Over {
		return outcome.Winner == us.Other()
	}
	for t := range threats + 1 {
		if f.wins(t, four) {
			return true
		}
	}
	return false
}
