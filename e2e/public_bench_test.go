package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

var (
	publicDuration  = flag.Duration("public.duration", 150*time.Second, "how long BenchmarkPublicServer measures")
	publicTransport = flag.String("public.transport", "websocket", "what its players use: bosh or websocket")
)

const (
	idlePeople   = 100
	spectators   = 10
	movesPerGame = 40
	moveEvery    = 5 * time.Second // on average; each wait is from a half to one and a half of it
	chatEvery    = 3 * time.Second
	floodEvery   = 100 * time.Millisecond
)

// BenchmarkPublicServer measures a move's way from one player to the other, with
// the referee on an account under Debian's rate limits. Around the games are idle
// people, spectators, lobby chat, and a stranger who sends ten commands a second.
// The "full" runs start games until the referee declines one.
func BenchmarkPublicServer(b *testing.B) {
	for _, c := range []struct {
		kind  scratch.XMPPKind
		games int
	}{{scratch.Prosody, 50}, {scratch.Ejabberd, 20}} {
		b.Run(string(c.kind)+"/target", func(b *testing.B) { measurePublic(b, c.kind, c.games) })
		b.Run(string(c.kind)+"/full", func(b *testing.B) { measurePublic(b, c.kind, 2*c.games) })
	}
}

type crowd struct {
	*visit
	mu       sync.Mutex
	delays   []time.Duration
	chatted  atomic.Int64 // lobby messages that one idle person heard
	dropped  atomic.Int64 // connections lost
	declined atomic.Int64 // rematches
}

func measurePublic(b *testing.B, kind scratch.XMPPKind, most int) {
	xmpp := testenv.NewXMPP(b, scratch.XMPPOptions{Kind: kind, DebianLimits: true})
	hall := testenv.NewHerna(b, scratch.HernaOptions{Flags: append(xmpp.AccountFlags(), xmpp.WebSocketFlag(), everybodyIsLocal)})
	c := &crowd{visit: visitHall(b, hall.URL, hallclient.Transport(*publicTransport))}
	c.ctx = b.Context()

	talkers := []*hallclient.Client{c.tab(c.member()), c.tab(c.member())}
	c.connect(1, func([]byte) { c.chatted.Add(1) })
	c.connect(idlePeople-len(talkers)-1, nil)
	games := c.startGames(most)
	watchers := c.connect(spectators, nil)
	for i, spectator := range watchers {
		c.must(spectator.Do(c.ctx, wire.Command{Op: "join", Table: games[i/2].table}, nil))
	}
	flooder := c.stranger()
	c.chatted.Store(0)

	running, stop := context.WithTimeout(c.ctx, *publicDuration)
	defer stop()
	var group errgroup.Group
	for _, g := range games {
		group.Go(func() error { return c.keepPlaying(running, g) })
	}
	group.Go(func() error {
		return every(running, chatEvery, func(i int) error {
			return talkers[i%2].Do(c.ctx, wire.Command{Op: "say", Text: fmt.Sprint("Does anybody want a game of renju? ", i)}, nil)
		})
	})
	group.Go(func() error {
		command := fmt.Appendf(nil, commandStanza, flooder.ticket.Referee, `{"op":"tables"}`)
		go flooder.discardAnswers()
		return every(running, floodEvery, func(int) error { return flooder.stream.Send(command) })
	})
	c.must(group.Wait())

	var behind int64
	for i, spectator := range watchers {
		seen, _ := spectator.Table(games[i/2].table)
		played, _ := games[i/2].first.Table(games[i/2].table)
		behind = max(behind, played.Step-seen.Step)
	}
	b.ReportMetric(float64(behind), "spectator-moves-behind")
	slices.Sort(c.delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(games)), "games")
	b.ReportMetric(float64(len(c.delays)), "moves")
	b.ReportMetric(c.delays[len(c.delays)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(c.delays[len(c.delays)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(c.chatted.Load()), "lobby-messages")
	b.ReportMetric(float64(c.dropped.Load()), "dropped")
	b.ReportMetric(float64(c.declined.Load()), "declined")
}

func (c *crowd) connect(count int, onLobby func([]byte)) []*hallclient.Client {
	clients := make([]*hallclient.Client, count)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range clients {
		group.Go(func() (err error) {
			clients[i], err = hallclient.Connect(c.ctx, c.newSite(), hallclient.Options{
				Transport: c.transport, Follow: true, Reconnect: true, Timeout: patience, OnLobby: onLobby, OnDown: c.lost,
			})
			if err == nil {
				c.Cleanup(clients[i].Close)
			}
			return err
		})
	}
	c.must(group.Wait())
	return clients
}

var unhurried = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 120, Increment: 5}}

func (c *crowd) startGames(most int) (games []*match) {
	for len(games) < most {
		pair := c.connect(2, nil)
		table, err := hallclient.StartGame(c.ctx, pair[0], pair[1], unhurried)
		if errors.Is(err, wire.HallFull) {
			break
		}
		c.must(err)
		games = append(games, &match{c.visit, table.Table, pair[0], pair[1]})
	}
	return games
}

// keepPlaying plays game after game. The first is cut short at random, so that they do not all end together.
func (c *crowd) keepPlaying(running context.Context, g *match) error {
	left := 1 + rand.IntN(movesPerGame)
	for wait := rand.N(moveEvery); pause(running, wait); wait = moveEvery/2 + rand.N(moveEvery) {
		table, err := g.first.WaitTable(c.ctx, g.table, func(t wire.Table) bool { return t.Status == wire.Playing })
		if err != nil {
			return err
		}
		mover, other := g.first, g.second
		if table.Turn != mover.Nick() {
			mover, other = other, mover
		}
		if left--; left < 0 {
			left = movesPerGame
			if err = c.rematch(g); errors.Is(err, wire.HallFull) {
				c.declined.Add(1)
				return nil
			}
		} else {
			err = c.timeMove(table, mover, other)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *crowd) timeMove(table wire.Table, mover, other *hallclient.Client) error {
	n := len(table.Moves) // no two of these points touch
	began := time.Now()
	if err := mover.Move(c.ctx, table, fmt.Sprintf("%c%d", 'a'+n%8*2, 1+n/8*2)); err != nil {
		return err
	}
	_, err := other.WaitTable(c.ctx, table.Table, func(t wire.Table) bool { return t.Step > table.Step })
	delay := time.Since(began)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.delays = append(c.delays, delay)
	return err
}

// rematch ends with the command of g.first, whose snapshot is then the latest.
func (c *crowd) rematch(g *match) error {
	return errors.Join(
		g.first.Do(c.ctx, wire.Command{Op: "resign", Table: g.table}, nil),
		g.second.Do(c.ctx, wire.Command{Op: "start", Table: g.table}, nil),
		g.first.Do(c.ctx, wire.Command{Op: "start", Table: g.table}, nil),
	)
}

func (s *stranger) discardAnswers() {
	for _, err := s.stream.Next(); err == nil; _, err = s.stream.Next() { //nolint:revive // reading is all the work
	}
}

func every(ctx context.Context, interval time.Duration, do func(i int) error) error {
	for i := 0; pause(ctx, interval); i++ {
		if err := do(i); err != nil {
			return err
		}
	}
	return nil
}

func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (c *crowd) lost(cause error) {
	if !errors.Is(cause, hallclient.ErrClosed) {
		c.dropped.Add(1)
		c.Logf("a connection was lost: %v", cause)
	}
}
