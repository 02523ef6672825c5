// Package standin plays short gomoku games, with results settled beforehand, wherever an event seats a member.
package standin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// Script names the loser of a player's game, or nobody if the player is to leave it alone.
// The players come with the opener first.
type Script func(you wire.EventSelf, players [2]string) (loser string)

// Player is a member in the hall.
type Player struct {
	*hallclient.Client
	you atomic.Pointer[wire.EventSelf]
}

// Join brings a member who is logged in to the hall. onTable may be nil.
func Join(ctx context.Context, site *hallclient.Site, onTable func(wire.Table)) (p *Player, err error) {
	p = &Player{}
	p.you.Store(&wire.EventSelf{})
	p.Client, err = hallclient.Connect(ctx, site, hallclient.Options{Reconnect: true, Follow: true, NoLobby: true, OnTable: onTable, OnEvent: func(payload []byte) {
		var news wire.EventNews
		if json.Unmarshal(payload, &news) == nil && news.You != nil && news.You.Table != 0 {
			p.you.Store(news.You)
		}
	}})
	return p, err
}

// Order sends an operation of an event, again and again while its room is not open or the hall is down.
func (p *Player) Order(ctx context.Context, op string, event int64) error {
	for range beats(ctx) {
		err := p.Do(ctx, wire.EventCommand{Op: op, Event: event}, nil)
		if !errors.Is(err, tourney.NoSuchEvent) && !errors.Is(err, hallclient.ErrDisconnected) && !errors.Is(err, wire.NotAuthenticated) {
			return err
		}
	}
	return fmt.Errorf("%s of %s: %w", op, p.Nick(), ctx.Err())
}

// Play goes on until the context ends.
func (p *Player) Play(ctx context.Context, script Script) {
	for range beats(ctx) {
		you := p.you.Load()
		t, seated := p.Table(you.Table)
		if !seated || t.Event != you.Event || t.Seats[0] == nil || t.Seats[1] == nil {
			continue
		}
		if command := p.next(t, script(*you, [2]string{t.Seats[0].Nick, t.Seats[1].Nick})); command.Op != "" {
			command.Table, command.Step = t.Table, &t.Step
			_ = p.Do(ctx, command, nil) // the next beat sees what came of it
		}
	}
}

func (p *Player) next(t wire.Table, loser string) (command wire.Command) {
	moves, mine := []string{"h8", "h9", "i8"}, t.Seats[0]
	if mine.Nick != p.Nick() {
		mine = t.Seats[1]
	}
	switch {
	case loser == "" || t.Status == wire.Over:
	case t.Status == wire.Waiting && !mine.Ready:
		command.Op = "start"
	case len(t.Moves) >= len(moves) && loser == p.Nick():
		command.Op = "resign"
	case len(t.Moves) < len(moves) && t.Turn == p.Nick():
		command.Op, command.At = "move", moves[len(t.Moves)]
	}
	return command
}

// beats yields at once, and then twenty times a second until the context ends.
func beats(ctx context.Context) func(func() bool) {
	return func(yield func() bool) {
		for ctx.Err() == nil && yield() {
			select {
			case <-ctx.Done():
			case <-time.After(50 * time.Millisecond):
			}
		}
	}
}
