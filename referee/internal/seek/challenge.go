package seek

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/users"
)

func readSettings(c *room.Call) (wire.Settings, error) {
	if c.Settings != nil && c.Days != 0 {
		return c.ReadSettingsByDays()
	}
	return c.ReadSettings(false)
}

func (m *matchmaker) challenge(c *room.Call) (any, error) {
	switch account := c.Sender.Account; {
	case !c.Sender.IsMember():
		return nil, refusals[challenges.ErrMembersOnly]
	case c.Nick == "":
		return nil, wire.BadRequest.Because("nick")
	case account.MutedUntil.After(time.Now()):
		refusal := wire.Refusal{Code: wire.Muted, Sanction: wire.Sanction{Text: account.MuteReason}}
		if account.MutedUntil.Before(users.Forever) {
			refusal.Until = account.MutedUntil.UnixMilli()
		}
		return nil, refusal
	}
	s, err := readSettings(c)
	if err != nil {
		return nil, err
	}
	return m.post(c, s, c.Nick)
}

// post stores a challenge to a nick, or without one a seek by days.
func (m *matchmaker) post(c *room.Call, settings wire.Settings, nick string) (any, error) {
	asked, ifBot := m.offer(c.Sender, settings), m.botsObjection(nick, c.Sender, settings)
	return m.await(c, func(ctx context.Context, s *store.Store) (func() (any, error), error) {
		if nick != "" {
			to, err := users.ByNick(ctx, s, nick)
			if errors.Is(err, store.ErrNotFound) {
				err = wire.NoSuchPlayer.Because("unknown-nick")
			} else if to.Kind == users.Bot {
				err = cmp.Or(ifBot, refuseIfRated(ctx, s, asked.From))
			}
			if asked.To = to.ID; err != nil {
				return nil, err
			}
		}
		posted, err := challenges.Post(ctx, s, asked)
		return answerWith(posted), err
	})
}

func answerWith(c challenges.Challenge) func() (any, error) {
	answer := wire.Challenged{Code: c.Code, State: string(c.State)}
	if c.State == challenges.Taken && c.ByDays() {
		answer.Room = c.Room
	}
	return func() (any, error) { return answer, nil }
}
