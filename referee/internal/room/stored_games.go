package room

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/users"
)

// storedGames holds the correspondence games that somebody looks at, or that the room has work in.
// A game is read once at a time, and put away only when all its writes are committed, so no read is stale.
type storedGames struct {
	tables  map[int]*Table
	byCode  map[string]*Table
	loading map[string][]func(*Table, error)
}

// StoredGame is what the room knows of a correspondence game beside its table.
type StoredGame struct {
	correspondence.Summary           // as it was read
	Notes                  [2]string // by seat

	saved  correspondence.Progress
	turns  int // the table's count, as of saved
	writes int // not yet committed
}

// WithGame calls use, perhaps at once, with the table of a correspondence game whose home this room is.
// Unless somebody comes to it, the table is not to be kept beyond that call.
func (h *hall) WithGame(code string, use func(*Table, error)) {
	games := &h.stored
	if t := games.byCode[code]; t != nil {
		use(t, nil)
		return
	}
	if games.loading[code] = append(games.loading[code], use); len(games.loading[code]) > 1 {
		return
	}
	h.Background(func(ctx context.Context) func() {
		ctx, cancel := context.WithTimeout(ctx, commitTimeout)
		defer cancel()
		var accounts map[int64]users.Person
		whole, err := correspondence.Load(ctx, h.cfg.Store, code)
		if err == nil {
			accounts, err = users.People(ctx, h.cfg.Store, whole.Players[:])
		}
		return func() {
			var t *Table
			switch {
			case h.health.stalled || h.stopping:
				err = wire.Paused
			case errors.Is(err, store.ErrNotFound), err == nil && whole.Code != code: // MySQL ignores trailing spaces
				err = wire.NoGame
			case err != nil:
			case whole.Room != h.cfg.Room:
				err = wire.Refusal{Code: wire.OtherRoom, Room: whole.Room}
			default:
				t, err = h.layOut(whole, accounts)
			}
			waiting := games.loading[code]
			delete(games.loading, code)
			for _, use := range waiting {
				use(t, err)
			}
		}
	})
}

func (h *hall) layOut(g correspondence.Whole, accounts map[int64]users.Person) (*Table, error) {
	var players [2]*table.Person
	for seat, id := range g.Players {
		account := accounts[id]
		account.ID = id
		players[seat] = &h.Know(account).Person
		if slices.ContainsFunc(h.door.recent, func(n heardNotice) bool { return n.Kind == store.NoticeAccount && n.Subject == id }) {
			h.reload([]int64{id}) // it may have changed since it was read
		}
	}
	saved := table.Saved{Game: g.Code, Settings: wire.Settings{
		Spec: g.Spec, TimeControl: g.TimeControl, Rated: g.Rated, NoTakebacks: g.NoTakebacks, ShowFouls: g.ShowFouls, Private: g.Private,
	}}
	if g.Event != 0 {
		saved.Fixture = &table.Fixture{Event: g.Event, Official: g.Official, Players: g.Players, Tag: g.Tag}
	}
	state, err := table.RestoreByDays(g.Table, g.Step, saved, *storedTable{game: &g.Summary.Game}.latest(), players)
	if err != nil {
		h.voidStoredGame(g, err)
		return nil, wire.NoGame
	}
	if err := state.RestorePending(cmp.Or(g.State, "{}")); err != nil {
		h.log.Error().Err(err).Str("game", g.Code).Msg("a game's proposals and conditional moves are damaged, and are dropped")
	}
	t := &Table{Table: state, Stored: &StoredGame{Summary: g.Summary, Notes: g.Notes}, code: g.Code, logged: len(g.Actions), ended: !g.Ended.IsZero()}
	t.Game.Started = g.Started
	t.Stored.saved = t.progress()
	t.Stored.saved.Turn = g.Turn // which, in a new game, is only a guess
	t.Stored.saved.Step = g.Step // so that one behind the log is mended, and does not hold the deadline off
	t.setTiming(g.Timing, h.cfg.Store.Now())
	for _, change := range g.Changes {
		t.showRating(&g.Summary.Game, change)
	}
	for _, line := range g.Chat {
		said := wire.Line{Nick: g.Nicks[slices.Index(g.Players[:], line.Account)], Text: line.Text, At: line.At.UnixMilli()}
		t.chat.said = append(t.chat.said, tableLine{spokenLine{said, t.Stored.Players[:]}, line.Account, line.Key})
	}
	t.Shown = t.View(h.now)
	t.audience.view = t.Shown
	h.stored.tables[t.Number], h.stored.byCode[g.Code] = t, t
	for _, id := range g.Players {
		h.people[id].storedGames++
	}
	notify(h, func(x *Feature) func(*Table) { return x.Loaded }, t)
	h.Publish(t)
	return t, nil
}

// voidStoredGame aborts a correspondence game that will not replay.
func (h *hall) voidStoredGame(g correspondence.Whole, damage error) {
	h.log.Error().Err(damage).Str("game", g.Code).Msg("a correspondence game is damaged")
	if g.Ended.IsZero() {
		aborted := h.abortUnplayable(g.Summary.Game)
		h.Write(func(ctx context.Context, tx *store.Tx) error {
			return correspondence.Close(ctx, tx, aborted, g.Step, [2]bool{})
		})
	}
}

// putAwayGames drops the tables of the correspondence games that nobody needs.
func (h *hall) putAwayGames() {
	for _, t := range h.stored.tables {
		if len(t.People) > 0 || t.Stored.writes > 0 || t.AwaitsNoPerson() {
			continue
		}
		t.Closed = true
		delete(h.stored.tables, t.Number)
		delete(h.stored.byCode, t.code)
		for _, id := range t.Stored.Players {
			h.people[id].storedGames--
		}
		notify(h, func(x *Feature) func(*Table) { return x.Closed }, t)
	}
}
