package explorer

import (
	"context"
	"errors"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Question asks for the games that reach a position. A filter that is zero lets all through.
type Question struct {
	Key     uint64
	Sources []Source
	Opening int // as the Tracer numbers it
	Rating  int // the lowest
	// Player is a member's nickname or a name in a collection. Colour is black or white, and needs one.
	Player, Colour string
	store.Span     // of the list of games
}

// Tally counts games. Those without a known result are in Total alone.
type Tally struct {
	Total, Black, Draw, White int
	rated, ratings            int
}

// Rating is the mean of the games that have one, or 0.
func (t *Tally) Rating() int { return t.ratings / max(t.rated, 1) }

// Finding answers a Question.
type Finding struct {
	Tally
	Moves map[Move]Tally
	Games []Game // the highest rated first, and then the latest; without their moves
	// Behind says that many games have yet to be indexed.
	Behind bool
}

// Find answers from the index.
func (x Index) Find(ctx context.Context, q Question) (found Finding, err error) {
	runs, err := x.runs(ctx, q.Key)
	if err != nil {
		return found, err
	}
	var players [2][]int64
	if q.Player != "" && len(runs) > 0 {
		if players, err = x.gamesOf(ctx, q.Player, q.Colour); err != nil {
			return found, err
		}
	}
	counted := newCount(q.Offset + q.Limit)
	for _, r := range runs {
		if len(q.Sources) == 0 || slices.Contains(q.Sources, r.source) {
			counted.add(r, q, players[r.source])
		}
	}
	found.Tally, found.Moves = counted.tallies()
	if found.Games, err = x.list(ctx, counted.bestFrom(q.Offset)); err != nil {
		return found, err
	}
	found.Behind, err = x.behind(ctx)
	return found, err
}

// gamesOf gives a player's games in each source, the latest first. A deleted account has none.
func (x Index) gamesOf(ctx context.Context, player, colour string) (games [2][]int64, err error) {
	keys := []uint64{keyOfName(player)}
	account, err := query.Value[int64](ctx, x.Store.Reader, `SELECT id FROM accounts WHERE nick_key = ? AND deleted_at = 0`, col.NickKey(player))
	if err == nil {
		keys = append(keys, keyOfAccount(account))
	} else if !errors.Is(err, store.ErrNotFound) {
		return games, err
	}
	wanted := map[string]Move{"black": asBlack, "white": asWhite}[colour]
	for _, key := range keys {
		runs, err := x.runs(ctx, key)
		if err != nil {
			return games, err
		}
		for _, r := range runs {
			for r.next() {
				if wanted == NoMove || r.facts.move() == wanted {
					games[r.source] = append(games[r.source], r.id)
				}
			}
		}
	}
	return games, nil
}

func (x Index) list(ctx context.Context, best []ranked) (games []Game, err error) {
	var ids [2][]int64
	for _, b := range best {
		ids[b.source] = append(ids[b.source], b.id)
	}
	var read [2][]Game
	for source, t := range tables {
		if read[source], err = t.list(ctx, x.Store, ids[source]); err != nil {
			return nil, err
		}
	}
	for _, b := range best {
		if i := slices.IndexFunc(read[b.source], func(g Game) bool { return g.ID == b.id }); i >= 0 {
			g := read[b.source][i]
			g.Source, g.Rating, g.Next = b.source, b.facts.rating(), b.facts.move()
			games = append(games, g)
		}
	}
	return games, nil
}

func (x Index) behind(ctx context.Context) (bool, error) {
	lag := func(source Source) string {
		return `COALESCE((SELECT MAX(id) FROM ` + tables[source].name + `), 0)
			- COALESCE((SELECT MAX(last_id) FROM explorer_spans WHERE source = ? AND ready = 1), 0) > ?`
	}
	return query.Value[bool](ctx, x.Store.Reader, `SELECT `+lag(Collected)+` OR `+lag(Hall)+
		` OR EXISTS (SELECT 1 FROM explorer_spans WHERE ready = 1 AND version <> ?)`, Collected, longTail, Hall, longTail, x.version())
}
