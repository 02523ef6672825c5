package fairplay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/studies"
	"github.com/herna-hall/herna/store/users"
)

// Past the opening, Black plays c1, d1, e1 and f2.
const edgeGame = "h8 a15 j10 c15 l12 e15 c1 g15 d1 i15 e1 k15 f2"

// rowOne is an engine that plays the first free point from c1 to f1. Its beginner is sure of d1 alone.
type rowOne struct{ asked *int }

func (e rowOne) Decide(context.Context, game.Position, game.Effort) string { return "" }

func (e rowOne) Suggest(_ context.Context, p game.Position, effort game.Effort) (string, error) {
	*e.asked++
	free := slices.DeleteFunc([]string{"c1", "d1", "e1", "f1"}, func(at string) bool {
		_, err := p.Clone().Apply(game.Opener, at)
		return err != nil
	})
	if effort.Level > 0 && free[0] != "d1" {
		return fmt.Sprint("o", *e.asked), nil
	}
	return free[0], nil
}

func TestOnlyUnforcedMovesPastTheOpeningAreJudged(t *testing.T) {
	var g played.Game
	storetest.SetLog(&g, gomoku, edgeGame)
	g.Actions[0].Hidden, g.Actions[7].Hidden, g.Actions[8].Hidden = true, true, true
	play, err := games.Replay(gomoku, g.Actions...)
	testenv.Check(t, err)
	module := &game.Module{Engine: rowOne{new(int)}, Lengths: game.Lengths{Opening: 6}}
	var study studies.Study
	slicesTaken := 0
	for ; !study.Done; slicesTaken++ {
		testenv.Check(t, advance(t.Context(), module, play, game.Opener, &study, time.Time{}))
	}
	same(t, "slices of one move each, and the last", slicesTaken, 5)
	// The moves took 7, 9, 11 and 13 seconds.
	same(t, "the figures", study.Figures, studies.Figures{Unforced: 3, Agreed: 2, Moves: 4, Variation: 26, Hidden: 1})
}

func TestTheQueueOfStudies(t *testing.T) {
	eachStore(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		ann, bob, eva, ida := storetest.Member(t, s, "Ann"), storetest.Member(t, s, "Bob"), storetest.Member(t, s, "Eva"), storetest.Member(t, s, "Ida")
		long := func(code string, one, other users.Account) played.Game {
			g := storetest.Won(code, one, other)
			g.Moves, g.Quick, g.End = strings.Fields(edgeGame), 6, "resign"
			storetest.SetLog(&g, gomoku, edgeGame)
			return g
		}
		friendly, byDays, quick, damaged := long("friendly", ann, bob), long("by-days", ann, bob), long("quick", ann, bob), long("damaged", bob, ann)
		friendly.Rated, byDays.Days, quick.Quick, damaged.Actions[3].Text = false, 3, 13, "h8"
		finished := []played.Game{long("own", ann, bob), friendly, byDays, quick, damaged}
		for i := range 7 {
			finished = append(finished, long(fmt.Sprint("peers", i), eva, ida))
		}
		storetest.Finish(t, s, finished...)
		for range 2 {
			testenv.Check(t, studies.Ask(ctx, s, 0, ann.ID, games.Editions()))
		}
		same(t, "Ann's two games, and five for each peer", column(t, s, `SELECT COUNT(*) AS v FROM studies GROUP BY account_id ORDER BY account_id`), "2,5,5")
		if err := StudyFor(ctx, s, 0); err == nil {
			t.Error("a damaged log went unreported")
		}

		testenv.Check(t, StudyFor(ctx, s, 0))
		late, err := studies.Claim(ctx, s, games.Editions(), -time.Second) // by a worker that then hangs
		testenv.Check(t, err)
		same(t, "where it goes on", fmt.Sprint(late.Code, " ", late.Next), "own 7")
		taken, err := studies.Claim(ctx, s, games.Editions(), time.Hour)
		testenv.Check(t, err)
		same(t, "what the next worker takes", taken.ID, late.ID)
		late.Done = true
		testenv.Check(t, studies.Save(ctx, s, late))
		testenv.Check(t, StudyFor(ctx, s, time.Hour))
		same(t, "left to the worker that has it", column(t, s, `SELECT id AS v FROM studies WHERE done = 0`), fmt.Sprint(taken.ID))
		testenv.Check(t, errors.Join(studies.Save(ctx, s, taken), StudyFor(ctx, s, time.Hour)))

		samples, err := studies.Samples(ctx, s, ann.ID, games.Editions())
		testenv.Check(t, err)
		hidden := Compare(samples[0])[2]
		same(t, "the moves of Ann and of her peers", [2]int{hidden.Own.Moves, hidden.Peers.Moves}, [2]int{4, 35})

		var export strings.Builder
		testenv.Check(t, privacy.Export(ctx, s, ann.ID, &export))
		same(t, "in the export", strings.Contains(export.String(), `"variation":26`), true)
		testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))
		same(t, "after Ann has gone", column(t, s, `SELECT COUNT(*) AS v FROM studies`), "10")
		testenv.Check(t, studies.Purge(ctx, s, s.Now().AddDate(1, 0, 2)))
		same(t, "after a year", column(t, s, `SELECT COUNT(*) AS v FROM studies`), "0")
	})
}

func TestAFigureStandsOutOnlyOnTheEnginesSideAndWithEnoughMoves(t *testing.T) {
	side := func(games int, f studies.Figures) []studies.Study {
		return slices.Repeat([]studies.Study{{Figures: f, Done: true}}, games)
	}
	usual, assisted := studies.Figures{Unforced: 10, Agreed: 3, Moves: 12, Variation: 90, Hidden: 2}, studies.Figures{Unforced: 10, Agreed: 7, Moves: 12, Variation: 20, Hidden: 10}
	for name, test := range map[string]struct {
		own, peers []studies.Study
		want       bool
	}{
		"assisted":           {side(20, assisted), side(60, usual), true},
		"usual":              {side(20, usual), side(60, usual), false},
		"the other way":      {side(20, usual), side(60, assisted), false},
		"few games":          {side(3, assisted), side(60, usual), false},
		"few peers":          {side(20, assisted), side(8, usual), false},
		"unfinished studies": {slices.Repeat([]studies.Study{{Figures: assisted}}, 20), side(60, usual), false},
	} {
		for _, m := range Compare(studies.Sample{Own: test.own, Peers: test.peers}) {
			same(t, name+", "+m.Name, m.StandsOut(), test.want)
		}
	}
}

// An engine whose level 2 never wavers would have every move taken for forced, and its game's reports would be empty.
func TestEveryGameHasUnforcedMoves(t *testing.T) {
	for _, module := range games.All {
		if module.Engine == nil {
			continue
		}
		unforced := false
		for try := 0; try < 10 && !unforced; try++ {
			play, err := games.Replay(game.Spec{Game: module.Name})
			testenv.Check(t, err)
			for play.Outcome().End == "" && len(play.Moves) < module.Lengths.Opening+10 && !unforced {
				if len(play.Moves) >= module.Lengths.Opening {
					best, err := unforcedChoice(t.Context(), module.Engine, play.Clone())
					testenv.Check(t, err)
					unforced = best != ""
				}
				testenv.Check(t, play.Continue(module.Engine.Decide(t.Context(), play.Clone(), beginner)))
			}
		}
		same(t, module.Name+" has an unforced move", unforced, true)
	}
}
