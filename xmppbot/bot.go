// Package xmppbot is a referee's link to an XMPP server. It logs in as an
// ordinary account or as a component, keeps a members-only room, paces what it
// sends to the server's rate limit, and reconnects by itself.
package xmppbot

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

// timing holds the waits, which tests shorten.
type timing struct {
	answer     time.Duration // for the server's or the room's answer, from the write
	knock      time.Duration // before the room is first asked again for a seat
	echo       time.Duration // for an announcement to come back from the room
	silence    time.Duration // before a quiet or stalled connection is given up
	sweep      time.Duration // for old members to be removed, before play goes on beside it
	firstRetry time.Duration
	lastRetry  time.Duration
}

var defaultTiming = timing{
	answer: 20 * time.Second, echo: 15 * time.Second, silence: 20 * time.Second, sweep: 3 * time.Second,
	knock: time.Second, firstRetry: 100 * time.Millisecond, lastRetry: 2 * time.Second,
}

// Bot is a link that outlives its connections.
type Bot struct {
	login   stream.Options
	room    string
	players string // Config's PlayersDomain
	rate    int    // as in Config
	crowd   int    // crowdedRoom, which tests lower
	log     zerolog.Logger
	timing  timing
	reread  func() (Config, error)
	watch   func(error)
	tried   correction

	stanzas  writer
	live     atomic.Pointer[session] // nil while the link is down
	lastRate atomic.Int64
	// jidBytes is the length of the latest admitted JID: servers differ by a factor of two.
	jidBytes atomic.Int64
	lastSeat atomic.Pointer[string]
}

// JID is the full JID at which the bot takes commands. No other Bot has it.
func (b *Bot) JID() string { return b.login.JID.Full() }

// Run keeps the link up until ctx ends, and then returns nil. Until the link has
// once been up, a fault that only the operator can mend is returned instead.
func (b *Bot) Run(ctx context.Context, handler link.Handler) error {
	return b.stayUp(ctx, false, handler.Down, func(login stream.Options, everUp bool) (time.Time, error) {
		return b.connect(ctx, login, handler, everUp)
	})
}

// stayUp connects again and again. With everUp set from the start, it gives up for no fault.
func (b *Bot) stayUp(ctx context.Context, everUp bool, down func(error), connect func(stream.Options, bool) (time.Time, error)) error {
	var reported string
	var refusals int
	login := b.login
	for delay := b.timing.firstRetry; ; {
		b.correct(&login)
		upSince, err := connect(login, everUp)
		login.LastEnd = err
		if ctx.Err() != nil {
			return nil
		}
		b.watch(err)
		if !upSince.IsZero() {
			everUp, reported, refusals = true, "", 0
			down(err)
			if time.Since(upSince) > b.timing.lastRetry {
				delay = b.timing.firstRetry
			}
		}
		fault, explained := errors.AsType[*stream.Fault](err)
		if explained && fault.Lasting && !everUp {
			return err
		}
		if err.Error() != reported {
			reported = err.Error()
			b.log.Warn().Err(err).Msg("no link to the XMPP server; retrying")
		}
		switch {
		case explained && fault.Lasting:
			refusals++
			b.AwaitCorrection(ctx, refusals)
		case explained && fault.Unwelcome:
			b.AwaitCorrection(ctx, 1)
		default:
			sleep(ctx, delay/2+rand.N(delay/2))
		}
		if ctx.Err() != nil {
			return nil
		}
		delay = min(2*delay, b.timing.lastRetry)
	}
}

// connect lives through one connection. The time is zero if the link never came up.
func (b *Bot) connect(ctx context.Context, login stream.Options, handler link.Handler, everUp bool) (upSince time.Time, err error) {
	s, err := b.open(ctx, login, handler)
	if err != nil {
		return time.Time{}, err
	}
	defer s.close()
	s.learnPace()
	if !everUp {
		s.awaitPlayersDomain()
	}
	// Games do not depend on the room, so once there may be games, it cannot hold the link down.
	roomErr := s.room.establish()
	if s.ctx.Err() != nil {
		return time.Time{}, context.Cause(s.ctx)
	} else if roomErr != nil && !everUp {
		return time.Time{}, roomErr
	}

	upSince = time.Now()
	b.live.Store(s)
	defer b.live.Store(nil)
	b.log.Info().Str("jid", b.JID()).Str("room", b.room).Int64("bytes_per_s", b.lastRate.Load()).Msg("linked to the XMPP server")
	b.watch(nil)
	s.inbox.open()
	s.room.keep(roomErr)
	return upSince, context.Cause(s.ctx)
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
