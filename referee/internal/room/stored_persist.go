package room

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
)

// WriteGame is Write for a correspondence game, whose table stays until the commit.
func (h *hall) WriteGame(t *Table, w store.Write) {
	t.Stored.writes++
	h.Write(w)
	h.AfterCommit(func() { t.Stored.writes-- })
}

func (t *Table) progress() correspondence.Progress {
	g := t.Game
	p := correspondence.Progress{
		Step: t.Step, Actions: slices.Clip(g.Log), MoveCount: len(g.Played().Moves), State: t.SavePending(), Turn: g.Players[g.Decider()].ID,
	}
	if seat := g.DrawOfferedBy(); seat != table.NoSeat {
		p.DrawBy = g.Players[seat].ID
	}
	return p
}

// persistStored is persist for a correspondence game, which goes by the store's clock.
func (h *hall) persistStored(t *Table) (finished bool) {
	if t.ended {
		return false
	}
	g, s, now := t.Game, t.Stored, h.cfg.Store.Now()
	for ; t.logged < len(g.Log); t.logged++ {
		g.Log[t.logged].At = now
	}
	if !t.Playing() {
		t.ended = true
		record, step, looking := h.gameRecord(t), t.Step, [2]bool{h.looks(t, 0), h.looks(t, 1)}
		record.Class, record.Ended = s.Class, now
		batch := h.journal.batch()
		batch.Finished = append(batch.Finished, record)
		h.WriteGame(t, func(ctx context.Context, tx *store.Tx) error {
			return correspondence.Close(ctx, tx, record, step, looking)
		})
		return true
	}
	progress, c := t.progress(), t.Correspondence
	if c.Turns != s.turns || progress.Turn != s.saved.Turn {
		progress.TurnBegan = now
		c.Deadline = slices.MaxFunc([]time.Time{now, c.LeaveUntil[g.Decider()]}, time.Time.Compare).Add(g.Settings.Allowance())
	} else if len(progress.Actions) == len(s.saved.Actions) && progress.State == s.saved.State && progress.Step == s.saved.Step {
		return false
	}
	s.saved, s.turns = progress, c.Turns
	h.WriteGame(t, func(ctx context.Context, tx *store.Tx) error {
		return correspondence.Save(ctx, tx, s.Summary, progress)
	})
	if h.looks(t, g.Decider()) {
		h.attend(t, correspondence.PresentPlayer)
	} else {
		h.Attend(t)
	}
	return false
}

// Attend sends the notices that a correspondence game is due, and then shows its deadline as the store has it.
func (h *hall) Attend(t *Table) { h.attend(t, correspondence.AbsentPlayer) }

func (h *hall) attend(t *Table, awaited correspondence.Awaited) {
	if t.AwaitsNoPerson() {
		awaited = correspondence.TheRoom
	}
	var timing correspondence.Timing
	id, turns := t.Stored.ID, t.Correspondence.Turns
	h.WriteGame(t, func(ctx context.Context, tx *store.Tx) (err error) {
		timing, err = correspondence.Attend(ctx, tx, id, awaited)
		return err
	})
	h.AfterCommit(func() {
		// A later turn has its own answer on the way.
		if t.Playing() && t.Correspondence.Turns == turns {
			t.setTiming(timing, h.cfg.Store.Now())
			h.Publish(t)
		}
	})
}

func (t *Table) setTiming(timing correspondence.Timing, now time.Time) {
	for seat, until := range timing.LeaveUntil {
		if !until.After(now) {
			timing.LeaveUntil[seat] = time.Time{}
		}
	}
	t.Correspondence.Deadline, t.Correspondence.LeaveUntil = timing.Deadline, timing.LeaveUntil
}
