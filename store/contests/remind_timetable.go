package contests

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// remindOfRounds covers a round that waits for its time in the timetable.
func remindOfRounds(ctx context.Context, s *store.Store) error {
	events, err := query.All(ctx, s.Reader, eventFields, eventQuery+`WHERE status = 'running' AND timetable <> '' AND next_round_at > ? AND next_round_at <= ?`,
		col.Millis(s.Now()), col.Millis(s.Now().Add(startWarning)))
	for _, e := range events {
		round := e.Round + 1
		if !e.RoundStarts(round).Equal(e.NextRound) {
			continue
		}
		n := e.notice("event.round-soon")
		n.Key, n.Expires, n.Urgent = fmt.Sprint(soonKey(e.ID), "/", round), e.NextRound, true
		n.Args["round"], n.Args["starts_at"] = strconv.Itoa(round), bell.Time(e.NextRound)
		err = errors.Join(err, bell.RemindOnce(ctx, s, n.Key, e.NextRound, func(tx *store.Tx) error { return tellPlayers(ctx, tx, e.ID, n, 0) }))
	}
	return err
}

// remindOfBoards covers the agreed times of a league's live games.
func remindOfBoards(ctx context.Context, s *store.Store) error {
	type due struct {
		Event
		Appointment
	}
	boards, err := query.All(ctx, s.Reader, func(d *due) []any { return []any{&d.ID, &d.Name, &d.Format, &d.Match, &d.Board, col.AsTime(&d.Agreed)} },
		`SELECT e.id, e.name, e.format, a.match_no, a.board, a.agreed_at FROM events e JOIN league_appointments a ON a.event_id = e.id
		WHERE e.status = 'running' AND e.days = 0 AND a.agreed_at > ? AND a.agreed_at <= ?`, col.Millis(s.Now()), col.Millis(s.Now().Add(startWarning)))
	for _, d := range boards {
		n := d.boardNotice("event.board-agreed", d.Match, d.Board, d.Agreed)
		n.Urgent = true
		err = errors.Join(err, bell.RemindOnce(ctx, s, n.Key, d.Agreed, func(tx *store.Tx) error {
			return tellEach(ctx, tx, n, boardPlayers, d.ID, d.Match, d.Board)
		}))
	}
	return err
}
