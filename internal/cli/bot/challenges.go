package bot

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// siteTime is short, since moves wait meanwhile.
const siteTime = 3 * time.Second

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
	switch err := b.enter(ctx, map[string]string{"op": "take", "code": c.Code}, &taken); {
	case errors.Is(err, wire.TooManyTables), errors.Is(err, wire.HallFull):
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
