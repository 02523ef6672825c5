package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/rules"
)

func TestAnotherAddressGetsTheNextEngine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, pool := gameOf(t, rules.Gomoku, rules.NoOpening, "h8 a1 i9"), NewPool(1)
		hog, other := fair.For(t.Context(), fair.Asker{Address: "hog"}), fair.For(t.Context(), fair.Asker{Address: "other"})
		review := NewReviewer(g, rules.Black, 100)
		var work sync.WaitGroup
		search := func() { _ = pool.with(hog, func(*Engine) { time.Sleep(time.Second) }) }
		for _, ask := range slices.Repeat([]func(){search, search, func() { _ = review.Study(hog, pool, 0) }}, 10) {
			work.Go(ask)
			synctest.Wait()
		}
		err := review.Study(other, pool, 0)
		if done, _ := review.Progress(); err != nil || done != 1 {
			t.Errorf("the other's turn ended with %d positions studied: %v", done, err)
		}
		work.Wait()
	})
}

func TestAHintThatGetsNoEngineIsNoGlance(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	action, err := NewPool(0).Suggest(ctx, gameOf(t, rules.Gomoku, rules.NoOpening, "h8"), Effort{Level: game.Levels, Time: time.Second})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", action, err)
	}
}
