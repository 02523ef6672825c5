package contests

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrLive says that a tournament is open or running, when only its referee changes it.
var ErrLive = errors.New("the tournament is in its room's hands")

// EntryState is where a player stands with a tournament.
type EntryState string

// The states of an entry.
const (
	EntryApplied   EntryState = "applied" // awaits the organiser
	EntryEntered   EntryState = "entered"
	EntryWithdrawn EntryState = "withdrawn"
	EntryAbsent    EntryState = "absent" // withdrawn by the hall, until readmitted
	EntryRefused   EntryState = "refused"
)

// Entry is a player's part in a tournament.
type Entry struct {
	Account int64
	Nick    string
	Country string
	Rating  int // when they entered; 0 if they had none
	State   EntryState
	Seed    int // their number in a round robin or a knockout, once it has begun
	Points  float64
	Place   int // with Points, set at the end for those who were ever paired
}

// Pairing is one board of one round.
type Pairing struct {
	Round, Board int
	Players      [2]int64 // the opener first; the second is 0 for a bye
	Game         string   // its code, once begun
	Outcome      string   // empty while pending
	// Counts has the players' scores in a game that ended by a count. It is stored with the game.
	Counts [2]float64

	Match int       // in a knockout, its place in the round's bracket; 0 once it is not needed
	Due   time.Time // in one by deadlines
}

// Tournament is any event but a league, whole. Change it in place, only
// ever appending to its lists, and save it with Changes.
type Tournament struct {
	Event
	Entries  []Entry   // in order of arrival
	Pairings []Pairing // by round and board
	Invited  []int64   // in an invitational
	Journal

	saved struct {
		event    Event
		entries  []Entry
		pairings []Pairing
		invited  []int64
	}
}

// FindTournament returns a tournament, or ErrNotFound.
func FindTournament(ctx context.Context, s *store.Store, id int64) (*Tournament, error) {
	return readTournament(ctx, s.Reader, id)
}

func readTournament(ctx context.Context, q query.Querier, id int64) (*Tournament, error) {
	event, err := readEvent(ctx, q, id)
	if err != nil {
		return nil, err
	}
	if event.Format == TeamLeague {
		return nil, store.ErrNotFound
	}
	t := &Tournament{Event: event}
	if t.Invited, err = readInvited(ctx, q, event); err != nil {
		return nil, err
	}
	// Pairings first, so that all their players are among the entries even if the event goes on meanwhile.
	t.Pairings, err = query.All(ctx, q, func(p *Pairing) []any {
		return []any{&p.Round, &p.Board, &p.Players[0], &p.Players[1], &p.Game, &p.Outcome, &p.Match, col.AsTime(&p.Due), &p.Counts[0], &p.Counts[1]}
	}, `SELECT p.round_no, p.board, p.first_id, p.second_id, p.game_code, p.outcome, p.match_no, p.due_at,
			COALESCE(CASE WHEN g.black = 0 THEN g.black_halves ELSE g.white_halves END, 0) * 0.5,
			COALESCE(CASE WHEN g.black = 0 THEN g.white_halves ELSE g.black_halves END, 0) * 0.5
		FROM event_pairings p LEFT JOIN games g ON g.code = p.game_code WHERE p.event_id = ? ORDER BY p.round_no, p.board`, id)
	if err != nil {
		return nil, err
	}
	t.Entries, err = query.All(ctx, q, func(e *Entry) []any {
		return []any{&e.Account, &e.Nick, &e.Country, &e.Rating, &e.State, &e.Seed, &e.Points, &e.Place}
	}, `SELECT n.account_id, a.nick, a.country, n.rating, n.state, n.seed, n.half_points * 0.5, n.place
		FROM event_entries n JOIN accounts a ON a.id = n.account_id WHERE n.event_id = ? ORDER BY n.entry_no`, id)
	t.markSaved()
	return t, err
}

func (t *Tournament) markSaved() {
	t.saved.event = t.Event
	t.saved.entries = append(t.saved.entries[:0], t.Entries...)
	t.saved.pairings = append(t.saved.pairings[:0], t.Pairings...)
	t.saved.invited = slices.Clone(t.Invited)
}

// Changed reports whether Changes has anything to write.
func (t *Tournament) Changed() bool {
	return t.Event != t.saved.event || len(t.Acts) > 0 ||
		!slices.Equal(t.Entries, t.saved.entries) || !slices.Equal(t.Pairings, t.saved.pairings)
}

// Changes returns what has changed since the tournament was read, or since the last call.
func (t *Tournament) Changes() store.Write {
	event, headed := t.Event, t.Event != t.saved.event
	entries := changedRows(t.saved.entries, t.Entries, func(i int, e Entry) []any {
		return []any{t.ID, e.Account, i, e.State, e.Rating, e.Seed, int(2 * e.Points), e.Place}
	})
	pairings := changedRows(t.saved.pairings, t.Pairings, func(_ int, p Pairing) []any {
		return []any{t.ID, p.Round, p.Board, p.Players[0], p.Players[1], p.Game, p.Outcome, p.Match, col.Millis(p.Due)}
	})
	journal, wereInvited, invited := t.Write(t.ID), t.saved.invited, slices.Clone(t.Invited)
	tell := t.tellOfDeadlines()
	t.markSaved()
	return func(ctx context.Context, tx *store.Tx) error {
		if headed {
			if err := updateEvent(ctx, tx, event); err != nil {
				return err
			}
		}
		if err := tx.InsertRows(ctx, "event_entries (event_id, account_id, entry_no, state, rating, seed, half_points, place)", entries,
			tx.SQL.Upsert("event_id, account_id", "state", "rating", "seed", "half_points", "place")); err != nil {
			return err
		}
		if err := tx.InsertRows(ctx, "event_pairings (event_id, round_no, board, first_id, second_id, game_code, outcome, match_no, due_at)", pairings,
			tx.SQL.Upsert("event_id, round_no, board", "game_code", "outcome", "match_no", "due_at")); err != nil {
			return err
		}
		if err := tell(ctx, tx); err != nil {
			return err
		}
		if err := saveInvited(ctx, tx, event, wereInvited, invited); err != nil {
			return err
		}
		return journal(ctx, tx)
	}
}

// ChangeTournament changes a tournament that is not in its room, else it returns
// ErrLive. The function may run more than once, and must not use the store.
func ChangeTournament(ctx context.Context, s *store.Store, id int64, change func(*Tournament) error) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := lockEvent(ctx, tx, id); err != nil {
			return err
		}
		t, err := readTournament(ctx, tx, id)
		if err != nil {
			return err
		}
		if t.InRoom() {
			return ErrLive
		}
		if err := change(t); err != nil {
			return err
		}
		tx.Notify(store.NoticeEvent, id)
		return t.Changes()(ctx, tx)
	})
}
