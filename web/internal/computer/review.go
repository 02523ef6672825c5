package computer

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	keptReviews = 128
	reviewSlice = 300 * time.Millisecond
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
	keys         []uint64
	game.Reviewer
}

// open finds a game's review, or begins one if admit allows.
func (rs *reviews) open(g *played.Game, admit func() error) (*study, error) {
	rs.Lock()
	defer rs.Unlock()
	if i := slices.IndexFunc(rs.recent, func(s *study) bool { return s.code == g.Code && s.result == g.Result }); i >= 0 {
		found := rs.recent[i]
		rs.recent = append(slices.Delete(rs.recent, i, i+1), found)
		return found, nil
	}
	module, err := games.Find(g.Game)
	if err != nil || module.Review == nil {
		return nil, kit.ErrNotFound
	}
	if err := admit(); err != nil {
		return nil, err
	}
	play, err := games.Replay(g.Spec, g.Actions...)
	if err != nil {
		return nil, err
	}
	begun := &study{code: g.Code, result: g.Result, keys: fairplay.KeysOf(play), Reviewer: module.Review(play.Position, g.Result)}
	if rs.recent = append(rs.recent, begun); len(rs.recent) > keptReviews {
		rs.recent = slices.Delete(rs.recent, 0, 1)
	}
	return begun, nil
}

// review works on a game for a moment and says how far it has got. The page asks again until it is done.
func (f *feature) review(r *kit.Request) error {
	if err := f.RefuseIfPlaying(r); err != nil {
		return err
	}
	stored, err := played.Find(r.Context(), f.Store, r.PathValue("code"))
	if err != nil {
		return err
	}
	if stored.Ended.IsZero() {
		return errUnfinished
	}
	s, err := f.reviews.open(&stored, func() error { return f.newReviews.Take(r.AddrKey()) })
	if err != nil {
		return err
	}
	if err := f.RefuseIfInPlay(r, s.keys...); err != nil { // a friendly game can be a copy of a rated one
		return err
	}
	progress, err := s.Study(r.Context(), reviewSlice)
	if err != nil {
		return kit.QueueError(err)
	}
	return r.JSON(http.StatusOK, progress)
}
