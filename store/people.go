package store

import (
	"context"
	"maps"
	"slices"
	"time"
)

// Person is what a referee needs to know of an account.
type Person struct {
	ID         int64
	Nick       string
	Kind       Kind
	Role       Role
	Country    string         // ISO 3166 code, or empty
	Ratings    map[string]int // by ladder: overall, monthly, tournament, gomoku, renju, pente; absent until earned
	Prefs      string         // JSON that the referee keeps, or empty
	MutedUntil time.Time      // a bot shares its owner's mute and ban
	Banned     bool           // or deleted
	Child      bool
	Contacts   []int64
	Blocked    map[int64]string // whom this person blocks, with their nicks
}

// OpenTo reports whether an account may whisper to this person or invite them, as far as their age goes.
func (p Person) OpenTo(account int64) bool { return !p.Child || slices.Contains(p.Contacts, account) }

// Admission is a redeemed token.
type Admission struct {
	Person  Person
	Session int64 // the web session whose end also ends the binding
}

// People returns the accounts that exist among ids, as a referee needs them.
func (s *Store) People(ctx context.Context, ids []int64) (map[int64]Person, error) {
	people := make(map[int64]Person, len(ids))
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	return people, inChunks(ids, func(list string, args []any) error {
		found, err := queryAll(ctx, s.hall, func(p *Person) []any {
			return []any{&p.ID, &p.Nick, &p.Kind, &p.Role, &p.Country, &p.Prefs, asTime(&p.MutedUntil), &p.Banned, &p.Child}
		}, `SELECT a.id, a.nick, a.kind, a.role, a.country, a.prefs, CASE WHEN o.muted_until > a.muted_until THEN o.muted_until ELSE a.muted_until END,
			a.banned_until > ? OR COALESCE(o.banned_until, 0) > ? OR a.deleted_at <> 0, a.child
			FROM accounts a LEFT JOIN bots b ON b.account_id = a.id LEFT JOIN accounts o ON o.id = b.owner_id
			WHERE a.id IN `+list, append([]any{millis(s.now()), millis(s.now())}, args...)...)
		if err != nil {
			return err
		}
		var members []int64
		for _, person := range found {
			person.Ratings, person.Blocked = map[string]int{}, map[int64]string{}
			people[person.ID] = person
			if person.Kind != Guest {
				members = append(members, person.ID)
			}
		}
		if err := s.addRatings(ctx, people, members); err != nil {
			return err
		}
		return s.addTies(ctx, people, list, args)
	})
}

func (s *Store) addRatings(ctx context.Context, people map[int64]Person, accounts []int64) error {
	return inChunks(accounts, func(list string, ids []any) error {
		return queryEach(ctx, s.hall, func(row scanner) error {
			var r ratingRow
			if err := row.Scan(&r.account, &r.ladder, &r.rating); err != nil {
				return err
			}
			people[r.account].Ratings[r.ladder] = r.rating
			return nil
		}, `SELECT account_id, ladder, rating FROM ratings
			WHERE account_id IN `+list+` AND ladder_month IN ('', ?) AND won + drawn + lost > 0`, append(ids, s.Month().String())...)
	})
}

func (s *Store) addTies(ctx context.Context, people map[int64]Person, list string, ids []any) error {
	return queryEach(ctx, s.hall, func(row scanner) error {
		var id, other int64
		var blockedNick string
		err := row.Scan(&id, &other, &blockedNick)
		person, ok := people[id]
		if err != nil || !ok {
			return err
		}
		if blockedNick != "" {
			person.Blocked[other] = blockedNick
		} else {
			person.Contacts = append(person.Contacts, other)
			people[id] = person
		}
		return nil
	}, `SELECT account_id, contact_id, '' FROM contacts WHERE account_id IN `+list+` UNION ALL
		SELECT b.account_id, b.blocked_id, a.nick FROM blocks b JOIN accounts a ON a.id = b.blocked_id WHERE b.account_id IN `+list,
		slices.Concat(ids, ids)...)
}

// personByNick returns the person with this nickname or one that looks like it, or ErrNotFound.
func (s *Store) personByNick(ctx context.Context, nick string) (Person, error) {
	id, err := queryValue[int64](ctx, s.hall, `SELECT id FROM accounts WHERE nick_key = ?`, nickKey(nick))
	if err != nil {
		return Person{}, err
	}
	people, err := s.People(ctx, []int64{id})
	person, ok := people[id]
	if err == nil && !ok {
		err = ErrNotFound
	}
	return person, err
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
		byHash[hashSecret(token)] = token
	}
	var holders []tokenHolder
	err := inChunks(slices.Sorted(maps.Keys(byHash)), func(list string, hashes []any) error {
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
	people, err := l.store.People(ctx, ids)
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
	holders, err := queryAll(ctx, s.hall, func(h *tokenHolder) []any { return []any{&h.hash, &h.session, &h.account} },
		`SELECT t.token_hash, s.id, s.account_id FROM tokens t`+s.sql.thenJoin+`sessions s ON s.id = t.session_id
		WHERE t.token_hash IN `+list+` AND t.room = ? AND t.expires_at > `+s.sql.now, append(hashes, l.room)...)
	if err != nil || len(holders) == 0 {
		return nil, err
	}
	valid := make([]string, len(holders))
	for i, holder := range holders {
		valid[i] = holder.hash
	}
	list, hashes = in(valid)
	var unused []string
	err = s.write(ctx, func(tx *tx) (err error) {
		unused, err = queryValues[string](ctx, tx, `SELECT token_hash FROM tokens WHERE token_hash IN `+list+tx.sql.forUpdate, hashes...)
		if err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM tokens WHERE token_hash IN `+list, hashes...)
	})
	return slices.DeleteFunc(holders, func(h tokenHolder) bool { return !slices.Contains(unused, h.hash) }), err
}
