// Package studies keeps what the engine has seen of players' games, for moderators' reports, and the queue of that work.
package studies

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/lease"
	"github.com/herna-hall/herna/store/internal/query"
)

// Figures are what is counted of one player's moves in a game, past its opening.
type Figures struct {
	Unforced, Agreed int // Agreed are the unforced moves that the engine would have made
	Moves            int
	Variation        int // the standard deviation of their times, as a percentage of the mean
	Hidden           int // made just after the window was hidden
}

// Study is one player's side of a game. It has an ID once it has been asked for.
type Study struct {
	ID, GameID, Account int64
	Code, Game          string
	Ended               time.Time
	Rating              int    // before the game, on the game's own ladder
	Edition             string // of the engine that judges it
	Figures
	Next int // the step at which the work goes on
	Done bool

	lease lease.Lease
}

// What a report is made of.
const (
	OwnGames    = 30
	RatingBand  = 150 // to each side of the player's mean
	peerGames   = 60  // for each game that the player plays
	gamesOfPeer = 5
	peerReach   = 20_000 // of the hall's latest games
	mostWaiting = 2000
	keep        = 365 * 24 * time.Hour
)

// ErrBusy says that too many games wait to be studied already.
var ErrBusy = errors.New("too many games are waiting to be studied")

// sides selects sideFields for the live games g that were really played, as played by the accounts a.
const sides = `SELECT COALESCE(s.id, 0), g.id, a.id, g.code, g.variant, g.ended_at, ` + ratingThen + `, COALESCE(s.edition, ''),
	COALESCE(s.unforced, 0), COALESCE(s.agreed, 0), COALESCE(s.moves, 0), COALESCE(s.variation, 0), COALESCE(s.hidden, 0), COALESCE(s.done, 0)
	FROM games g CROSS JOIN (SELECT 0 AS player UNION ALL SELECT 1) p
	CROSS JOIN accounts a ON a.id = CASE p.player WHEN 0 THEN g.opener_id ELSE g.other_id END
	LEFT JOIN studies s ON s.account_id = a.id AND s.game_id = g.id
	LEFT JOIN rating_changes c ON c.game_id = g.id AND c.revision = 0 AND c.ladder_month = g.ladder_month AND c.account_id = a.id AND c.ladder = g.ladder
	LEFT JOIN ratings r ON r.account_id = a.id AND r.ladder = g.ladder AND r.ladder_month = ''
	WHERE ` + studiable

const (
	studiable  = `(g.rated = 1 OR g.event_id <> 0) AND g.days = 0 AND g.result <> '' AND g.move_count > g.quick_moves`
	ratingThen = `COALESCE(c.rating_before, r.rating, 0)`
)

func sideFields(s *Study) []any {
	return []any{
		&s.ID, &s.GameID, &s.Account, &s.Code, &s.Game, col.AsTime(&s.Ended), &s.Rating, &s.Edition,
		&s.Unforced, &s.Agreed, &s.Moves, &s.Variation, &s.Hidden, &s.Done,
	}
}

// Sample is a player's latest games of one kind, newest first, and those of others of that rating.
type Sample struct {
	Game       string
	Rating     int
	Own, Peers []Study
	// Outdated says that its figures are from another edition of the engine.
	Outdated bool
}

// Samples picks the games for a report on an account, with whatever one edition has counted of them.
func Samples(ctx context.Context, s *store.Store, account int64, editions Editions) ([]Sample, error) {
	samples, err := pick(ctx, s, account)
	for i := range samples {
		samples[i].keepOneEdition(editions[samples[i].Game])
	}
	return samples, err
}

// pick prefers the peers' games that have been asked for before, so that a report stays as it was made.
func pick(ctx context.Context, s *store.Store, account int64) (samples []Sample, err error) {
	own, err := ownSides(ctx, s, account)
	for _, study := range own {
		i := slices.IndexFunc(samples, func(s Sample) bool { return s.Game == study.Game })
		if i < 0 {
			i, samples = len(samples), append(samples, Sample{Game: study.Game})
		}
		samples[i].Own = append(samples[i].Own, study)
		samples[i].Rating += cmp.Or(study.Rating, rating.Start)
	}
	for i := 0; err == nil && i < len(samples); i++ {
		samples[i].Rating /= len(samples[i].Own)
		samples[i].Peers, err = peerSides(ctx, s, account, samples[i])
	}
	return samples, err
}

func ownSides(ctx context.Context, s *store.Store, account int64) ([]Study, error) {
	latest := func(column string) string {
		return `SELECT id FROM (SELECT id FROM games g WHERE ` + column + ` = ? AND ` + studiable + ` ORDER BY id DESC LIMIT ?) side`
	}
	ids, err := query.Values[int64](ctx, s.Reader, latest("opener_id")+` UNION `+latest("other_id")+` ORDER BY id DESC LIMIT ?`,
		account, OwnGames, account, OwnGames, OwnGames)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	list, args := query.In(ids)
	return query.All(ctx, s.Reader, sideFields, sides+` AND g.id IN `+list+` AND a.id = ? ORDER BY g.id DESC`, append(args, account)...)
}

// peerSides leaves out the player's opponents' games with them, the banned, and all but a few games of anybody.
func peerSides(ctx context.Context, s *store.Store, account int64, of Sample) ([]Study, error) {
	found, err := query.All(ctx, s.Reader, sideFields, sides+` AND g.id > (SELECT MAX(id) FROM games) - ? AND g.variant = ? AND g.annulled = 0
		AND ? NOT IN (g.opener_id, g.other_id) AND a.kind = 'member' AND a.banned_until = 0 AND a.deleted_at = 0
		AND `+ratingThen+` BETWEEN ? AND ? ORDER BY s.id IS NULL, g.id DESC, a.id LIMIT 2000`,
		peerReach, of.Game, account, of.Rating-RatingBand, of.Rating+RatingBand)
	taken := map[int64]int{}
	found = slices.DeleteFunc(found, func(peer Study) bool {
		taken[peer.Account]++
		return taken[peer.Account] > gamesOfPeer
	})
	return found[:min(len(found), peerGames)], err
}

// Ask queues what a report on an account still lacks or has from other editions, and logs who asked.
func Ask(ctx context.Context, s *store.Store, by, account int64, editions Editions) error {
	samples, err := pick(ctx, s, account)
	var rows [][]any
	for _, sample := range samples {
		for _, study := range slices.Concat(sample.Own, sample.Peers) {
			if edition := editions[study.Game]; study.ID == 0 || study.Edition != edition {
				rows = append(rows, []any{study.GameID, study.Account, edition, col.Millis(s.Now())})
			}
		}
	}
	if err != nil || len(rows) == 0 {
		return err
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		ours, args := editions.list()
		waiting, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM studies WHERE done = 0 AND edition IN `+ours, args...)
		if err != nil || waiting+len(rows) > mostWaiting {
			return query.RefuseIf(true, ErrBusy, err)
		}
		anew := tx.SQL.Upsert("account_id, game_id", "edition", "asked_at") + `, next_step = 0, unforced = 0, agreed = 0, done = 0`
		if err := tx.InsertRows(ctx, "studies (game_id, account_id, edition, asked_at)", rows, anew); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "study", Account: account})
	})
}

// Purge forgets studies a year after they were asked for.
func Purge(ctx context.Context, s *store.Store, now time.Time) error {
	return s.Purge(ctx, "studies", "id", `asked_at < ?`, col.Millis(now.Add(-keep)))
}
