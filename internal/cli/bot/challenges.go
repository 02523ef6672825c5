package bot

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

const (
	// siteTime is short, since moves wait meanwhile.
	siteTime = 3 * time.Second
	// rematchTime is how long the bot stays at a table after a game.
	rematchTime = 5 * time.Minute
)

func (b *bot) callSite(ctx context.Context, method, path string, out any) error {
	ctx, cancel := context.WithTimeout(ctx, siteTime)
	defer cancel()
	return b.site.Send(ctx, method, "/api/v1/challenges"+path, nil, out)
}

// answerChallenges goes from the oldest to the newest.
func (b *bot) answerChallenges(ctx context.Context) error {
	var standing wire.Challenges
	if err := b.callSite(ctx, http.MethodGet, "", &standing); err != nil {
		return err
	}
	for _, c := range slices.Backward(standing.Received) {
		reason, err := b.take(ctx, c)
		if reason != "" {
			b.Log.Info().Str("from", c.Nick).Str("reason", reason).Msg("declining a challenge")
			err = b.callSite(ctx, http.MethodDelete, "/"+c.Code+"?reason="+reason, nil)
		}
		if err != nil && !errors.Is(err, wire.NoSuchChallenge) {
			return err
		}
	}
	return nil
}

// take gives the reason why it has not.
func (b *bot) take(ctx context.Context, c wire.ChallengeRow) (reason string, err error) {
	if reason := b.refusal(c.Nick, c.Settings); reason != "" {
		return reason, nil
	}
	var taken wire.Challenged
	switch err := b.client.Do(ctx, map[string]string{"op": "take", "code": c.Code}, &taken); {
	case errors.Is(err, wire.TooManyTables):
		for _, t := range b.client.Tables() {
			if t.Status != wire.Playing { // only a rematch was waited for there
				if err := b.leave(ctx, t); err != nil {
					return "", err
				}
				return b.take(ctx, c)
			}
		}
		return wire.BotBusy, nil
	case errors.Is(err, wire.HallFull):
		return wire.BotBusy, nil
	case errors.Is(err, wire.OtherRoom):
		return wire.BotAway, nil
	case errors.Is(err, wire.Blocked):
		return wire.BotPlayer, nil
	case err != nil || taken.Table == 0:
		return "", err
	}
	_, err = b.client.State(ctx, taken.Table) // so that the next challenge finds this game counted
	return "", err
}

// refusal gives the reason against beginning a game now, or "".
func (b *bot) refusal(nick string, s wire.Settings) string {
	if reason := b.objection(nick, s); reason != "" {
		return reason
	}
	playing := 0
	for _, t := range b.client.Tables() {
		if t.Status == wire.Playing && b.seatAt(t) >= 0 {
			playing++
		}
	}
	if playing >= b.MaxGames {
		return wire.BotBusy
	}
	return ""
}

// linger waits at a table for a rematch, which it answers as it would a challenge.
func (b *bot) linger(ctx context.Context, t wire.Table, seat int) error {
	if _, known := b.idleSince[t.Table]; !known {
		b.idleSince[t.Table] = time.Now()
	}
	if seat < 0 || t.Seats[1-seat] == nil || time.Since(b.idleSince[t.Table]) > rematchTime {
		return b.leave(ctx, t)
	}
	other := t.Seats[1-seat]
	if !other.Ready {
		return nil
	}
	if reason := b.refusal(other.Nick, t.Settings); reason != "" {
		b.Log.Info().Str("from", other.Nick).Str("reason", reason).Msg("declining a rematch")
		return b.leave(ctx, t)
	}
	return b.client.Do(ctx, wire.Command{Op: "start", Table: t.Table, Step: &t.Step}, nil)
}

func (b *bot) leave(ctx context.Context, t wire.Table) error {
	delete(b.idleSince, t.Table)
	return b.client.Do(ctx, wire.Command{Op: "leave", Table: t.Table}, nil)
}
