package admin

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/studies"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// studySlice is spent in every two of them, so reports take at most half of one processor.
const studySlice = time.Second

var (
	errStudiesBusy = kit.Refuse(http.StatusTooManyRequests, "studies-busy")
	// reaches are how many days back a disqualification may go, beside all the way.
	reaches = []int{30, 90, 365}
)

// fairPlayView is the report on a player, and what a moderator may do about it.
type fairPlayView struct {
	standing
	Path               string
	Samples            []sampleView
	Done, Asked, Total int  // games' sides
	Outdated           bool // some of Samples
	MayDisqualify      bool
	Disqualified       *moderation.Disqualification
	Reaches            []int
}

type sampleView struct {
	studies.Sample
	Measures []measureView
}

type measureView struct{ fairplay.Measure }

// Rounded gives the player's percentage and the peers'.
func (m measureView) Rounded() [2]int {
	return [2]int{int(math.Round(m.Own.Percent)), int(math.Round(m.Peers.Percent))}
}

// Band gives the lowest and the highest rating of the peers.
func (s sampleView) Band() [2]int {
	return [2]int{s.Rating - studies.RatingBand, s.Rating + studies.RatingBand}
}

func mountFairPlay(s *kit.Site) {
	s.Every(2*studySlice, "fair-play reports", func(ctx context.Context) error { return fairplay.StudyFor(ctx, s.Store, studySlice) })
	s.Every(2*time.Second, "disqualifications", func(ctx context.Context) error { return fairplay.Settle(ctx, s.Store) })
	page := newPage[fairPlayView](s, "players", "fair_play")
	handle := func(pattern string, do func(*kit.Request, users.Account) error) {
		s.Handle(pattern, kit.Moderator, func(r *kit.Request) error {
			account, err := users.ByNick(r.Context(), s.Store, r.PathValue("nick"))
			if err != nil || !account.Deleted.IsZero() {
				return cmp.Or(err, kit.ErrNotFound)
			}
			return do(r, account)
		})
	}
	handle("GET /admin/players/{nick}/fair-play", func(r *kit.Request, account users.Account) error {
		view, err := describeFairPlay(s.Store, r, account)
		if err != nil {
			return err
		}
		return page.render(r, view)
	})
	handle("POST /admin/players/{nick}/fair-play", func(r *kit.Request, account users.Account) error {
		err := studies.Ask(r.Context(), s.Store, r.Account.ID, account.ID, games.Editions())
		if errors.Is(err, studies.ErrBusy) {
			return errStudiesBusy
		} else if err != nil {
			return err
		}
		return r.Redirect(fairPlayPath(account))
	})
	handle("POST /admin/players/{nick}/disqualify", func(r *kit.Request, account users.Account) error {
		var since time.Time
		if days, _ := strconv.Atoi(r.Line("days")); slices.Contains(reaches, days) {
			since = s.Store.Now().AddDate(0, 0, -days)
		} else if r.Line("days") != "all" {
			return kit.ErrBadRequest
		}
		if r.Line("sure") == "" || r.Line("reason") == "" {
			return kit.ErrBadRequest
		}
		return finish(r, moderation.Disqualify(r.Context(), s.Store, *r.Account, account.ID, since, r.Line("reason")), fairPlayPath(account))
	})
}

func fairPlayPath(account users.Account) string { return playerPath(account.Nick) + "/fair-play" }

func describeFairPlay(db *store.Store, r *kit.Request, account users.Account) (fairPlayView, error) {
	view := fairPlayView{
		standing: standingOf(account), Path: playerPath(account.Nick), Reaches: reaches,
		MayDisqualify: r.Account.Outranks(account) && account.Kind == users.Member,
	}
	if d, err := moderation.DisqualificationOf(r.Context(), db, account.ID); err == nil {
		view.Disqualified, view.MayDisqualify = &d, view.MayDisqualify && !d.Since.IsZero()
	} else if !errors.Is(err, store.ErrNotFound) {
		return view, err
	}
	samples, err := studies.Samples(r.Context(), db, account.ID, games.Editions())
	for _, sample := range samples {
		for _, study := range slices.Concat(sample.Own, sample.Peers) {
			if view.Total++; study.ID != 0 {
				view.Asked++
			}
			if study.Done {
				view.Done++
			}
		}
		view.Outdated = view.Outdated || sample.Outdated
		shown := sampleView{Sample: sample}
		for _, m := range fairplay.Compare(sample) {
			shown.Measures = append(shown.Measures, measureView{m})
		}
		if shown.Own = slices.DeleteFunc(shown.Own, func(s studies.Study) bool { return !s.Done }); len(shown.Own) > 0 {
			view.Samples = append(view.Samples, shown)
		}
	}
	return view, err
}
