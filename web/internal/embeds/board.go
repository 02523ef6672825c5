package embeds

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// Seconds between a board's updates.
const (
	livePace = 2
	slowPace = 15
)

type boardView struct {
	Head     Head
	Game     *played.Game // nil while an event has none
	Players  [2]player
	Running  bool
	Withheld bool // only its table can tell who may watch
	Position game.Diagram
	Score    string // of a game that ended by a count
}

type player struct {
	Nick   string
	Colour string // empty until the opening has settled it
}

// Verdict is the key of the message on the result.
func (v boardView) Verdict() string { return "result." + cmp.Or(v.Game.Result, "none") }

// Winner names the winner of a game that ended before the colours were chosen.
func (v boardView) Winner() string {
	if g := v.Game; g.NoColours && g.Result != "" && g.Result != "draw" {
		if g.Result == "black" {
			return g.Nicks[g.Black&1]
		}
		return g.Nicks[1-g.Black&1]
	}
	return ""
}

// Mount adds the boards' routes.
func Mount(s *kit.Site) {
	page, recent := NewPage[boardView](s, templates, "templates/board.html"), &recentBoards{}
	s.Handle("GET /embed/games/{code}", kit.Public, page.Handler(recent.of(func(ctx context.Context, r *kit.Request) (boardView, error) {
		return boardOf(ctx, s.Store, r.PathValue("code"))
	})))
	s.Handle("GET /embed/events/{id}/board", kit.Public, page.Handler(recent.of(func(ctx context.Context, r *kit.Request) (boardView, error) {
		id, err := r.PathID("id")
		if err != nil {
			return boardView{}, err
		}
		return topBoardOf(ctx, s.Store, id)
	})))
}

// Allowed tells whether a game may be embedded: a pupil's and a private event's may not.
func Allowed(ctx context.Context, s *store.Store, g played.Game) (bool, error) {
	people, err := users.People(ctx, s, g.Players[:])
	if err != nil || people[g.Players[0]].Pupil() || people[g.Players[1]].Pupil() {
		return false, err
	}
	if g.Event == 0 {
		return true, nil
	}
	event, err := contests.Find(ctx, s, g.Event)
	if errors.Is(err, store.ErrNotFound) {
		return true, nil
	}
	return err == nil && !event.Private(), err
}

func boardOf(ctx context.Context, s *store.Store, code string) (boardView, error) {
	g, err := played.Find(ctx, s, code)
	if err != nil {
		return boardView{}, err
	}
	if allowed, err := Allowed(ctx, s, g); !allowed {
		return boardView{}, cmp.Or(err, store.ErrNotFound)
	}
	v := boardView{
		Head: Head{Title: g.Nicks[0] + " – " + g.Nicks[1], URL: "/games/" + g.Code},
		Game: &g, Running: g.Ended.IsZero(), Players: [2]player{{Nick: g.Nicks[0]}, {Nick: g.Nicks[1]}},
	}
	if v.Running {
		v.Head.Every, v.Withheld = livePace, g.Private || !g.Rated && g.Event == 0
		if v.Withheld || g.ByDays() {
			v.Head.Every = slowPace
		}
	}
	if v.Withheld {
		return v, nil
	}
	play, err := games.Replay(g.Spec)
	if err != nil {
		return v, err
	}
	play.Salvage(g.Actions)
	if black, settled := play.Colours(); settled {
		v.Players[black].Colour, v.Players[1-black].Colour = "black", "white"
	}
	if g.End == game.Count {
		v.Score = play.View().Scored()
	}
	v.Position = play.Diagram(false)
	return v, nil
}

// topBoardOf follows a tournament from game to game.
func topBoardOf(ctx context.Context, s *store.Store, id int64) (v boardView, err error) {
	t, err := contests.FindTournament(ctx, s, id)
	if err != nil || t.Private() {
		return v, cmp.Or(err, store.ErrNotFound)
	}
	if code := topGame(t); code != "" {
		// A pairing may have its code before its game is stored.
		if v, err = boardOf(ctx, s, code); err != nil && !errors.Is(err, store.ErrNotFound) {
			return v, err
		}
	}
	v.Head = Head{Title: t.Name, URL: t.Path()}
	if t.InRoom() {
		v.Head.Every = livePace
	} else if !t.Status.Over() {
		v.Head.Every = slowPace
	}
	return v, nil
}

// topGame is the first that is running. With none it is the latest round's first or, where
// a round's games follow one another, its last.
func topGame(t *contests.Tournament) string {
	begun := slices.DeleteFunc(slices.Clone(t.Pairings), func(p contests.Pairing) bool { return p.Game == "" })
	if len(begun) == 0 {
		return ""
	}
	if running := slices.IndexFunc(begun, func(p contests.Pairing) bool { return p.Outcome == "" }); running >= 0 {
		return begun[running].Game
	}
	last := begun[len(begun)-1]
	if t.Format.IsCup() {
		return last.Game
	}
	return begun[slices.IndexFunc(begun, func(p contests.Pairing) bool { return p.Round == last.Round })].Game
}
