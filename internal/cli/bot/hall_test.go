package bot

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/url"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// member owns a bot in a real hall, and plays it.
type member struct {
	*testing.T
	ctx      context.Context
	hall     *scratch.Herna
	site     *hallclient.Site
	tab      *hallclient.Client
	bot, key string
	table    int
	declined chan wire.Notice
}

func newHall(t *testing.T) *scratch.Herna {
	return testenv.NewHerna(t, scratch.HernaOptions{Flags: []string{"--limit-factor=100"}})
}

func newMember(t *testing.T, hall *scratch.Herna) *member {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	m := &member{T: t, ctx: ctx, hall: hall, site: hallclient.NewSite(hall.URL), bot: "b" + rand.Text()[:8]}
	m.must(m.site.SignUp(ctx, "m"+rand.Text()[:8], rand.Text()))
	m.key = regexp.MustCompile(`herna_\w+`).FindString(m.post("/account/bots", url.Values{"nick": {m.bot}}))
	var err error
	m.declined = make(chan wire.Notice, 16)
	m.tab, err = hallclient.Connect(ctx, m.site, hallclient.Options{Follow: true, Reconnect: true, OnEvent: func(payload []byte) {
		var notice wire.Notice
		if json.Unmarshal(payload, &notice) == nil && notice.Type == "declined" {
			m.declined <- notice
		}
	}})
	m.must(err)
	t.Cleanup(m.tab.Close)
	return m
}

func (m *member) must(err error) {
	m.Helper()
	testenv.Check(m, err)
}

func (m *member) post(path string, form url.Values) string {
	answer, err := m.site.HTTP.PostForm(m.hall.URL+path, form)
	m.must(err)
	defer answer.Body.Close()
	page, err := io.ReadAll(answer.Body)
	m.must(err)
	return string(page)
}

// until polls for what no event tells.
func (m *member) until(what string, holds func() bool) {
	m.Helper()
	for !holds() {
		select {
		case <-m.ctx.Done():
			m.Fatalf("it never came true that %s", what)
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (m *member) config(c Config) Config {
	c.Hall, c.Key, c.Log = cmp.Or(c.Hall, m.hall.URL), cmp.Or(c.Key, m.key), zerolog.New(zerolog.NewTestWriter(m))
	c.Protocol, c.MaxGames = cmp.Or(c.Protocol, "gomocup"), cmp.Or(c.MaxGames, 1)
	c.MoveTime, c.Patience = cmp.Or(c.MoveTime, 20*time.Millisecond), cmp.Or(c.Patience, time.Minute)
	return c
}

func (m *member) awaitBot(online bool) {
	m.Helper()
	m.until("the bot has come or gone", func() bool { return (m.tab.Do(m.ctx, wire.Command{Op: "bot", Nick: m.bot}, nil) == nil) == online })
}

// run starts the bot, and gives the way to stop it.
func (m *member) run(c Config) (stop func()) {
	ctx, cancel := context.WithCancel(m.ctx)
	ended := make(chan error)
	go func() { ended <- Run(ctx, m.config(c)) }()
	stop = sync.OnceFunc(func() { cancel(); m.must(<-ended) })
	m.Cleanup(stop)
	m.awaitBot(true)
	return stop
}

func (m *member) herna(arguments ...string) []string {
	binary, err := testenv.Binary()
	m.must(err)
	return append([]string{binary}, arguments...)
}

func friendly(name, opening string, options game.Options) wire.Settings {
	return wire.Settings{Spec: game.Spec{Game: name, Opening: opening, Options: options}, TimeControl: game.TimeControl{Minutes: 10}}
}

// challenge gives the bot's reason, or "" once the game has begun.
func (m *member) challenge(s wire.Settings) (reason string) {
	m.Helper()
	var sent wire.Challenged
	err := m.tab.Do(m.ctx, wire.Command{Op: "challenge", Nick: m.bot, Settings: &s}, &sent)
	if refusal, refused := errors.AsType[wire.Refusal](err); refused && refusal.Code == wire.Declined {
		return refusal.Reason
	}
	m.must(err)
	m.until("the bot has answered", func() bool {
		var all wire.Challenges
		m.must(m.site.Call(m.ctx, "/api/v1/challenges", nil, &all))
		for _, c := range all.Answered {
			if c.Code == sent.Code && c.State == "declined" {
				reason = cmp.Or(c.Reason, "none")
				return true
			}
		}
		for _, t := range m.tab.Tables() {
			if t.Status == wire.Playing && len(all.Sent) == 0 && len(all.Answered) > 0 && all.Answered[0].Code == sent.Code {
				m.table = t.Table
				return true
			}
		}
		return false
	})
	return reason
}

func (m *member) begin(s wire.Settings) {
	m.Helper()
	if reason := m.challenge(s); reason != "" {
		m.Fatalf("%+v is declined: %s", s, reason)
	}
}

func (m *member) wait(wanted func(wire.Table) bool) wire.Table {
	m.Helper()
	t, err := m.tab.WaitTable(m.ctx, m.table, wanted)
	m.must(err)
	return t
}

// turn waits until the member must decide, or the game is over.
func (m *member) turn() wire.Table {
	m.Helper()
	return m.wait(func(t wire.Table) bool { return t.Turn == m.tab.Nick() || t.Status == wire.Over })
}

// send tries again while the hall asks for that, or the link is being mended.
func (m *member) send(c wire.Command) {
	m.Helper()
	var err error
	m.until("the hall has answered", func() bool {
		c.Table = m.table
		err = m.tab.Do(m.ctx, c, nil)
		return !errors.Is(err, wire.RateLimited) && !errors.Is(err, hallclient.ErrDisconnected)
	})
	m.must(err)
}

// move acts at the member's turn, and waits for the next.
func (m *member) move(action string) wire.Table {
	m.Helper()
	m.send(commandFor(m.turn(), action))
	return m.turn()
}

// playTo plays as the computer's first level, until the game is over, has so many moves, or its dead stones are to be marked.
func (m *member) playTo(moves int) wire.Table {
	m.Helper()
	t := m.turn()
	for t.Status == wire.Playing && len(t.Moves) < moves && t.Marking == nil {
		play, err := rebuild(t)
		m.must(err)
		module, _ := games.Find(t.Settings.Game)
		t = m.move(module.Engine.Decide(m.ctx, play.Position, game.Effort{Level: 1, Nodes: 20}))
	}
	return t
}

func (m *member) rematch() {
	m.Helper()
	m.send(wire.Command{Op: "start"})
	m.wait(func(t wire.Table) bool { return t.Status == wire.Playing })
}

// playOn fails unless the game reaches so many moves, or an end on the board.
func (m *member) playOn(moves int) {
	m.Helper()
	if t := m.playTo(moves); t.Status == wire.Playing {
		m.send(wire.Command{Op: "resign"})
	} else if t.End != "five" && t.End != game.Count {
		m.Fatalf("%v ended by %s after %v", t.Settings.Spec, t.End, t.Moves)
	}
}
