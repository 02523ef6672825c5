package computer

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/users"
)

// challengeByDays begins a correspondence game with the computer, and brings the caller to its table.
func (c *computer) challengeByDays(call *room.Call, s wire.Settings, nick string, opener int) (any, error) {
	h, db, id := c.h, c.h.Config().Store, call.Sender.ID
	module, err := games.Find(s.Game)
	if err != nil {
		return nil, err
	}
	if opener == table.NoSeat {
		opener = rand.IntN(2) //nolint:gosec // the generator is unpredictable enough for a coin
	}
	g := correspondence.New{
		Code: room.NewCode(), Room: h.Config().Room, Spec: s.Spec, Class: games.ClassOf(module.Info), Days: s.Days,
		Private: s.Private, NoTakebacks: s.NoTakebacks, ShowFouls: s.ShowFouls,
	}
	return h.Await(call, func(ctx context.Context) (func() (any, error), error) {
		account, err := users.ComputerNamed(ctx, db, nick)
		if err == nil {
			err = c.refuseIfRated(ctx, id)
		}
		if err != nil {
			return nil, err
		}
		g.Players[opener], g.Players[1-opener] = id, account.ID
		return func() (any, error) { return h.Visit(call, g.Code) }, db.Write(ctx, func(tx *store.Tx) error {
			free, err := correspondence.HasRoomIn(ctx, tx, id)
			if err != nil {
				return err
			} else if !free {
				return wire.TooManyGames
			}
			return correspondence.Begin(ctx, tx, g)
		})
	})
}
