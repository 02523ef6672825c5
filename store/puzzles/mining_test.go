package puzzles_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/puzzles"
	"github.com/herna-hall/herna/store/users"
)

func TestMining(t *testing.T) { each(t, oneMinerAtATime, privateGamesGivePrivatePuzzles) }

func TestADryQueue(t *testing.T) { each(t, olderGamesAreLookedThroughOnlyNowAndThen) }

func TestTwins(t *testing.T) { each(t, aTwinStandsInNobodysWay) }

func longGame(code string, rated bool, winner, loser users.Account) played.Game {
	g := storetest.Won(code, winner, loser)
	g.Rated, g.Quick = rated, len(g.Moves)-1
	return g
}

func (h hall) claim(length time.Duration) (puzzles.Claim, error) {
	return (&puzzles.Queue{Store: h.s}).Claim(h.Context(), both.Games, length)
}

func oneMinerAtATime(h hall) {
	ctx, queue := h.Context(), &puzzles.Queue{Store: h.s}
	ann, bob := storetest.Member(h.T, h.s, "Ann"), storetest.Member(h.T, h.s, "Bob")
	quick := storetest.Won("quick", ann, bob)
	quick.Quick = len(quick.Moves)
	storetest.Finish(h.T, h.s, longGame("older", false, ann, bob), longGame("newer", false, ann, bob), quick)

	killed, err := h.claim(-time.Second)
	testenv.Check(h.T, err)
	var held atomic.Pointer[puzzles.Claim]
	atOnce(6, func(int) {
		if c, err := h.claim(time.Hour); err == nil {
			h.want("an earlier holder", held.Swap(&c) != nil, false)
		} else {
			dbtest.WantRefusal(h.T, err, store.ErrNotFound)
		}
	})
	h.want("a killed miner's game is taken up", []string{killed.Code, held.Load().Code}, "[newer newer]")
	testenv.Check(h.T, queue.Release(ctx, killed, 0))
	_, err = h.claim(time.Hour)
	dbtest.WantRefusal(h.T, err, store.ErrNotFound)

	testenv.Check(h.T, errors.Join(queue.Save(ctx, *held.Load(), nil), queue.Release(ctx, *held.Load(), 0)))
	c, err := h.claim(time.Hour)
	h.want("the next", []any{c.Code, err}, "[older <nil>]")
	testenv.Check(h.T, errors.Join(queue.Save(ctx, c, nil), queue.Release(ctx, c, 0)))
	_, err = h.claim(time.Hour)
	dbtest.WantRefusal(h.T, err, store.ErrNotFound)
}

func olderGamesAreLookedThroughOnlyNowAndThen(h hall) {
	ctx, queue := h.Context(), &puzzles.Queue{Store: h.s}
	drain := func() (codes []string) {
		for {
			c, err := queue.Claim(ctx, both.Games, time.Hour)
			if errors.Is(err, store.ErrNotFound) {
				return codes
			}
			testenv.Check(h.T, errors.Join(err, queue.Save(ctx, c, nil), queue.Release(ctx, c, 0)))
			codes = append(codes, c.Code)
		}
	}
	ann, bob := storetest.Member(h.T, h.s, "Ann"), storetest.Member(h.T, h.s, "Bob")
	storetest.Finish(h.T, h.s, longGame("late", false, ann, bob))
	h.want("at first", drain(), "[late]")
	testenv.Check(h.T, h.s.Exec(ctx, `DELETE FROM mined_games`)) // as if it had been committed only now
	storetest.Finish(h.T, h.s, longGame("new", false, ann, bob))
	h.want("at once", drain(), "[new]")
	dbtest.SetClock(h.s, h.s.Now().Add(time.Hour))
	h.want("in time", drain(), "[late]")
}

func (h hall) event(organiser users.Account, unlisted bool) int64 {
	h.Helper()
	id, err := contests.Create(h.Context(), h.s, contests.Event{Organiser: organiser.ID, Starts: h.s.Now().Add(time.Hour), Plan: contests.Plan{
		Name: fmt.Sprint("Cup ", unlisted), Spec: game.Spec{Game: "gomoku"}, Unlisted: unlisted,
	}})
	testenv.Check(h.T, err)
	return id
}

