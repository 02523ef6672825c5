package room

import (
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

// persist queues a table's writes, and reports whether its game has just ended.
func (h *hall) persist(t *Table) (finished bool) {
	if t.Stored != nil {
		return h.persistStored(t)
	}
	g, wall := t.Game, time.Now()
	onlyMoved := false
	if g != nil && g.Code != t.code {
		t.code, t.logged, t.ended, g.Started = g.Code, 0, false, wall
		h.games++
		batch := h.journal.batch()
		batch.Started = append(batch.Started, h.gameRecord(t))
	}
	if g != nil && !t.ended {
		onlyMoved = len(g.Log) == t.logged+1 && t.Step == t.Shown.Step+1 && t.Playing()
		for ; t.logged < len(g.Log); t.logged++ {
			g.Log[t.logged].At = wall
			batch := h.journal.batch()
			batch.Actions = append(batch.Actions, leases.LoggedAction{Game: g.Code, Line: g.Log[t.logged]})
		}
		if finished = !t.Playing(); finished {
			t.ended = true
			h.games--
			record := h.gameRecord(t)
			record.Ended = wall
			batch := h.journal.batch()
			batch.Finished = append(batch.Finished, record)
		}
	}
	// A move's step is in the log, so the common case rewrites no table.
	if !onlyMoved {
		if record := (leases.TableRecord{Number: t.Number, Step: t.Step, State: t.Save()}); record.State != t.saved.State || record.Step != t.saved.Step && !t.Playing() {
			t.saved = record
			h.journal.saveTable(record)
		}
	}
	return finished
}

func (h *hall) gameRecord(t *Table) played.Game {
	g := t.Game
	record := played.Game{
		Code: g.Code, Room: h.cfg.Room, Table: t.Number, Spec: g.Settings.Spec, TimeControl: g.Settings.TimeControl,
		Class: games.ClassOf(g.Module.Info), Rated: t.Rated(), Private: g.Settings.Private,
		Players: [2]int64{g.Players[g.Opener].ID, g.Players[1-g.Opener].ID}, Started: g.Started,
	}
	if t.Fixture != nil {
		record.Event, record.Official = t.Fixture.Event, t.Fixture.Official
	}
	if g.End != "" {
		record.End, record.Result, record.Actions = g.End, g.Result, g.Log
		record.SetPlayed(g.Played())
		record.Quick = g.Module.Lengths.Quick
	}
	return record
}
