package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// In pente a capture can answer any threat, so none of the other rules' short cuts holds.

// winsNext reports whether c would win pente with one stone: by a five, or by its fifth pair.
func (s *Searcher) winsNext(c board.Colour) bool {
	var points board.Set
	return s.board.Count(c, board.Five) > 0 || s.board.Pairs(c)+s.board.Captures(c, &points) >= board.PairsToWin
}

// answers appends every move that may stop the opponent's winning stone: a stone on its point, and any capture.
func (s *Searcher) answers(list []board.Point) []board.Point {
	b := s.board
	us, them := b.Turn(), b.Turn().Other()
	var points board.Set
	if b.Captures(us, &points); b.Count(them, board.Five) > 0 {
		points.Add(b.Find(them, board.Five))
	} else {
		b.Captures(them, &points)
	}
	return points.Append(list)
}

const mostPenteFours = 6

// penteFours is fours where each four must win against every answer.
func (s *Searcher) penteFours(ply int, after board.Point, played int) int {
	b, us := s.board, s.board.Turn()
	if played >= mostPenteFours || !b.HasFours(us) || s.winsNext(us.Other()) {
		return 0
	}
	var buffer [48]board.Point
	for _, p := range b.Fours(us, buffer[:0]) {
		if threat := b.Threat(us, p); threat < board.FourPlus || threat < board.FourThree && after != board.Pass && !board.Relate(p, after).InLine() {
			continue
		}
		if s.visit() {
			return 0
		}
		b.Play(p)
		score := s.unanswerable(ply+1, played+1)
		b.Undo()
		if score > 0 {
			return score
		}
	}
	return 0
}

// unanswerable gives the attacker's score if the four just played wins, and else zero.
func (s *Searcher) unanswerable(ply, played int) int {
	b, four := s.board, s.board.Last()
	if s.winsNext(b.Turn()) {
		return 0
	}
	var buffer [16]board.Point
	slowest := Win - ply - 2
	for _, p := range s.answers(buffer[:0]) {
		b.Play(p)
		if !s.winsNext(b.Turn()) {
			slowest = min(slowest, s.penteFours(ply+1, four, played))
		}
		b.Undo()
		if slowest == 0 {
			break
		}
	}
	return slowest
}
