package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// Line gives a move and the play that the table expects after it, at most so many moves in all.
// It may stop short of what was searched, and leaves b as it was.
func (s *Searcher) Line(b *board.Board, move board.Point, most int) (line []board.Point) {
	s.board = b
	for move != board.Pass && len(line) < most && b.IsEmpty(move.X(), move.Y()) && !b.Forbidden(move) {
		if line = append(line, move); s.winsAtOnce(move) {
			break
		}
		b.Play(move)
		defer b.Undo()
		move = s.expected()
	}
	return line
}

// expected knows that fives and their blocks are played without a word to the table.
func (s *Searcher) expected() board.Point {
	b, us := s.board, s.board.Turn()
	if b.Count(us, board.Five) > 0 {
		return b.Find(us, board.Five)
	}
	known, _ := s.table.probe(b.Hash(), 0)
	if known.move == board.Pass && b.Count(us.Other(), board.Five) > 0 {
		return b.Find(us.Other(), board.Five)
	}
	return known.move
}
