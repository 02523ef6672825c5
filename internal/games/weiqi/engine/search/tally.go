package search

import "github.com/herna-hall/herna/internal/games/weiqi/engine/board"

// Tally sums up playouts, from Black's side.
type Tally struct {
	Playouts   int
	wins, lead float64
	owners     [board.Points]int32
}

// WinRate is Black's.
func (t *Tally) WinRate() float64 { return t.wins / float64(t.Playouts) }

// Lead is Black's mean lead after komi.
func (t *Tally) Lead() float64 { return t.lead / float64(t.Playouts) }

// Owner is from 1, for a point that always ends as Black's, to -1.
func (t *Tally) Owner(p board.Point) float32 { return float32(t.owners[p]) / float32(t.Playouts) }

// count adds a board that has been played out, and gives Black's lead.
func (t *Tally) count(b *board.Board, komi float32) float32 {
	var area int32
	for p := range b.All {
		owner := signs[b.Owner(p)&3]
		t.owners[p] += owner
		area += owner
	}
	lead := float32(area) - komi
	t.Playouts, t.lead, t.wins = t.Playouts+1, t.lead+float64(lead), t.wins+float64(won(lead))
	return lead
}

func (t *Tally) add(other *Tally) {
	t.Playouts, t.wins, t.lead = t.Playouts+other.Playouts, t.wins+other.wins, t.lead+other.lead
	for p, owner := range &other.owners {
		t.owners[p] += owner
	}
}

var signs = [4]int32{board.Black: 1, board.White: -1}

func won(lead float32) float32 { return 0.5 + max(-0.5, min(0.5, lead)) }

// Survey plays a position out without a tree.
func (s *Searcher) Survey(b *board.Board, komi float32, limits Limits) *Tally {
	tally := new(Tally)
	for limits.allow(tally.Playouts) {
		s.scratch = *b
		s.moves = s.player.Finish(&s.scratch, s.moves[:0])
		tally.count(&s.scratch, komi)
	}
	return tally
}

// SurveyBoth is Survey with each side starting in turn, and no last move to answer.
func (s *Searcher) SurveyBoth(b *board.Board, komi float32, limits Limits) *Tally {
	tally := new(Tally)
	for limits.allow(tally.Playouts) {
		s.scratch = *b
		for range 2 + tally.Playouts%2 {
			s.scratch.Play(board.Pass)
		}
		s.moves = s.player.Finish(&s.scratch, s.moves[:0])
		tally.count(&s.scratch, komi)
	}
	return tally
}
