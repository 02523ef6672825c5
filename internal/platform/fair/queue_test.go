package fair

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// counter has named people ask for work. A name's letter is the address, and its digit the account.
type counter struct {
	*Queue
	mu      sync.Mutex
	events  []string
	working sync.WaitGroup
}

func as(ctx context.Context, name string) context.Context {
	return For(ctx, Asker{Address: name[:1], Account: int64(name[len(name)-1])})
}

// ask joins the queue once for each name, in order.
func (c *counter) ask(ctx context.Context, names string, takes time.Duration) {
	for name := range strings.FieldsSeq(names) {
		c.working.Go(func() {
			leave, err := c.Enter(as(ctx, name))
			switch {
			case errors.Is(err, ErrBusy):
				c.note("busy:" + name)
			case err != nil:
				c.note("gone:" + name)
			default:
				c.note(name)
				time.Sleep(takes)
				leave()
				leave()
			}
		})
		synctest.Wait()
	}
}

func (c *counter) note(event string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events = append(c.events, event)
}

func (c *counter) order() string {
	c.working.Wait()
	return strings.Join(c.events, " ")
}

func TestOrderOfService(t *testing.T) {
	const moment = 10 * time.Millisecond
	one := Limits{Places: 1, Waiting: 20}
	asking := func(names string) func(context.Context, *counter) {
		return func(ctx context.Context, c *counter) { c.ask(ctx, names, moment) }
	}
	for _, test := range []struct {
		name   string
		limits Limits
		play   func(context.Context, *counter)
		want   string
	}{
		{"addresses take turns", one, asking("a a a a b b c"), "a b c a b a a"},
		{"more accounts win an address nothing", one, asking("a1 a2 a3 a4 b b"), "a1 b a2 b a3 a4"},
		{"accounts behind one address take turns", one, asking("a1 a1 a1 a2 a3"), "a1 a2 a3 a1 a1"},
		{"a full queue refuses whoever filled it", Limits{Places: 1, Waiting: 3}, asking("a1 a1 a1 a1 a1 b a2"), "a1 busy:a1 busy:a1 busy:a1 b a2 a1"},
		{"one address leaves a place free", Limits{Places: 2, PerAddress: 1, Waiting: 9}, asking("a a b"), "a b a"},
		{"time is shared, not turns", one, func(ctx context.Context, c *counter) {
			c.ask(ctx, "a a", 7*moment/2)
			c.ask(ctx, "b b b b b", moment)
		}, "a b b b b a b"},
		{"use counts after the asker has left, but not for ever", one, func(ctx context.Context, c *counter) {
			for _, rest := range []time.Duration{time.Second, time.Hour} {
				c.ask(ctx, "a", time.Second)
				time.Sleep(time.Second + rest)
				c.ask(ctx, "c a b", moment)
				c.working.Wait()
			}
		}, "a c b a a c a b"},
		{"work whose asker has gone is dropped", one, func(ctx context.Context, c *counter) {
			leaving, leave := context.WithCancel(ctx)
			c.ask(ctx, "a", moment)
			c.ask(leaving, "b", moment)
			c.ask(ctx, "c", moment)
			leave()
			c.working.Wait()
			c.ask(leaving, "d", moment)
			c.ask(ctx, "e", moment)
		}, "a gone:b c gone:d e"},
		{"a place is waived for one in another queue", one, func(ctx context.Context, c *counter) {
			leave, _ := c.Enter(ctx)
			c.ask(ctx, "a", moment)
			_, _ = NewQueue(one).Enter(Waiving(ctx, leave))
		}, "a"},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c := &counter{Queue: NewQueue(test.limits)}
				test.play(t.Context(), c)
				if got := c.order(); got != test.want {
					t.Errorf("got  %s\nwant %s", got, test.want)
				}
			})
		})
	}
}

func TestOnlyThoseWhoMakeACrowdAreHurriedByIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &counter{Queue: NewQueue(Limits{Places: 1, Waiting: 20})}
		c.ask(t.Context(), "a1 a1 a1 a1 a1 a2 b", time.Second)
		for name, want := range map[string]int{"b": 2, "a2": 4, "a1": 20} {
			if got := c.Crowd(as(t.Context(), name)); got != want {
				t.Errorf("%s is in a crowd of %d, want %d", name, got, want)
			}
		}
		c.working.Wait()
	})
}

func TestIdleAskersAreForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &counter{Queue: NewQueue(Limits{Places: 3})}
		c.ask(t.Context(), "a b1 b2", time.Second)
		time.Sleep(5 * time.Minute)
		c.ask(t.Context(), "c", 0)
		if c.working.Wait(); len(c.addresses) != 1 || len(c.accounts) != 1 {
			t.Errorf("%d addresses and %d accounts are remembered", len(c.addresses), len(c.accounts))
		}
	})
}
