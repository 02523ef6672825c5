package notices

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
)

const (
	courierPoll = 2 * time.Second
	// stopGrace lets a parcel that is under way arrive when the hall stops, so that it is not sent again.
	stopGrace = 2 * time.Second
	// recordTime and the longest patience together stay within bell.ClaimLife.
	recordTime = 10 * time.Second
)

// How a sending can fail for good. Any other error is worth another attempt.
var (
	errRefused = errors.New("refused")
	errGone    = errors.New("the route leads nowhere")
)

// courier delivers one channel. It holds no transaction while it sends.
type courier struct {
	store    *store.Store
	log      zerolog.Logger
	channel  bell.Channel
	atOnce   int
	patience time.Duration
	send     func(context.Context, bell.Parcel) error
}

// deliver returns when nothing is due or under way. A parcel that hangs takes up only its own slot.
func (c courier) deliver(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	done := make(chan struct{}, c.atOnce)
	for underway := 0; ; {
		if underway < c.atOnce {
			parcels, err := bell.Claim(ctx, c.store, c.channel, c.atOnce-underway)
			for _, p := range parcels {
				underway++
				running.Go(func() {
					c.carry(ctx, p)
					done <- struct{}{}
				})
			}
			if err != nil || underway == 0 {
				return err
			}
		}
		select {
		case <-done:
			underway--
		case <-time.After(courierPoll):
		case <-ctx.Done():
			return nil
		}
	}
}

func (c courier) carry(ctx context.Context, p bell.Parcel) {
	sending, giveUp := context.WithTimeout(context.WithoutCancel(ctx), c.patience)
	defer giveUp()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, giveUp) })()
	err := c.send(sending, p)

	recording, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTime)
	defer cancel()
	log := c.log.With().Str("channel", string(c.channel)).Int64("account", p.Account).Logger()
	switch {
	case err == nil:
		err = bell.Finish(recording, c.store, p)
	case errors.Is(err, errGone):
		err = bell.Drop(recording, c.store, p.Route)
	case errors.Is(err, errRefused):
		log.Warn().Err(err).Msg("notices were refused, and will not be tried again")
		err = bell.Finish(recording, c.store, p)
	default:
		log.Warn().Err(err).Msg("notices were not sent; each is tried a few times")
		err = bell.Fail(recording, c.store, p)
	}
	if err != nil {
		log.Warn().Err(err).Msg("the outcome of sending notices was not stored, so they may be sent again")
	}
}

// shorten makes one line of at most so many characters.
func shorten(text string, most int) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > most {
		return string(line[:most-1]) + "…"
	}
	return string(line)
}
