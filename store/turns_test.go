package store

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestARefereePassesTheQueueForSQLitesWriter(t *testing.T) {
	turns := newTurns()
	testenv.Check(t, turns.take(t.Context(), false))
	var order []string
	var writers sync.WaitGroup
	for i, name := range []string{"page", "page", "page", "referee", "referee"} {
		writers.Go(func() {
			if turns.take(t.Context(), name == "referee") == nil {
				order = append(order, name)
				turns.pass()
			}
		})
		for waiting := 0; waiting <= i; time.Sleep(time.Millisecond) {
			turns.mu.Lock()
			waiting = len(turns.urgent) + len(turns.ordinary)
			turns.mu.Unlock()
		}
	}
	gaveUp, cancel := context.WithCancel(t.Context())
	cancel()
	if err := turns.take(gaveUp, true); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	turns.pass()
	writers.Wait()
	if want := []string{"referee", "page", "referee", "page", "page"}; !slices.Equal(order, want) {
		t.Errorf("order %v, want %v", order, want)
	}
}
