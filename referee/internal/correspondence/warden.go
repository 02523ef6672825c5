package correspondence

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/users"
)

const (
	roundEvery = 5 * time.Second
	// roundSize bounds the games, and the orders, of one round. Live moves share their commits.
	roundSize = 10
	// longestGap between two ticks is no outage. A hall that cannot play has no ticks.
	longestGap  = 5 * time.Second
	readTimeout = 10 * time.Second
)

// warden keeps the room's time, and does the rounds of the games that need the room. It holds
// no game in memory: one indexed query finds those that are due, however many are running.
type warden struct {
	h room.Host

	ticked      time.Time // by the monotonic clock
	interrupted bool      // since the last beat
	beaten      time.Time // these two by the store's
	walked      time.Time
	beating     bool // a beat is not yet committed
	walking     bool
	called      bool // by a notice, or by a round that left work
}

func (w *warden) tick() {
	now, admits := w.h.Config().Store.Now(), w.h.Admits()
	w.interrupted = w.interrupted || !admits || time.Since(w.ticked) > longestGap
	w.ticked = time.Now()
	switch {
	case w.beating:
	case w.interrupted && admits || now.Sub(w.beaten).Abs() >= correspondence.BeatEvery:
		w.beaten = now
		w.beat()
	case !w.walking && (w.called || now.Sub(w.walked).Abs() >= roundEvery):
		w.walked, w.walking, w.called = now, true, false
		w.walk()
	}
}

func (w *warden) beat() {
	h, name, interrupted := w.h, w.h.Config().Room, w.interrupted
	var extended bool
	w.beating, w.interrupted = true, !h.Admits()
	h.Write(func(ctx context.Context, tx *store.Tx) (err error) {
		extended, err = correspondence.Beat(ctx, tx, name, interrupted)
		return err
	})
	h.AfterCommit(func() {
		w.beating = false
		if extended {
			for t := range h.StoredTables() {
				h.Attend(t)
			}
		}
	})
}

// trusted tells whether the stored deadlines allow for every outage so far.
func (w *warden) trusted() bool {
	return w.h.Playable() && !w.interrupted && !w.beating && time.Since(w.ticked) <= longestGap
}

// round is the work that waits for the room.
type round struct {
	orders  []correspondence.Order
	senders map[int64]users.Person
	woken   []correspondence.Waking
}

func readRound(ctx context.Context, s *store.Store, room string) (r round, err error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	if r.woken, err = correspondence.Woken(ctx, s, room, roundSize); err != nil {
		return round{}, err
	}
	if r.orders, err = correspondence.Pending(ctx, s, room, roundSize); err != nil {
		return round{}, err
	}
	var senders []int64
	for _, o := range r.orders {
		senders = append(senders, o.Account)
	}
	if r.senders, err = users.People(ctx, s, senders); err != nil {
		return round{}, err
	}
	return r, nil
}

// walk does one round. The next reads only after this one's commit, so nothing is done twice.
func (w *warden) walk() {
	h, cfg, trusted := w.h, w.h.Config(), w.trusted()
	h.Background(func(ctx context.Context) func() {
		r, err := readRound(ctx, cfg.Store, cfg.Room)
		if err != nil && ctx.Err() == nil {
			cfg.Log.Warn().Err(err).Msg("cannot read which correspondence games are due")
		}
		return func() {
			if !h.Playable() {
				r = round{}
			}
			left := 1 + len(r.orders) + len(r.woken)
			done := func() {
				if left--; left == 0 {
					h.AfterCommit(func() { w.walking = false })
				}
			}
			w.called = w.called || len(r.orders) == roundSize || len(r.woken) == roundSize && trusted
			for _, order := range r.orders { // first, since a move may save a game that is overdue
				h.WithGame(order.Code, func(t *room.Table, err error) {
					obey(h, order, r.senders[order.Account], t, err)
					done()
				})
			}
			for _, game := range r.woken {
				h.WithGame(game.Code, func(t *room.Table, err error) {
					game.Overdue = game.Overdue && trusted && w.trusted()
					if err == nil {
						w.lookAt(t, game)
					}
					done()
				})
			}
			done()
		}
	})
}

func (w *warden) lookAt(t *room.Table, game correspondence.Waking) {
	switch gone := slices.Index(game.Gone[:], true); {
	case !t.Playing():
	case gone >= 0:
		t.Abandon(w.h.Now(), gone)
	case game.Overdue && t.Step == game.Step && !t.AwaitsNoPerson():
		t.Overstep(w.h.Now())
	default:
		w.h.Attend(t)
	}
	w.h.Publish(t)
}
