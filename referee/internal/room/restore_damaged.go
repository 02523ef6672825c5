package room

import (
	"context"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

// closeDamaged closes a stored table that cannot be opened, so that it does not keep the room shut.
func (h *hall) closeDamaged(s storedTable, running []played.Game) {
	number, step := s.record.Number, s.record.Step
	h.log.Error().Err(s.damage).Int("table", number).Str("state", s.record.State).Msg("a stored table is damaged, and is closed")
	for _, game := range running {
		if game.Table == number { // a move's step is only in the log
			step += int64(len(game.Actions))
		}
	}
	h.numbers.lastStep[number] = step
	h.journal.saveTable(leases.TableRecord{Number: number, Step: step})
}

// voidGame aborts a running game that has no table. Left running, it would
// hold its fixture for good, and keep its players from the computer.
func (h *hall) voidGame(ctx context.Context, game played.Game) error {
	game = h.abortUnplayable(game)
	for _, x := range h.features {
		if x.Voided != nil {
			if err := x.Voided(ctx, game); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *hall) abortUnplayable(game played.Game) played.Game {
	h.log.Error().Str("game", game.Code).Msg("a game cannot go on, and is aborted unrated with its log kept")
	if play, err := games.Replay(game.Spec); err == nil {
		play.Salvage(game.Actions)
		game.SetPlayed(play)
	}
	game.End, game.Ended = "abort", h.cfg.Store.Now()
	batch := h.journal.batch()
	batch.Finished = append(batch.Finished, game)
	return game
}
