package advising

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

var gomoku = game.Spec{Game: "gomoku", Opening: "none"}

func keysOf(t *testing.T, moves []string) []uint64 {
	play, err := games.BeginRecord(gomoku)
	sitetest.Check(t, err)
	_, _ = play.Follow(moves...) // those before a refusal stand
	return fairplay.KeysOf(play)
}

// mountEngine serves an engine that answers with the query's line, and tells its time as its depth.
func mountEngine(t *testing.T) func(*kit.Site) {
	return func(s *kit.Site) {
		adviser := New(s)
		s.Handle("POST /api/advice", kit.Public, func(r *kit.Request) error {
			moves := strings.Fields(r.URL.Query().Get("moves"))
			return adviser.Answer(r, Subject{
				Keys: keysOf(t, moves),
				Ask: func(_ context.Context, inquiry game.Inquiry) (game.Advice, error) {
					line := strings.Fields(r.URL.Query().Get("line"))
					return game.Advice{Depth: int(inquiry.Time / time.Millisecond), Candidates: []game.Candidate{{Line: line}}}, nil
				},
				Follow: func(line []string) []uint64 { return keysOf(t, append(moves, line...))[len(moves):] },
			})
		})
	}
}

func TestRoundsGrowAndEnd(t *testing.T) {
	visitor := sitetest.New(t, mountEngine(t)).Visitor()
	for round, want := range map[string]string{
		"0": `"depth":150,"more":true`, "2": `"depth":1000,"more":true`, "15": `"depth":1000,"more":false`, "-1": `"depth":1000,"more":true`,
	} {
		visitor.Call(http.MethodPost, "/api/advice?line=h8+h9+h8&round="+round, "").Want(http.StatusOK, want, `"line":["h8","h9"]`)
	}
}

func TestALateRoundGivesWayToOthers(t *testing.T) {
	engines := fair.NewQueue(fair.Limits{Places: 1, Waiting: 1})
	think := func(ctx context.Context, _ game.Inquiry) (game.Advice, error) {
		leave, err := engines.Enter(ctx)
		if err != nil {
			return game.Advice{}, err
		}
		defer leave()
		go func() { _, _ = engines.Enter(t.Context()) }() // the computer's move
		<-ctx.Done()
		return game.Advice{At: context.Cause(ctx).Error()}, nil
	}
	visitor := sitetest.New(t, func(s *kit.Site) {
		s.Handle("POST /api/advice", kit.Public, func(r *kit.Request) error { return New(s).Answer(r, Subject{Ask: think}) })
	}).Visitor()
	visitor.Call(http.MethodPost, "/api/advice?round=3", "").Want(http.StatusOK, fair.ErrWanted.Error())
}

func TestNoLineTellsOfARatedGame(t *testing.T) {
	h := sitetest.New(t, mountEngine(t))
	ann := h.Member("ann")
	rated := storetest.Won("rated", ann.Account, h.Member("bob").Account)
	rated.Room, rated.Rated, rated.Ended, rated.End, rated.Result = "main", true, time.Time{}, "", ""
	storetest.SetLog(&rated, gomoku, "h8 a1 i8 a15 j8 o1 k8")
	batch := leases.Batch{Started: []played.Game{rated}}
	for _, line := range rated.Actions {
		batch.Actions = append(batch.Actions, leases.LoggedAction{Game: rated.Code, Line: line})
	}
	lease, err := leases.Acquire(t.Context(), h.Store, leases.Request{Room: "main", JID: "referee", TTL: time.Hour})
	sitetest.Check(t, err)
	_, err = lease.Commit(t.Context(), &batch)
	sitetest.Check(t, err)

	const before = "/api/advice?moves=h8+a1+i8+a15+j8+o1"
	h.Visitor().Call(http.MethodPost, before+"&line=j9+g8", "").Want(http.StatusOK)
	h.Visitor().Call(http.MethodPost, before+"&line=k8+g8", "").Want(http.StatusForbidden, "position-in-play")
	h.Visitor().Call(http.MethodPost, before+"+k8&line=g8", "").Want(http.StatusForbidden, "position-in-play")
	ann.Call(http.MethodPost, "/api/advice?line=h8", "").Want(http.StatusForbidden, "playing-rated")
}
