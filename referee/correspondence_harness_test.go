package referee

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/played"
)

const aDay = 24 * time.Hour

// calendar is a world whose store's clock, which correspondence games go by, can run far ahead of the room's ticks.
type calendar struct {
	*world
	ahead       atomic.Int64
	jana, karel *user
}

func inCalendar(t *testing.T, test func(*testing.T, *calendar)) {
	t.Helper()
	c := &calendar{}
	inWorld(t, func(t *testing.T, w *world) {
		c.jana, c.karel = w.signUp("Jana"), w.signUp("Karel")
		test(t, c)
	}, func(w *world) {
		c.world = w
		w.store.Config.Now = func() time.Time { return time.Now().Add(time.Duration(c.ahead.Load())) }
	})
}

// live lets time pass in steps so short that the room sees no outage.
func (c *calendar) live(d time.Duration) {
	const stride = 110 * time.Second
	for end := c.store.Now().Add(d); c.store.Now().Before(end); c.pass(200 * time.Millisecond) {
		c.ahead.Add(int64(min(stride, end.Sub(c.store.Now()))))
	}
	c.pass(time.Second)
}

// begin starts a rated game of gomoku at one day a move, which Jana opens against Karel.
func (c *calendar) begin(code string, changes ...func(*correspondence.New)) {
	c.t.Helper()
	g := correspondence.New{
		Code: code, Room: "main", Spec: ratedGomoku.Spec, Days: 1, Rated: true, Players: [2]int64{c.jana.account.ID, c.karel.account.ID},
	}
	for _, change := range changes {
		change(&g)
	}
	module, err := games.Find(g.Game)
	c.check(err)
	g.Class = games.ClassOf(module.Info)
	c.check(c.store.Write(c.t.Context(), func(tx *store.Tx) error { return correspondence.Begin(c.t.Context(), tx, g) }))
	c.pass(time.Second)
}

func playing(name, opening string) func(*correspondence.New) {
	return func(g *correspondence.New) { g.Spec = game.Spec{Game: name, Opening: opening} }
}

func (t *tab) visit(code string) wire.Table {
	t.w.t.Helper()
	return decode[wire.Table](t.must("visit", "code", code))
}

// dropIn has a member come, act, and go so long ago that the table is put away.
func (c *calendar) dropIn(u *user, code string, actions ...string) {
	c.t.Helper()
	t := u.connect()
	for _, action := range actions {
		state := t.visit(code)
		if _, err := t.act(state.Table, state.Step, action); err != nil {
			c.t.Fatalf("%s: %s: %v", u.nick(), action, err)
		}
	}
	t.close()
	c.pass(20 * time.Second)
}

func (c *calendar) game(code string) played.Game {
	c.t.Helper()
	g, err := played.Find(c.t.Context(), c.store, code)
	c.check(err)
	return g
}

func (c *calendar) left(code string) time.Duration {
	c.t.Helper()
	g, err := correspondence.Find(c.t.Context(), c.store, code)
	c.check(err)
	return g.Deadline.Sub(c.store.Now())
}

// order submits an order, and gives its refusal.
func (c *calendar) order(key string, u *user, code string, step int64, action string) string {
	c.t.Helper()
	c.submit(key, u, code, step, action)
	c.pass(time.Second)
	outcome, err := correspondence.OutcomeOf(c.t.Context(), c.store, key)
	c.check(err)
	want(c.t, key+" done", outcome.Done, true)
	return outcome.Refusal
}

func (c *calendar) submit(key string, u *user, code string, step int64, action string) {
	c.check(c.store.Write(c.t.Context(), func(tx *store.Tx) error {
		return correspondence.Submit(c.t.Context(), tx, correspondence.Order{Key: key, Code: code, Account: u.account.ID, Step: step, Action: action})
	}))
}

// rung gives the kinds of a member's notices of a game.
func (c *calendar) rung(u *user, code string) string {
	c.t.Helper()
	var kinds string
	c.check(c.store.Reader.QueryRowContext(c.t.Context(), `SELECT COALESCE(GROUP_CONCAT(kind), '') FROM bell_notices WHERE account_id = ? AND topic = ?`,
		u.account.ID, bell.GameKey(code)).Scan(&kinds))
	return kinds
}

func (t *tab) private(table int) string {
	t.w.t.Helper()
	p := decode[wire.Private](t.must("private", "table", table))
	return fmt.Sprint(p.Notes, p.Conditions)
}
