package leases

import (
	"context"
	"maps"
	"slices"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Admission is a redeemed token.
type Admission struct {
	Person  users.Person
	Session int64 // the web session whose end also ends the binding
}

// tokenHolder is whom a token admits.
type tokenHolder struct {
	hash             string
	session, account int64
}

// Redeem uses tokens up, and returns whom each admits. A token that is used, expired, invented,
// for another room, of an ended session or of a banned account is absent from the result.
func (l *Lease) Redeem(ctx context.Context, tokens []string) (map[string]Admission, error) {
	byHash := make(map[string]string, len(tokens))
	for _, token := range tokens {
		byHash[col.HashSecret(token)] = token
	}
	var holders []tokenHolder
	err := query.InChunks(slices.Sorted(maps.Keys(byHash)), func(list string, hashes []any) error {
		taken, err := l.takeTokens(ctx, list, hashes)
		holders = append(holders, taken...)
		return err
	})
	if err != nil {
		return nil, err
	}
	ids := make([]int64, len(holders))
	for i, holder := range holders {
		ids[i] = holder.account
	}
	people, err := users.People(ctx, l.store, ids)
	if err != nil {
		return nil, err
	}
	admitted := make(map[string]Admission, len(holders))
	for _, holder := range holders {
		if person, ok := people[holder.account]; ok && !person.Banned {
			admitted[byHash[holder.hash]] = Admission{Person: person, Session: holder.session}
		}
	}
	return admitted, nil
}

func (l *Lease) takeTokens(ctx context.Context, list string, hashes []any) ([]tokenHolder, error) {
	s := l.store
	// Read first, so that a flood of invented tokens never takes the writer.
	holders, err := query.All(ctx, s.HallReader, func(h *tokenHolder) []any { return []any{&h.hash, &h.session, &h.account} },
		`SELECT t.token_hash, s.id, s.account_id FROM tokens t`+s.SQL.ThenJoin+`sessions s ON s.id = t.session_id
		WHERE t.token_hash IN `+list+` AND t.room = ? AND t.expires_at > `+s.SQL.Now, append(hashes, l.room)...)
	if err != nil || len(holders) == 0 {
		return nil, err
	}
	valid := make([]string, len(holders))
	for i, holder := range holders {
		valid[i] = holder.hash
	}
	list, hashes = query.In(valid)
	var unused []string
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		unused, err = query.Values[string](ctx, tx, `SELECT token_hash FROM tokens WHERE token_hash IN `+list+tx.SQL.ForUpdate, hashes...)
		if err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM tokens WHERE token_hash IN `+list, hashes...)
	})
	return slices.DeleteFunc(holders, func(h tokenHolder) bool { return !slices.Contains(unused, h.hash) }), err
}
