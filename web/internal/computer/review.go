package computer

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/gamelog"
	"github.com/herna-hall/herna/rules"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	// A game gets about reviewNodes in all, so that a long one costs no more than a short one.
	reviewNodes       = 6_000_000
	mostPositionNodes = 150_000
	keptReviews       = 128
	reviewSlice       = 300 * time.Millisecond
)

var errUnfinished = kit.Refuse(http.StatusConflict, "game-running")

// reviews keeps the latest reviews, whole or not. Work on one is done only
// inside the requests that ask for it, so an abandoned review costs nothing more.
type reviews struct {
	sync.Mutex
	recent []*study // least recently asked for first
}

type study struct {
	code, result string // an arbiter may correct the result
	*engine.Reviewer
}

// open finds a game's review, or begins one if admit allows.
func (rs *reviews) open(game *store.Game, admit func() error) (*study, error) {
	rs.Lock()
	defer rs.Unlock()
	if i := slices.IndexFunc(rs.recent, func(s *study) bool { return s.code == game.Code && s.result == game.Result }); i >= 0 {
		found := rs.recent[i]
		rs.recent = append(slices.Delete(rs.recent, i, i+1), found)
		return found, nil
	}
	if err := admit(); err != nil {
		return nil, err
	}
	g, _, err := gamelog.Replay(game)
	if err != nil {
		return nil, err
	}
	winner := map[string]rules.Colour{"black": rules.Black, "white": rules.White}[game.Result]
	nodes := min(mostPositionNodes, reviewNodes/(len(g.Moves())+1))
	begun := &study{code: game.Code, result: game.Result, Reviewer: engine.NewReviewer(g, winner, nodes)}
	if rs.recent = append(rs.recent, begun); len(rs.recent) > keptReviews {
		rs.recent = slices.Delete(rs.recent, 0, 1)
	}
	return begun, nil
}

type reviewProgress struct {
	Done   int            `json:"done"`
	Total  int            `json:"total"`
	Review *engine.Review `json:"review,omitempty"`
}

// review works on a game for a moment and says how far it has got. The page asks again until it is done.
func (f *feature) review(r *kit.Request) error {
	if err := f.refuseIfPlaying(r); err != nil {
		return err
	}
	game, err := f.Store.Game(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	if game.Ended.IsZero() {
		return errUnfinished
	}
	s, err := f.reviews.open(&game, func() error { return f.newReviews.Take(r.AddrKey()) })
	if err != nil {
		return err
	}
	if err := s.Study(r.Context(), f.pool, reviewSlice); err != nil {
		return kit.QueueError(err)
	}
	var progress reviewProgress
	if progress.Done, progress.Total = s.Progress(); progress.Done == progress.Total {
		progress.Review = &s.Review
	}
	return r.JSON(http.StatusOK, progress)
}
