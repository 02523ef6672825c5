package puzzles

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// The daily puzzle is at its easiest on Monday, and gets harder through the week.
const mondayRating, dailyRise = 900, 100

// Daily returns the puzzle of a time's day in the hall's zone, or ErrNotFound if none has been chosen.
func Daily(ctx context.Context, s *store.Store, at time.Time) (Puzzle, error) {
	return query.One(ctx, s.Reader, puzzleFields, selectPuzzle+`JOIN daily_puzzles d ON d.puzzle_id = p.id WHERE d.day = ?`, s.Day(at))
}

// ChooseDaily is Daily, but chooses among some games' puzzles if need be. The first choice that is stored stands for everybody.
func ChooseDaily(ctx context.Context, s *store.Store, at time.Time, games []string) (Puzzle, error) {
	p, err := Daily(ctx, s, at)
	if !errors.Is(err, store.ErrNotFound) || len(games) == 0 {
		return p, err
	}
	local := at.In(s.Zone())
	rating := mondayRating + dailyRise*((int(local.Weekday())+6)%7)
	const fresh = `(SELECT MAX(day) FROM daily_puzzles WHERE puzzle_id = p.id) IS NULL`
	inTurn, all := Filter{Games: []string{games[local.YearDay()%len(games)]}}.choice(0), Filter{Games: games}.choice(0)
	var chosen candidate
	for _, c := range []choice{inTurn.and(fresh), all.and(fresh), all} {
		if chosen, err = c.near(ctx, s, rating); !errors.Is(err, store.ErrNotFound) {
			break
		}
	}
	if err == nil {
		err = s.Exec(ctx, `INSERT INTO daily_puzzles (day, puzzle_id) VALUES (?, ?)`+s.SQL.Upsert("day"), s.Day(at), chosen.number)
	}
	if err != nil {
		return p, err
	}
	return Daily(ctx, s, at)
}
