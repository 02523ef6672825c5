package computer

import (
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
)

const (
	mostUnderWay = 128
	reviewSlice  = 300 * time.Millisecond
)

var errUnfinished = kit.Refuse(http.StatusConflict, "game-running")

// reviews are those under way; a whole one moves to the store. Work on one is done only
// inside the requests that ask for it, so an abandoned review costs nothing more.
type reviews struct {
	sync.Mutex
	recent []*study // least recently asked for first
}

type study struct {
	code, result string // an arbiter may correct the result
	game.Reviewer
}

// open finds a game's review, or has it begun.
func (rs *reviews) open(g *played.Game, begin func() (game.Reviewer, error)) (*study, error) {
	rs.Lock()
	defer rs.Unlock()
	if i := slices.IndexFunc(rs.recent, func(s *study) bool { return s.code == g.Code && s.result == g.Result }); i >= 0 {
		found := rs.recent[i]
		rs.recent = append(slices.Delete(rs.recent, i, i+1), found)
		return found, nil
	}
	reviewer, err := begin()
	if err != nil {
		return nil, err
	}
	begun := &study{g.Code, g.Result, reviewer}
	if rs.recent = append(rs.recent, begun); len(rs.recent) > mostUnderWay {
		rs.recent = slices.Delete(rs.recent, 0, 1)
	}
	return begun, nil
}

func (rs *reviews) close(done *study) {
	rs.Lock()
	defer rs.Unlock()
	rs.recent = slices.DeleteFunc(rs.recent, func(s *study) bool { return s == done })
}

// review gives the review that this engine has stored for a game, or works on it for a moment and says how far it has got.
// The page asks again until it is done.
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
	module, err := games.Find(stored.Game)
	if err != nil || module.Review == nil {
		return kit.ErrNotFound
	}
	play, err := games.Replay(stored.Spec, stored.Actions...)
	if err != nil {
		return err
	}
	if err := f.RefuseIfInPlay(r, fairplay.KeysOf(play)...); err != nil { // a friendly game can be a copy of a rated one
		return err
	}
	var progress game.Progress
	switch review, err := played.FindReview(r.Context(), f.Store, stored.Code, module.Edition()); {
	case err == nil:
		progress = game.Progress{Done: len(review.Chances), Total: len(review.Chances), Review: review}
	case !errors.Is(err, store.ErrNotFound):
		return err
	default:
		if progress, err = f.study(r, &stored, module, play); err != nil {
			return err
		}
	}
	return r.JSON(http.StatusOK, progress)
}

func (f *feature) study(r *kit.Request, stored *played.Game, module *game.Module, play *game.Play) (progress game.Progress, err error) {
	s, err := f.reviews.open(stored, func() (game.Reviewer, error) {
		if err := f.newReviews.Take(r.AddrKey()); err != nil {
			return nil, err
		}
		return module.Review(play.Position, stored.Result), nil
	})
	if err != nil {
		return progress, err
	}
	if progress, err = s.Study(r.Context(), reviewSlice); err != nil {
		return progress, kit.QueueError(err)
	}
	if progress.Review == nil {
		return progress, nil
	}
	kept, err := played.KeepReview(r.Context(), f.Store, s.code, s.result, module.Edition(), progress.Review)
	if err != nil { // a full disk need not cost the reader what is done
		f.Log.Warn().Err(err).Str("game", s.code).Msg("a review was not stored; that is tried again when it is next asked for")
		return progress, nil
	}
	f.reviews.close(s)
	progress.Review = kept
	return progress, nil
}
