package fair

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestIdleWorkIsServedLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &counter{Queue: NewQueue(Limits{Places: 1, Waiting: 20})}
		idle, cancel := WhenIdle(t.Context())
		defer cancel()
		c.ask(t.Context(), "a", time.Second)
		c.ask(idle, "z", time.Second)
		c.ask(t.Context(), "a a", time.Second)
		if got := c.order(); got != "a a a z" {
			t.Errorf("served in the order %s", got)
		}
	})
}

func TestIdleWorkMakesWayOnlyForSomebodyWhoWouldWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &counter{Queue: NewQueue(Limits{Places: 2, Waiting: 20})}
		idle, cancel := WhenIdle(as(t.Context(), "z"))
		defer cancel()
		leave, err := c.Enter(idle)
		if err != nil {
			t.Fatal(err)
		}
		context.AfterFunc(idle, leave)
		c.ask(t.Context(), "a", time.Hour)
		if idle.Err() != nil {
			t.Error("it left although a place was free")
		}
		c.ask(t.Context(), "b", time.Hour)
		if !errors.Is(context.Cause(idle), ErrWanted) || len(c.events) != 2 {
			t.Errorf("it ended with %v, and those served at once are %v", context.Cause(idle), c.events)
		}
		c.order()
	})
}

func TestIdleWorkShortensNobodysSearch(t *testing.T) {
	q := NewQueue(Limits{Places: 1, Waiting: 20})
	leave, err := q.Enter(as(t.Context(), "a"))
	if err != nil {
		t.Fatal(err)
	}
	defer leave()
	q.join(Asker{Address: "z"}, func() {})
	if crowd := q.Crowd(as(t.Context(), "a")); crowd != 1 {
		t.Errorf("the crowd is %d", crowd)
	}
}
