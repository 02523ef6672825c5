package explorer

import (
	"context"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// table is the SQL of a source, whose games are g.
type table struct {
	name string
	// candidate picks the games that may ever be shown, and shown those among them that are now.
	candidate, shown string
	// term is above 0, and changes with anything that the index holds of a game. Their sum is a span's signature.
	term string
	// indexed goes with indexedFields, and listed with listedFields.
	indexed, listed string
}

const (
	blackID = `CASE g.black WHEN 0 THEN g.opener_id ELSE g.other_id END`
	whiteID = `CASE g.black WHEN 0 THEN g.other_id ELSE g.opener_id END`
	// Before the last swap a result names the winner, but no colour.
	resultByColour = `CASE WHEN g.settled = 1 OR g.result = 'draw' THEN g.result ELSE '' END`
)

var tables = [...]table{
	Collected: {
		name: "collected_games", candidate: `1 = 1`, shown: `1 = 1`, term: `g.id + g.moves_hash % 1000003`,
		indexed: `g.moves, g.result, g.rating, g.black, g.white, 0, 0`,
		listed:  `g.black, g.white, g.result, g.played_on, g.event, '', COALESCE((SELECT name FROM collections WHERE id = g.collection_id), '')`,
	},
	Hall: {
		name: "games",
		// A pupil's games are never rated.
		candidate: `g.rated + 0 = 1 AND (g.event_id = 0 OR COALESCE((SELECT unlisted FROM events WHERE id = g.event_id), 0) = 0)`,
		shown: `g.result <> '' AND g.annulled = 0 AND g.ending <> 'forfeit' AND g.move_count > 0
			AND COALESCE((SELECT held FROM short_games WHERE game_id = g.id), 0) = 0`,
		term:    `g.id * (g.revision + 1)`,
		indexed: `COALESCE((SELECT moves FROM game_records WHERE game_id = g.id), ''), ` + resultByColour + `, 0, '', '', ` + blackID + `, ` + whiteID,
		listed: col.NickOf(blackID) + `, ` + col.NickOf(whiteID) + `, ` + resultByColour + `, g.ended_day,
			COALESCE((SELECT name FROM events WHERE id = g.event_id), ''), g.code, ''`,
	},
}

// candidate is a game as the indexer reads it.
type candidate struct {
	Game
	shown bool
	term  int64
}

func indexedFields(c *candidate) []any {
	return []any{&c.ID, &c.shown, &c.term, &c.Spec.Game, &c.Opening, &c.Options,
		asMoves(&c.Moves), &c.Result, &c.Rating, &c.Black, &c.White, &c.accounts[0], &c.accounts[1]}
}

func listedFields(g *Game) []any {
	return []any{&g.ID, &g.Game, &g.Opening, &g.Options, &g.Black, &g.White, &g.Result, &g.Date, &g.Event, &g.Code, &g.Collection}
}

func asMoves(moves *[]string) col.Text {
	return func(text string) error {
		*moves = strings.Fields(text)
		return nil
	}
}

const specColumns = `g.variant, g.opening, g.options, `

func (t table) between() string {
	return ` FROM ` + t.name + ` g WHERE g.id > ? AND g.id <= ? AND ` + t.candidate
}

// candidates gives the first so many in a range.
func (t table) candidates(ctx context.Context, s *store.Store, after, last int64, limit int) ([]candidate, error) {
	return query.All(ctx, s.Reader, indexedFields,
		`SELECT g.id, `+t.shown+`, `+t.term+`, `+specColumns+t.indexed+t.between()+` ORDER BY g.id LIMIT ?`, after, last, limit)
}

// rate gives a run of the hall's games their players' mean before them. It reads the ledger by a range,
// since for a subquery MySQL scans it whole while its statistics are old, as they are after a restore.
func rate(ctx context.Context, s *store.Store, games []candidate) error {
	sums := map[int64]int{} // the first revision comes last, and stays
	err := query.Into(ctx, s.Reader, sums, `SELECT c.game_id, SUM(c.rating_before) FROM rating_changes c`+s.SQL.ThenJoin+`games g
		ON g.id = c.game_id AND g.ladder = c.ladder WHERE c.game_id >= ? AND c.game_id <= ? GROUP BY c.game_id, c.revision ORDER BY c.revision DESC`,
		games[0].ID, games[len(games)-1].ID)
	for i := range games {
		games[i].Rating = sums[games[i].ID] / 2
	}
	return err
}

func (t table) signature(ctx context.Context, s *store.Store, after, last int64) (int64, error) {
	return query.Value[int64](ctx, s.Reader, `SELECT COALESCE(SUM(`+t.term+`), 0)`+t.between(), after, last)
}

// list reads games as they are now, so that a name or an annulment shows before the index has followed.
func (t table) list(ctx context.Context, s *store.Store, ids []int64) ([]Game, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	list, args := query.In(ids)
	return query.All(ctx, s.Reader, listedFields,
		`SELECT g.id, `+specColumns+t.listed+` FROM `+t.name+` g WHERE g.id IN `+list+` AND `+t.candidate+` AND `+t.shown, args...)
}

// recent is how many of a table's last rows are watched, since on MySQL a row may be committed after one with a higher number.
const recent = 200

// pulse changes when a table gains a row.
type pulse struct{ last, sum int64 }

func pulseOf(ctx context.Context, s *store.Store, table string) (pulse, error) {
	return query.One(ctx, s.Reader, func(p *pulse) []any { return []any{&p.last, &p.sum} },
		`SELECT COALESCE(MAX(id), 0), COALESCE(SUM(id), 0) FROM (SELECT id FROM `+table+` ORDER BY id DESC LIMIT ?) latest`, recent)
}
