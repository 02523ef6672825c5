// Package imports brings members in from another site, with their ratings and the links by which they claim their accounts.
package imports

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/nickname"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Member is a row of a list. All but the line and the nickname may be empty.
type Member struct {
	Line                       int
	Nick, Name, Email, Country string
	Rating                     int
}

// Outcome is what an import does with a row, or why it cannot.
type Outcome string

// The outcomes.
const (
	Created   Outcome = "created"
	Adopted   Outcome = "adopted"   // an account that was here gets the rating
	Corrected Outcome = "corrected" // imported before, not yet claimed, and the row has changed
	Unchanged Outcome = "unchanged"
	Kept      Outcome = "kept" // the row has another rating now, but the account is in use
	Left      Outcome = "left" // imported before, and deleted by its owner since

	BadNick  Outcome = "bad-nick"
	Reserved Outcome = "reserved" // the hall's own, a program's, a pupil's, or lately a deleted account's
	Taken    Outcome = "taken"
	Repeated Outcome = "repeated"
)

// Refused tells whether the outcome stops the whole import.
func (o Outcome) Refused() bool {
	return slices.Contains([]Outcome{BadNick, Reserved, Taken, Repeated}, o)
}

// Step is a row and its outcome.
type Step struct {
	Member
	Outcome Outcome
	Earlier int    // the line that a Repeated one repeats
	Secret  string // of a new claim link, once the import is done

	stored stored
}

// stored is what the hall has under a row's nickname.
type stored struct {
	Member
	key                      string
	account                  int64
	kind                     users.Kind
	imported, claimed, pupil bool
	onLadders                bool // it has an imported rating on each of those asked for
	revision                 int
}

// Plan says what Run would do. With adopt, a member who has signed up under a row's nickname is taken for that row's.
func Plan(ctx context.Context, s *store.Store, members []Member, adopt bool, ladders ...string) ([]Step, error) {
	return plan(ctx, s.Reader, members, adopt, orOverall(ladders), col.Millis(s.Now()))
}

func plan(ctx context.Context, q query.Querier, members []Member, adopt bool, ladders []string, now int64) ([]Step, error) {
	keys, hashes := make([]string, len(members)), make([]string, len(members))
	for i, m := range members {
		keys[i] = col.NickKey(m.Nick)
		hashes[i] = col.HashSecret(keys[i])
	}
	accounts, err := findAccounts(ctx, q, keys, ladders)
	departed := map[string]bool{} // and whether that account had been imported
	err = errors.Join(err, query.InChunks(hashes, func(list string, args []any) error {
		return query.Into(ctx, q, departed, `SELECT d.nick_hash, m.account_id IS NOT NULL FROM departures d
			LEFT JOIN imported_members m ON m.account_id = d.account_id WHERE d.nick_hash IN `+list+` AND d.held_until > ?`, append(args, now)...)
	}))
	steps, firstLine := make([]Step, len(members)), map[string]int{}
	for i, m := range members {
		step := Step{Member: m, Earlier: firstLine[keys[i]], stored: accounts[keys[i]]}
		nick, allowed := nickname.Clean(m.Nick)
		wasImported, held := departed[hashes[i]]
		switch {
		case !allowed:
			step.Outcome = BadNick
		case step.Earlier != 0:
			step.Outcome = Repeated
		case wasImported:
			step.Outcome = Left
		case held || nickname.Reserved(nick):
			step.Outcome = Reserved
		default:
			step.Nick, step.Outcome = nick, step.stored.meet(m, adopt)
		}
		steps[i], firstLine[keys[i]] = step, cmp.Or(step.Earlier, m.Line)
	}
	return steps, err
}

func (s stored) meet(m Member, adopt bool) Outcome {
	switch {
	case s.account == 0:
		return Created
	case s.kind != users.Member || s.pupil:
		return Reserved
	case !sameName(s.Nick, m.Nick):
		return Taken // by one that only looks like it, and is likely somebody else's
	case !s.imported && adopt:
		return Adopted
	case !s.imported:
		return Taken
	case !s.claimed && (s.updated(m) != s.Member || m.Rating != 0 && !s.onLadders):
		return Corrected
	case s.updated(m).Rating != s.Rating || m.Rating != 0 && !s.onLadders:
		return Kept
	}
	return Unchanged
}

func sameName(stored, typed string) bool {
	nick, _ := nickname.Clean(typed)
	return strings.EqualFold(stored, nick)
}

// updated lets an empty cell, or a column left out, erase nothing.
func (s stored) updated(m Member) Member {
	return Member{
		Nick: s.Nick, Name: cmp.Or(m.Name, s.Name), Email: cmp.Or(m.Email, s.Email), Country: cmp.Or(m.Country, s.Country),
		Rating: cmp.Or(m.Rating, s.Rating),
	}
}

func findAccounts(ctx context.Context, q query.Querier, keys, ladders []string) (map[string]stored, error) {
	ladderList, ladderArgs := query.In(ladders)
	accounts := map[string]stored{}
	return accounts, query.InChunks(keys, func(list string, args []any) error {
		found, err := query.All(ctx, q, func(s *stored) []any {
			return []any{&s.key, &s.account, &s.kind, &s.Nick, &s.Email, &s.Country, &s.claimed, &s.pupil, &s.imported, &s.Name, &s.Rating, &s.revision, &s.onLadders}
		}, `SELECT a.nick_key, a.id, a.kind, a.nick, a.email, a.country, a.password_hash <> '', a.school_group <> 0,
			m.account_id IS NOT NULL, COALESCE(m.full_name, ''), COALESCE(m.rating, 0), COALESCE(m.revision, 0),
			(SELECT COUNT(*) FROM ratings r WHERE r.account_id = a.id AND r.imported = 1 AND r.ladder IN `+ladderList+`) = ?
			FROM accounts a LEFT JOIN imported_members m ON m.account_id = a.id WHERE a.nick_key IN `+list,
			slices.Concat(ladderArgs, []any{len(ladders)}, args)...)
		for _, account := range found {
			accounts[account.key] = account
		}
		return err
	})
}
