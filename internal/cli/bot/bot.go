package bot

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// retryEvery is how soon what has failed is tried again, if no news comes first.
const retryEvery = time.Second

// bot has one loop, which compares the latest snapshots with what it should have done. So
// a lost answer, a lost link and a restart of either side all mend the same way.
type bot struct {
	engine
	site   *hallclient.Site
	client *hallclient.Client

	// These five are set by the client's goroutines.
	news                chan struct{}
	invitations         chan wire.Notice
	greeted, challenged atomic.Bool
	heard               sync.Map // when each table's clocks were last told

	games     map[string]*running // by code
	idleSince map[int]time.Time
	thinking  sync.WaitGroup
	trouble   string // the last that was logged
}

// Run plays until ctx ends, or the hall puts the bot out. It leaves its games running, for another Run to go on with.
func Run(ctx context.Context, config Config) error {
	life, end := context.WithCancelCause(ctx)
	defer end(nil)
	b, err := join(life, &config, end)
	if err == nil {
		err = b.serve(life)
		end(nil)
		b.client.Close()
		for code := range b.games {
			b.dismiss(code)
		}
		b.thinking.Wait()
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (b *bot) wake() {
	select {
	case b.news <- struct{}{}:
	default:
	}
}

func (b *bot) heardAt(table int) time.Time {
	if at, known := b.heard.Load(table); known {
		return at.(time.Time)
	}
	return time.Now()
}

func (b *bot) serve(ctx context.Context) error {
	retry := time.NewTicker(retryEvery)
	defer retry.Stop()
	for ctx.Err() == nil {
		if err := b.client.Err(); err != nil {
			return fmt.Errorf("the bot was put out of the hall, as when its key is revoked: %w", err)
		}
		if b.greeted.Swap(false) {
			if err := b.arrive(ctx); errors.Is(err, errUnwanted) {
				return err
			} else if b.note(ctx, err) {
				b.greeted.Store(true)
			}
		}
		if !b.greeted.Load() { // or some of its tables may be unknown
			b.attend(ctx)
		}
		select {
		case <-ctx.Done():
		case <-b.news:
		case invitation := <-b.invitations:
			if err := b.answerInvitation(ctx, invitation.From, invitation.Row.Table); err != nil && ctx.Err() == nil {
				b.Log.Info().Err(err).Str("from", invitation.From).Msg("an invitation could not be answered")
			}
		case <-retry.C:
		}
	}
	return context.Cause(ctx)
}

func (b *bot) attend(ctx context.Context) {
	tables, goingOn := b.client.Tables(), map[string]bool{}
	maps.DeleteFunc(b.idleSince, func(number int, _ time.Time) bool {
		return !slices.ContainsFunc(tables, func(t wire.Table) bool { return t.Table == number && t.Status != wire.Playing })
	})
	for _, t := range tables {
		seat := b.seatAt(t)
		if t.Status == wire.Playing && seat >= 0 {
			goingOn[t.Code] = true
			b.note(ctx, b.play(ctx, t, seat))
			continue
		}
		if g := b.games[t.Code]; g != nil {
			g.mind.log.Info().Str("result", t.Result).Str("end", t.End).Str("black", t.Black).Msg("the game is over")
		}
		b.note(ctx, b.linger(ctx, t, seat))
	}
	for code := range b.games {
		if !goingOn[code] {
			b.dismiss(code)
		}
	}
	if b.challenged.Swap(false) && b.note(ctx, b.answerChallenges(ctx)) {
		b.challenged.Store(true)
	}
}

// seatAt is -1 where the bot has no seat.
func (b *bot) seatAt(t wire.Table) int {
	return slices.IndexFunc(t.Seats[:], func(s *wire.Seat) bool { return s != nil && s.Nick == b.client.Nick() && !s.Vacant })
}

// passing are the failures that the next snapshot mends.
var passing = []error{hallclient.ErrDisconnected, wire.StaleStep, wire.Paused, wire.NoGame, wire.OutOfTime, wire.NotAllowed}

// note tells whether there is an error, and logs one that is new.
func (b *bot) note(ctx context.Context, err error) bool {
	if err == nil {
		return false
	}
	if ctx.Err() == nil && err.Error() != b.trouble && !slices.ContainsFunc(passing, func(known error) bool { return errors.Is(err, known) }) {
		b.trouble = err.Error()
		b.Log.Warn().Err(err).Msg("a request to the hall has failed, and is tried again")
	}
	return true
}