func privateGamesGivePrivatePuzzles(h hall) {
	ctx, queue := h.Context(), &puzzles.Queue{Store: h.s}
	eva, ida, stranger := storetest.Member(h.T, h.s, "Eva"), storetest.Member(h.T, h.s, "Ida"), h.member("Stranger")
	pupil := storetest.Class(h.T, h.s, eva, "Jana")[0]
	listed, unlisted, school := longGame("listed", false, eva, ida), longGame("unlisted", true, eva, ida), longGame("school", false, eva, pupil)
	listed.Event, unlisted.Event = h.event(eva, false), h.event(eva, true)
	school.Event = listed.Event
	all := []played.Game{longGame("rated", true, eva, ida), longGame("friendly", false, eva, ida), listed, unlisted, school}
	for _, g := range all {
		storetest.Finish(h.T, h.s, g)
		c, err := queue.Claim(ctx, both.Games, time.Hour)
		testenv.Check(h.T, err)
		mined := func(id string, partial bool) puzzles.Puzzle {
			return puzzles.Puzzle{Game: "gomoku", Players: g.Players, Puzzle: game.Puzzle{ID: id, Theme: game.ThemeThreats, Partial: partial, Missed: id == "friendly"}}
		}
		found := []puzzles.Puzzle{mined(g.Code, false)}
		if g.Code == "rated" {
			found = append(found, mined("partial", true))
		}
		testenv.Check(h.T, errors.Join(queue.Save(ctx, c, found), queue.Release(ctx, c, 0)))

		id, public := g.Code, g.Code == "rated" || g.Code == "listed"
		if !public {
			id = privateID(id, g)
		}
		_, err = puzzles.Find(ctx, h.s, id, stranger)
		h.want("a stranger may see "+g.Code, err == nil, public)
		h.want("its source", h.got(puzzles.Find(ctx, h.s, id, g.Players[1])).Source, g.Code)
	}

	dealt := func(account int64, own bool) (ids []string) {
		for last := ""; ; {
			p := h.next(account, puzzles.Filter{Games: both.Games, Theme: game.ThemeThreats, Own: own}, last)
			if h.attempt(account, p).Outcome != "" {
				return ids
			}
			h.record(account, p, puzzles.Solved)
			ids, last = append(ids, strings.Split(p.ID, "-")[0]), p.ID
		}
	}
	h.want("dealt to a stranger", len(dealt(stranger, false)), 2)
	h.want("a player's own, the missed first", dealt(eva.ID, true), "[friendly school unlisted listed rated partial]")
	h.want("a pupil's own", dealt(pupil.ID, true), "[school]")
	h.want("one's own games are not rated", h.solver(eva.ID).Rating, 1200)
}

func privateID(id string, g played.Game) string {
	return fmt.Sprintf("%s-%x-%x", id, g.Players[0], g.Players[1])
}

func aTwinStandsInNobodysWay(h hall) {
	ctx, queue := h.Context(), &puzzles.Queue{Store: h.s}
	ann, bob, eva := storetest.Member(h.T, h.s, "Ann"), storetest.Member(h.T, h.s, "Bob"), storetest.Member(h.T, h.s, "Eva")
	friendly, public, later := longGame("friendly", false, ann, bob), longGame("public", true, eva, bob), longGame("later", true, bob, ann)
	for _, g := range []played.Game{friendly, longGame("again", false, ann, bob), public, longGame("rematch", true, eva, bob), later} {
		storetest.Finish(h.T, h.s, g)
		c, err := queue.Claim(ctx, both.Games, time.Hour)
		testenv.Check(h.T, err)
		found := []puzzles.Puzzle{{Game: "gomoku", Players: g.Players, Puzzle: game.Puzzle{ID: "twin"}}}
		testenv.Check(h.T, errors.Join(queue.Save(ctx, c, found), queue.Release(ctx, c, 0)))
	}
	for _, c := range []struct {
		id     string
		reader int64
		source string
	}{
		{"twin", 0, "public"},
		{privateID("twin", friendly), ann.ID, "friendly"},
		{privateID("twin", later), ann.ID, "later"},
		{privateID("twin", later), eva.ID, ""},
		{privateID("twin", public), eva.ID, ""},
	} {
		p, _ := puzzles.Find(ctx, h.s, c.id, c.reader)
		h.want("the source of "+c.id, p.Source, c.source)
	}
}
