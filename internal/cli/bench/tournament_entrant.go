package bench

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// entrant plays whatever table the tournament seats them at.
type entrant struct {
	Tournament
	nick   string
	site   *hallclient.Site
	client *hallclient.Client
	self   atomic.Pointer[wire.EventSelf]
	news   chan struct{}
	alive  func()
}

func newEntrant(t Tournament, nick string, alive func()) *entrant {
	e := &entrant{Tournament: t, nick: nick, site: hallclient.NewSite(t.Hall.URL), news: make(chan struct{}, 1), alive: alive}
	e.self.Store(&wire.EventSelf{})
	return e
}

func (e *entrant) arrive(ctx context.Context) (err error) {
	if err := e.site.SignUp(ctx, e.nick, rand.Text()); err != nil {
		return err
	}
	options := e.Hall.Options()
	options.Reconnect = true
	options.OnTable = func(t wire.Table) {
		if e.OnTable != nil {
			e.OnTable(t)
		}
		e.wake()
	}
	options.OnEvent = func(payload []byte) {
		var news struct{ You *wire.EventSelf }
		if json.Unmarshal(payload, &news) == nil && news.You != nil {
			e.self.Store(news.You)
			e.wake()
		}
	}
	e.client, err = hallclient.Connect(ctx, e.site, options)
	e.wake()
	return err
}

func (e *entrant) wake() {
	e.alive()
	select {
	case e.news <- struct{}{}:
	default:
	}
}

func (e *entrant) leave() {
	if e.client != nil {
		e.client.Close()
	}
}

// insist repeats a command until the event has opened.
func (e *entrant) insist(ctx context.Context, command wire.EventCommand) error {
	for {
		if err := e.client.Do(ctx, command, nil); !errors.Is(err, tourney.NoSuchEvent) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// play returns when the tournament is over.
func (e *entrant) play(ctx context.Context, event int64, bar *progressbar.ProgressBar) error {
	counted := ""
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-e.news:
		case <-time.After(5 * time.Second):
			// A referee that starts after the end has no room for the event, and says nothing of it.
			var stored struct{ Status string }
			if e.site.Call(ctx, fmt.Sprint("/api/v1/events/", event), nil, &stored) == nil && stored.Status == "finished" {
				return nil
			}
		}
		self := e.self.Load()
		if self.Status == "finished" || self.Status == "cancelled" {
			return nil
		}
		t, seated := e.client.Table(self.Table)
		if !seated || t.Event != event {
			continue
		}
		if t.Opener == e.nick && t.Code != counted {
			counted = t.Code
			_ = bar.Add(1) // a bar that cannot be drawn is no reason to stop
		}
		if command := e.decide(t); command.Op != "" {
			command.Table, command.Step = t.Table, &t.Step
			if err := e.client.Do(ctx, command, nil); !passing(err) {
				return fmt.Errorf("%s, %s at table %d: %w", e.nick, command.Op, t.Table, err)
			}
		}
	}
}

// passing tells whether a command went through, or failed in a way that the next news will mend.
func passing(err error) bool {
	for _, cause := range []error{hallclient.ErrDisconnected, wire.StaleStep, wire.NoSuchTable, wire.NotAuthenticated, wire.Paused, wire.RateLimited} {
		if errors.Is(err, cause) {
			return true
		}
	}
	return err == nil
}

// The games that both players follow: a win for each side, and the start of a draw by agreement.
var tournamentGames = [][]string{
	{"h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9", "l8"},
	{"h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9", "a1", "l9"},
	{"h8", "h9", "i9", "g7", "i8", "i7"},
}

// decide gives the command that a table waits for from this player, if any.
// The game's code, which is random, chooses how it goes.
func (e *entrant) decide(t wire.Table) wire.Command {
	if t.Status == wire.Waiting {
		for _, seat := range t.Seats {
			if seat != nil && seat.Nick == e.nick && !seat.Ready {
				return wire.Command{Op: "start"}
			}
		}
	}
	moves := tournamentGames[crc32.ChecksumIEEE([]byte(t.Code))%9/4]
	switch {
	case t.Status != wire.Playing:
	case t.Proposal != nil && t.Proposal.By != e.nick:
		return wire.Command{Op: "answer", Kind: "draw", Answer: "yes"}
	case t.Turn != e.nick || t.Proposal != nil:
	case len(t.Moves) < len(moves):
		return wire.Command{Op: "move", At: moves[len(t.Moves)]}
	default:
		return wire.Command{Op: "propose", Kind: "draw"}
	}
	return wire.Command{}
}
