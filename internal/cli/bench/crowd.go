package bench

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// arrivalsAtOnce is how many tables are being set up at any time. Each entry to
// a full room costs Prosody tens of milliseconds, so other servers get a gentler rush.
func (h *Hall) arrivalsAtOnce() int {
	if h.servers.xmpp == nil && h.process != nil {
		return 128
	}
	return 6
}

// crowd is everybody that the benchmark has brought to a hall.
type crowd struct {
	hall     *Hall
	plan     Plan
	games    []*match
	audience audience

	browsers sync.WaitGroup
	leaving  context.Context // ends when the crowd leaves
	dismiss  context.CancelFunc

	finished, errors, lobbyNews, lobbyPages atomic.Int64
	firstError                              atomic.Pointer[error]
	storm                                   atomic.Pointer[storm] // while the hall is being restarted

	mu      sync.Mutex
	clients []*hallclient.Client
}

// gather connects the players, starts their games and brings in everybody else.
func gather(ctx context.Context, hall *Hall, plan Plan) (*crowd, error) {
	c := &crowd{hall: hall, plan: plan, games: make([]*match, plan.Games)}
	c.leaving, c.dismiss = context.WithCancel(ctx)
	err := c.inParallel(ctx, "starting games", plan.Games, func(ctx context.Context, i int) error {
		c.games[i] = &match{crowd: c, watched: i == 0 && plan.Spectators > 0}
		return c.setUp(ctx, c.games[i], i+1)
	})
	if err == nil && plan.Spectators > 0 {
		err = c.inParallel(ctx, "seating spectators", plan.Spectators, c.addSpectator)
	}
	if err == nil && plan.Browsing > 0 {
		err = c.inParallel(ctx, "filling the lobby", plan.Browsing, c.addBrowser)
	}
	if err != nil {
		c.leave()
		return nil, err
	}
	return c, nil
}

func (c *crowd) inParallel(ctx context.Context, doing string, count int, do func(context.Context, int) error) error {
	bar := c.plan.Progress(doing, count)
	defer bar.Close()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.hall.arrivalsAtOnce())
	for i := 0; i < count && ctx.Err() == nil; i++ {
		group.Go(func() error {
			defer bar.Add(1) //nolint:errcheck // A bar that cannot be drawn is no reason to stop.
			return do(ctx, i)
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("%s: %w", doing, err)
	}
	return nil
}

// separateConnections carries the HTTP API, so that no player profits from another's connection.
var separateConnections = &http.Transport{DisableKeepAlives: true}

func (c *crowd) connect(ctx context.Context, options hallclient.Options) (*hallclient.Client, error) {
	site, api := hallclient.NewSite(c.hall.URL), hallclient.NewSite(c.hall.URL)
	api.HTTP.Transport = separateConnections
	if c.plan.Rated && !c.hall.isFloor {
		if err := api.SignUp(ctx, "bench"+strings.ToLower(rand.Text()[:10]), rand.Text()); err != nil {
			return nil, err
		}
	}
	options.Transport, options.NoLobby, options.Reconnect = c.hall.Options().Transport, c.hall.isFloor || c.plan.NoLobby, !c.hall.isFloor
	options.Ticket = func(ctx context.Context) (wire.Ticket, error) { return api.Ticket(ctx, "") }
	options.OnLobby = func([]byte) { c.lobbyNews.Add(1) }
	options.OnDown = c.complain
	client, err := hallclient.Connect(ctx, site, options)
	if err == nil {
		c.mu.Lock()
		c.clients = append(c.clients, client)
		c.mu.Unlock()
	}
	return client, err
}

func (c *crowd) setUp(ctx context.Context, g *match, number int) error {
	var players [2]*hallclient.Client
	for side := range players {
		var err error
		players[side], err = c.connect(ctx, hallclient.Options{
			OnEvent: func(payload []byte) { g.hear(side, payload) },
			OnHello: func(wire.Welcome) { g.welcomeBack(side) },
		})
		if err != nil {
			return err
		}
	}
	script, played := midway()
	t, err := c.begin(ctx, players, number)
	for ply := 0; err == nil && ply < played && !c.hall.isFloor; ply++ {
		mover := players[0]
		if t.Turn != mover.Nick() {
			mover = players[1]
		}
		err = mover.Do(ctx, wire.Command{Op: "move", Table: t.Table, Step: &t.Step, At: script[ply]}, &t)
		t.Moves = script[:ply+1]
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.players, g.nicks, g.table, g.script = players, [2]string{players[0].Nick(), players[1].Nick()}, t.Table, script
	g.resume(t)
	return err
}

func (c *crowd) begin(ctx context.Context, players [2]*hallclient.Client, number int) (wire.Table, error) {
	if !c.hall.isFloor {
		settings := wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 120, Increment: 10}, Rated: c.plan.Rated}
		return hallclient.StartGame(ctx, players[0], players[1], settings)
	}
	for _, player := range players {
		if err := player.Do(ctx, wire.Command{Op: "join", Table: number}, nil); err != nil {
			return wire.Table{}, err
		}
	}
	return wire.Table{Table: number}, nil
}

func (c *crowd) addSpectator(ctx context.Context, _ int) error {
	spectator, err := c.connect(ctx, hallclient.Options{OnEvent: c.audience.see})
	if err != nil {
		return err
	}
	return spectator.Do(ctx, wire.Command{Op: "join", Table: c.games[0].table}, nil)
}

// complain counts a refusal or a lost connection, unless the benchmark itself caused it.
func (c *crowd) complain(err error) {
	if c.storm.Load() == nil {
		c.errors.Add(1)
		c.firstError.CompareAndSwap(nil, &err)
	}
}

// leave ends the games, which on somebody's running hall would otherwise linger, and disconnects.
func (c *crowd) leave() {
	c.dismiss()
	c.browsers.Wait()
	if c.hall.process == nil {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_ = c.inParallel(ctx, "leaving", len(c.games), func(ctx context.Context, i int) error {
			if g := c.games[i]; g != nil && g.table != 0 {
				_ = g.players[0].Do(ctx, wire.Command{Op: "resign", Table: g.table}, nil)
				for _, player := range g.players {
					_ = player.Do(ctx, wire.Command{Op: "leave", Table: g.table}, nil)
				}
			}
			return nil
		})
	}
	for _, client := range c.clients {
		client.Close()
	}
	hallclient.CloseIdleConnections()
}

// audience times the watched game's moves on their way to its spectators.
type audience struct {
	moves sync.Map // due, by the step that follows the move
}

func (a *audience) expect(step int64, move due) { a.moves.Store(step, move) }

func (a *audience) see(payload []byte) {
	var n news
	if json.Unmarshal(payload, &n) != nil {
		return
	}
	for i := range n.Add { // a spectator may get several moves in one event
		if move, ok := a.moves.Load(n.Step - int64(i)); ok {
			move.(due).tally.seen(time.Since(move.(due).at))
		}
	}
}
