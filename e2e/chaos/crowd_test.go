package chaos

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

var full = flag.Bool("chaos.full", false, "200 games, 100 kills on each set-up, and 10,000 sessions")

func sized(short, long int) int {
	if *full {
		return long
	}
	return short
}

const (
	patience   = 3 * time.Minute
	localFlags = "--limit-factor=1000"
	gameLength = 12 // moves, after which the player to move resigns
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// crowd is pairs of members who play rated games without end, and remember all that the hall told them.
type crowd struct {
	stop  func()
	pairs int

	mu       sync.Mutex
	told     map[string]wire.Table // the furthest that anybody has heard of each game, by code
	moved    map[int]time.Time     // when each table's last acknowledged action was sent
	faults   []string
	failures map[int]error // each table's last, to explain one that is stuck
}

func gather(t *testing.T, url string, pairs int) *crowd {
	t.Helper()
	c := &crowd{pairs: pairs, told: map[string]wire.Table{}, moved: map[int]time.Time{}, failures: map[int]error{}}
	ctx, cancel := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	c.stop = func() {
		cancel()
		playing.Wait()
	}
	t.Cleanup(c.stop)
	var setUp errgroup.Group
	setUp.SetLimit(2)
	for pair := range pairs {
		setUp.Go(func() error {
			var players [2]*hallclient.Client
			for i := range players {
				site := hallclient.NewSite(url)
				err := site.SignUp(ctx, fmt.Sprintf("pair%d-%d", pair, i), "a password for chaos")
				if err != nil {
					return err
				}
				if players[i], err = hallclient.Connect(ctx, site, hallclient.Options{Reconnect: true, OnTable: c.hear}); err != nil {
					return err
				}
				t.Cleanup(players[i].Close)
			}
			table, err := hallclient.StartGame(ctx, players[0], players[1], wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 60}, Rated: true})
			for _, player := range players {
				playing.Go(func() { c.play(ctx, player, table.Table) })
			}
			return err
		})
	}
	must(t, setUp.Wait())
	return c
}

func (c *crowd) hear(table wire.Table) {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.told[table.Code]
	shared := min(len(before.Moves), len(table.Moves))
	if !slices.Equal(before.Moves[:shared], table.Moves[:shared]) || before.End != "" && table.End != "" && before.Result != table.Result {
		c.faults = append(c.faults, fmt.Sprintf("game %s was %v %s, then %v %s", table.Code, before.Moves, before.Result, table.Moves, table.Result))
	}
	if table.Code != "" && table.Step >= before.Step {
		c.told[table.Code] = table
	}
}

func (c *crowd) play(ctx context.Context, player *hallclient.Client, number int) {
	thinking := time.Duration(sized(100, 2000)) * time.Millisecond
	for ctx.Err() == nil {
		table, err := player.WaitTable(ctx, number, func(t wire.Table) bool {
			ready := func(seat *wire.Seat) bool { return seat != nil && seat.Nick == player.Nick() && seat.Ready }
			return t.Turn == player.Nick() || t.Status == wire.Over && !slices.ContainsFunc(t.Seats[:], ready)
		})
		if err != nil {
			return
		}
		time.Sleep(rand.N(thinking))
		command := wire.Command{Op: "move", Table: number, Step: &table.Step}
		switch {
		case table.Status == wire.Over:
			command.Op = "start"
		case len(table.Moves) >= gameLength+number%5:
			command.Op = "resign"
		}
		for command.Op == "move" && (command.At == "" || slices.Contains(table.Moves, command.At)) {
			command.At = fmt.Sprintf("%c%d", 'a'+rand.N(15), 1+rand.N(15))
		}
		// Any failure is the chaos at work; the next round acts on the table as it then is.
		sent := time.Now()
		err = player.Do(ctx, command, nil)
		c.mu.Lock()
		if err != nil {
			c.failures[number] = err
		} else if command.Op != "start" {
			c.moved[number] = sent
		}
		c.mu.Unlock()
	}
}

// explain logs the tables at which nothing has happened since a moment.
func (c *crowd) explain(t *testing.T, since time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, table := range c.told {
		if !c.moved[table.Table].After(since) {
			t.Logf("stuck, last failing with %v: %s", c.failures[table.Table], wire.Encode(table))
		}
	}
}

// awaitPlay returns once a share of the tables has had an action acknowledged that was sent from now on.
func (c *crowd) awaitPlay(t *testing.T, share float64) {
	t.Helper()
	since := time.Now()
	defer func() {
		if t.Failed() {
			c.explain(t, since)
		}
	}()
	await(t, fmt.Sprintf("%.0f%% of the tables play", 100*share), func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		count := 0
		for _, sent := range c.moved {
			if sent.After(since) {
				count++
			}
		}
		return float64(count) >= share*float64(c.pairs)
	})
}
