package referee

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// world is a referee on a real SQLite store and a fake XMPP server. It lives in
// a synctest bubble, so minutes pass at once and in the same order every time.
type world struct {
	t      *testing.T
	dir    string
	store  *store.Store
	config Config
	server *fakeServer
	stop   func()
	serial int
	panics atomic.Int32 // that the test expects
}

func inWorld(t *testing.T, test func(*testing.T, *world), options ...func(*world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := &world{t: t, dir: t.TempDir(), server: &fakeServer{tabs: map[string]*tab{}, members: map[string]bool{}}}
		w.store = storetest.Open(t, store.Config{Dir: w.dir})
		w.config = Config{
			Store: w.store, Log: zerolog.New(panicWatch{w}), Room: "main", Domain: "anon", Holder: "test", RenewEvery: time.Hour,
			Connect: func() (link.Connection, error) { return &fakeLink{server: w.server}, nil },
		}
		for _, option := range options {
			option(w)
		}
		w.setWebAlive(true)
		w.start()
		defer func() {
			w.stop()
			time.Sleep(time.Minute) // for stanzas in flight
		}()
		test(t, w)
	})
}

// panicWatch is the referee's log. It fails a test on a panic that the referee has survived.
type panicWatch struct{ w *world }

func (p panicWatch) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(`"panic"`)) && p.w.panics.Add(-1) < 0 {
		p.w.t.Errorf("%s", line)
	}
	return len(line), nil
}

func (w *world) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// pass lets time go by, and everything that it brings happen.
func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (w *world) start() {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- Run(ctx, w.config) }()
	w.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil && !errors.Is(err, errKilled) {
			w.t.Error(err)
		}
	})
	w.pass(200 * time.Millisecond)
}

// kill ends the referee with no last words, as kill -9 would.
func (w *world) kill() {
	w.server.kill()
	w.stop()
}

// user is an account with a web session.
type user struct {
	w       *world
	account users.Account
	session int64
}

func (w *world) signUp(nick string) *user {
	w.t.Helper()
	account := storetest.Member(w.t, w.store, nick)
	session, err := users.StartSession(w.t.Context(), w.store, account, "127.0.0.1")
	w.check(err)
	return &user{w, account, session.ID}
}

// member signs somebody up and brings them into the room.
func (w *world) member(nick string) *tab {
	w.t.Helper()
	return w.signUp(nick).connect()
}

func (w *world) guest() *tab {
	w.t.Helper()
	session, err := users.StartGuest(w.t.Context(), w.store, "en", "127.0.0.1")
	w.check(err)
	return (&user{w, session.Account, session.ID}).connect()
}

func (u *user) token() string {
	u.w.t.Helper()
	token, err := users.IssueToken(u.w.t.Context(), u.w.store, u.session, "main")
	u.w.check(err)
	return token
}

// dial logs in to the XMPP server without greeting the referee.
func (u *user) dial() *tab {
	u.w.serial++
	t := &tab{user: u, jid: fmt.Sprintf("tab%d@anon/r", u.w.serial), tables: map[int]*wire.Table{}, answers: map[string]chan answer{}}
	u.w.server.attach(t)
	return t
}

func (u *user) connect() *tab {
	u.w.t.Helper()
	t := u.dial()
	u.w.check(json.Unmarshal(t.must("hello", "token", u.token()), &t.welcome))
	return t
}

func (u *user) nick() string { return u.account.Nick }

func (u *user) rating() int {
	u.w.t.Helper()
	people, err := users.People(u.w.t.Context(), u.w.store, []int64{u.account.ID})
	u.w.check(err)
	return people[u.account.ID].Ratings["overall"]
}

// match is a started game; first opens.
type match struct {
	w             *world
	table         int
	first, second *tab
}

var (
	friendlyGomoku = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5}}
	ratedGomoku    = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5}, Rated: true}
)

func (w *world) play(one, other *tab, settings wire.Settings) *match {
	w.t.Helper()
	m := &match{w: w, table: one.open(settings), first: one, second: other}
	other.must("join", "table", m.table)
	for _, op := range []string{"sit", "start"} {
		one.must(op, "table", m.table)
		other.must(op, "table", m.table)
	}
	if m.state().Opener != one.nick() {
		m.first, m.second = other, one
	}
	return m
}

func (m *match) state() wire.Table {
	m.w.t.Helper()
	if m.first.closed {
		return m.second.state(m.table)
	}
	return m.first.state(m.table)
}

func (m *match) decider() *tab {
	if m.state().Turn == m.first.nick() {
		return m.first
	}
	return m.second
}

// act plays actions such as "h8 choose:black declare:2", each by whoever must decide.
func (m *match) act(actions string) {
	m.w.t.Helper()
	for action := range strings.FieldsSeq(actions) {
		if _, err := m.decider().act(m.table, m.state().Step, action); err != nil {
			m.w.t.Fatalf("%s: %v", action, err)
		}
	}
}

func (m *match) stored() played.Game {
	m.w.t.Helper()
	game, err := played.Find(m.w.t.Context(), m.w.store, m.state().Code)
	m.w.check(err)
	return game
}

// clock is a player's time left.
func (m *match) clock(t *tab) time.Duration {
	state := m.state()
	seat := 0
	if state.Seats[1].Nick == t.nick() {
		seat = 1
	}
	return time.Duration(state.Clocks[seat]) * time.Millisecond
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s is %v, want %v", what, got, wanted)
	}
}

func wantNear(t *testing.T, what string, got, wanted, within time.Duration) {
	t.Helper()
	if (got - wanted).Abs() > within {
		t.Fatalf("%s is %v, want %v within %v", what, got, wanted, within)
	}
}
