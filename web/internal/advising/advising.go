// Package advising gives the analysis boards an engine's best few moves. A board asks round after round, so
// the engine stops when nobody watches, and gives its processor back between any two.
package advising

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	lines     = 4
	lastRound = 15
)

// lengths are those of the first rounds; the later ones, as long as the last, only use engines that nobody else wants.
var lengths = []time.Duration{150 * time.Millisecond, 400 * time.Millisecond, time.Second}

// Subject is a position of a game that goes on.
type Subject struct {
	// Keys are those of the position, and of all that led to it.
	Keys []uint64
	Ask  func(context.Context, game.Inquiry) (game.Advice, error)
	// Follow plays a line from the position for as long as it is legal, and gives the key after each move.
	Follow func(line []string) []uint64
}

type answer struct {
	game.Advice
	// More says that another round may see further.
	More bool `json:"more"`
}

// Adviser answers for one board.
type Adviser struct {
	site   *kit.Site
	rounds *kit.Limiter // by address, with room for a school class
}

// New returns an adviser.
func New(s *kit.Site) *Adviser { return &Adviser{s, s.NewLimiter(300, 100*time.Millisecond)} }

// Answer runs the round that the query names, counted from 0, or else one of full length.
func (a *Adviser) Answer(r *kit.Request, subject Subject) error {
	round, err := strconv.Atoi(r.URL.Query().Get("round"))
	if err != nil || round < 0 {
		round = len(lengths) - 1
	}
	if err := a.site.RefuseIfPlaying(r); err != nil {
		return err
	}
	if err := a.rounds.Take(r.AddrKey()); err != nil {
		return err
	}
	if err := a.site.RefuseIfInPlay(r, subject.Keys...); err != nil {
		return err
	}
	ctx, done := r.Context(), func() {}
	if round >= len(lengths) {
		ctx, done = fair.WhenIdle(ctx)
	}
	defer done()
	advice, err := subject.Ask(ctx, game.Inquiry{Effort: game.Effort{Time: lengths[min(round, len(lengths)-1)]}, Every: true, Lines: lines})
	if err != nil {
		return kit.QueueError(err)
	}
	// A line that runs through a rated game's position would tell its best move.
	var told []uint64
	legal := advice.Candidates[:0]
	for _, candidate := range advice.Candidates {
		if keys := subject.Follow(candidate.Line); len(keys) > 0 {
			candidate.Line = candidate.Line[:len(keys)]
			told, legal = append(told, keys...), append(legal, candidate)
		}
	}
	if err := a.site.RefuseIfInPlay(r, told...); err != nil {
		return err
	}
	advice.Candidates = legal
	deepens := round < len(lengths)-1 || advice.Depth > 0 && round < lastRound
	return r.JSON(http.StatusOK, answer{advice, deepens && !advice.Proven})
}
