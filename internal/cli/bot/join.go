package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

const connectTime = 20 * time.Second

var errUnwanted = errors.New("the hall does not take this bot's terms")

// final words the refusals of a token that no further try can mend.
var final = map[wire.Code]string{
	"bad-key":      "the hall does not know this key; issue a new one under Account → Your bots",
	"banned":       "this bot or its owner is banned from the hall",
	"no-such-room": "--room: the hall has no such room",
}

// join checks the key and the program, and only then enters the room. end is for a key that stops working.
func join(ctx context.Context, c *Config, end func(error)) (b *bot, err error) {
	if err := c.complete(); err != nil {
		return nil, err
	}
	b = &bot{
		site: hallclient.NewSite(c.Hall), news: make(chan struct{}, 1), invitations: make(chan wire.Notice, mostInvitations),
		games: map[string]*running{}, idleSince: map[int]time.Time{},
	}
	b.site.Header = http.Header{"Authorization": {"Bearer " + c.Key}}
	ticket := func(ctx context.Context) (wire.Ticket, error) {
		ctx, cancel := context.WithTimeout(ctx, connectTime)
		defer cancel()
		ticket, err := b.site.Ticket(ctx, c.Room)
		if code, refused := errors.AsType[wire.Code](err); refused && final[code] != "" {
			err = errors.New(final[code])
			end(err)
		} else if err != nil {
			err = fmt.Errorf("no hall is open at %s: %w", c.Hall, err)
		}
		return ticket, err
	}
	if _, err := ticket(ctx); err != nil {
		return nil, err
	}
	if b.engine, err = examine(ctx, c); err != nil {
		return nil, err
	}
	b.client, err = hallclient.Connect(ctx, b.site, hallclient.Options{
		Ticket: ticket, Reconnect: true, NoLobby: true,
		OnHello: func(wire.Welcome) {
			b.greeted.Store(true)
			b.wake()
		},
		OnDown: func(cause error) {
			c.Log.Warn().Err(cause).Msg("the link to the hall is lost")
			b.wake()
		},
		OnEvent: b.hear,
		OnTable: func(t wire.Table) {
			b.heard.Store(t.Table, time.Now())
			b.wake()
		},
	})
	return b, err
}

func (b *bot) hear(payload []byte) {
	var notice wire.Notice
	switch err := json.Unmarshal(payload, &notice); {
	case err != nil:
	case notice.Type == "challenges":
		b.challenged.Store(true)
		b.wake()
	case notice.Type == "invitation" && notice.Row != nil:
		select {
		case b.invitations <- notice:
		default:
		}
	}
}

// arrive follows each hello. The hall forgets the terms of a bot that has gone.
func (b *bot) arrive(ctx context.Context) error {
	for _, number := range b.client.Welcome().Tables {
		if _, err := b.client.State(ctx, number); err != nil && !errors.Is(err, wire.NoSuchTable) {
			return err
		}
	}
	var listed wire.BotRow
	switch err := b.client.Do(ctx, map[string]any{"op": "terms", "terms": b.Terms}, &listed); {
	case errors.Is(err, wire.BadRequest.Because("game")):
		return fmt.Errorf("%w: it offers none of %v", errUnwanted, b.Terms.Games)
	case errors.Is(err, wire.BadRequest):
		return fmt.Errorf("%w (%w): it may run an older herna", errUnwanted, err)
	case err != nil:
		return err
	}
	b.challenged.Store(true)
	b.Log.Info().Str("nick", listed.Nick).Strs("games", listed.Terms.Games).Bool("swap2board", b.knowsSwap2).Msg("waiting for challenges")
	return nil
}
