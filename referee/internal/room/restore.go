package room

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

// storedTable is an open table as the last referee left it.
type storedTable struct {
	record leases.TableRecord
	saved  table.Saved
	game   *played.Game
	damage error // why it cannot be opened again
}

func (s storedTable) latest() *table.Stored {
	if g := s.game; g != nil {
		return &table.Stored{Spec: g.Spec, TimeControl: g.TimeControl, Rated: g.Rated, Log: g.Actions, End: g.End, Result: g.Result}
	}
	return nil
}

// storedRoom is what the last referee left.
type storedRoom struct {
	tables   []storedTable
	running  []played.Game
	accounts map[int64]users.Person
}

// restore takes the room over from the database. Its games stay paused until their players are back.
func (h *hall) restore(ctx context.Context) error {
	stored, err := h.load(ctx)
	if err != nil {
		return err
	}
	if h.identity, err = identity.Read(ctx, h.cfg.Store.HallReader); err != nil {
		return err
	}
	// An earlier try may have got part of the way.
	clear(h.tables)
	clear(h.people)
	h.games, h.journal.open, h.journal.said = 0, nil, nil
	h.startFeatures()

	person := func(id int64) *table.Person {
		account := stored.accounts[id]
		account.ID = id // a guest may have been purged since
		return &h.Know(account).Person
	}
	adopted := map[string]bool{}
	for _, s := range stored.tables {
		var state *table.Table
		if s.damage == nil {
			state, s.damage = table.Restore(s.record.Number, s.record.Step, s.saved, s.latest(), person)
		}
		if s.damage != nil {
			h.closeDamaged(s, stored.running)
			continue
		}
		h.adopt(state, s)
		adopted[s.saved.Game] = true
	}
	for _, game := range stored.running {
		if !adopted[game.Code] {
			if err := h.voidGame(ctx, game); err != nil {
				return err
			}
		}
	}
	for _, x := range h.features {
		if x.Restore != nil {
			if err := x.Restore(ctx); err != nil {
				return err
			}
		}
	}
	for _, t := range h.tables {
		h.Publish(t)
	}
	return nil
}

func (h *hall) adopt(state *table.Table, s storedTable) {
	t := h.host(state)
	t.saved = s.record
	for _, present := range t.People {
		p := h.people[present.ID]
		p.Tables = append(p.Tables, t)
	}
	if s.game != nil {
		t.code, t.logged, t.ended, t.Game.Started = s.game.Code, len(s.game.Actions), !t.Playing(), s.game.Started
	}
	if t.Playing() {
		h.games++
		t.Orphan(h.now)
	}
}

func (h *hall) load(ctx context.Context) (storedRoom, error) {
	recovery, err := h.lease.Recover(ctx)
	if err != nil {
		return storedRoom{}, err
	}
	stored := storedRoom{running: recovery.Running}
	running := map[string]*played.Game{}
	for i := range recovery.Running {
		running[recovery.Running[i].Code] = &recovery.Running[i]
	}
	var ids []int64
	for _, record := range recovery.Tables {
		if record.State == "" {
			h.numbers.lastStep[record.Number] = record.Step
			continue
		}
		s := storedTable{record: record}
		s.saved, s.damage = table.Read(record.State)
		ids = append(ids, s.saved.People...)
		if code := s.saved.Game; code != "" && s.damage == nil {
			ids = append(ids, s.saved.Players[:]...)
			if s.game = running[code]; s.game == nil {
				finished, err := played.Find(ctx, h.cfg.Store, code)
				if err != nil && !errors.Is(err, store.ErrNotFound) {
					return storedRoom{}, fmt.Errorf("game %s: %w", code, err)
				}
				s.game, s.damage = &finished, err
			}
		}
		stored.tables = append(stored.tables, s)
	}
	slices.Sort(ids)
	stored.accounts, err = users.People(ctx, h.cfg.Store, slices.Compact(ids))
	return stored, err
}
