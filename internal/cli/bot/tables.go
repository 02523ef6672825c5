package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

const (
	// idleTime is how long the bot stays at a table without a game.
	idleTime = 5 * time.Minute
	// mostInvitations may wait for an answer.
	mostInvitations = 16
)

// enter sends a command that brings the bot to one more table. If need be, it first leaves one that has no game.
func (b *bot) enter(ctx context.Context, command, answer any) error {
	err := b.client.Do(ctx, command, answer)
	tables := b.client.Tables()
	idle := slices.IndexFunc(tables, func(t wire.Table) bool { return t.Status != wire.Playing })
	if !errors.Is(err, wire.TooManyTables) || idle < 0 {
		return err
	}
	if err := b.leave(ctx, tables[idle], wire.BotBusy); err != nil {
		return err
	}
	return b.client.Do(ctx, command, answer)
}

// answerInvitation comes to the table in any case, since a reason is given by leaving one.
func (b *bot) answerInvitation(ctx context.Context, from string, number int) error {
	var t wire.Table
	if err := b.enter(ctx, wire.Command{Op: "join", Table: number}, &t); err != nil || b.seatAt(t) >= 0 {
		return err
	}
	reason := b.refusal(from, t.Settings)
	if t.Status == wire.Playing { // to take over a side would be to analyse any position on demand
		reason = wire.BotSeat
	}
	if reason == "" {
		switch err := b.client.Do(ctx, wire.Command{Op: "sit", Table: number}, nil); {
		case errors.Is(err, wire.SeatTaken):
			reason = wire.BotSeat
		case errors.Is(err, wire.TooManyTables):
			reason = wire.BotBusy
		case errors.Is(err, wire.Blocked), errors.Is(err, wire.RatingTooLow):
			reason = wire.BotPlayer
		default:
			return err
		}
	}
	b.Log.Info().Str("from", from).Str("reason", reason).Msg("declining an invitation")
	return b.leave(ctx, t, reason)
}

// linger waits at a table for the other player's Start, which it answers as it would a challenge.
func (b *bot) linger(ctx context.Context, t wire.Table, seat int) error {
	if _, known := b.idleSince[t.Table]; !known {
		b.idleSince[t.Table] = time.Now()
	}
	if seat < 0 || t.Seats[1-seat] == nil && t.Owner == b.client.Nick() || time.Since(b.idleSince[t.Table]) > idleTime {
		return b.leave(ctx, t, "")
	}
	other := t.Seats[1-seat]
	if other == nil || !other.Ready {
		return nil
	}
	reason := b.refusal(other.Nick, t.Settings)
	if other.Kind == "computer" { // which is always ready for one more
		reason = wire.BotPlayer
	}
	if reason != "" {
		b.Log.Info().Str("from", other.Nick).Str("reason", reason).Msg("declining to start")
		return b.leave(ctx, t, reason)
	}
	return b.client.Do(ctx, wire.Command{Op: "start", Table: t.Table, Step: &t.Step}, nil)
}

// leave tells those who stay the reason, if there is one.
func (b *bot) leave(ctx context.Context, t wire.Table, reason string) error {
	delete(b.idleSince, t.Table)
	return b.client.Do(ctx, wire.Command{Op: "leave", Table: t.Table, Reason: reason}, nil)
}
