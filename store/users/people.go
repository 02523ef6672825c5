package users

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Person is what a referee needs to know of an account.
type Person struct {
	ID          int64
	Nick        string
	Kind        Kind
	Role        Role
	Country     string         // ISO 3166 code, or empty
	Ratings     map[string]int // by ladder: overall, monthly, tournament, gomoku, renju, pente; absent until earned
	Prefs       string         // JSON that the referee keeps, or empty
	MutedUntil  time.Time      // a bot shares its owner's mute and ban
	MuteReason  string         // in a moderator's words; may be empty
	Banned      bool           // or deleted
	BannedUntil time.Time      // like MutedUntil, Forever if there is no end
	BanReason   string
	Child       bool
	Contacts    []int64
	Blocked     map[int64]string // whom this person blocks, with their nicks
	School
}

// OpenTo reports whether an account may whisper to this person or invite them, as far as their age goes.
// Of a pupil's group it knows only the teacher; see Hears.
func (p Person) OpenTo(account int64) bool {
	if p.Pupil() {
		return account == p.Teacher
	}
	return !p.Child || slices.Contains(p.Contacts, account)
}

// People returns the accounts that exist among ids, as a referee needs them.
func People(ctx context.Context, s *store.Store, ids []int64) (map[int64]Person, error) {
	people := make(map[int64]Person, len(ids))
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	return people, query.InChunks(ids, func(list string, args []any) error {
		found, err := query.All(ctx, s.HallReader, func(p *Person) []any {
			return []any{
				&p.ID, &p.Nick, &p.Kind, &p.Role, &p.Country, &p.Prefs, &p.Child, &p.Group, &p.Teacher, &p.Teaches, &p.Banned,
				col.AsTime(&p.MutedUntil), &p.MuteReason, col.AsTime(&p.BannedUntil), &p.BanReason,
			}
		}, `SELECT a.id, a.nick, a.kind, a.role, a.country, a.prefs, a.child, `+schoolColumns+`,
			a.banned_until > ? OR COALESCE(o.banned_until, 0) > ? OR a.deleted_at <> 0,
			`+longerSanction("muted_until", "mute_reason")+`, `+longerSanction("banned_until", "ban_reason")+`
			FROM accounts a LEFT JOIN bots b ON b.account_id = a.id LEFT JOIN accounts o ON o.id = b.owner_id
			WHERE a.id IN `+list, append([]any{col.Millis(s.Now()), col.Millis(s.Now())}, args...)...)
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
		if err := addRatings(ctx, s, people, members); err != nil {
			return err
		}
		return addTies(ctx, s, people, list, args)
	})
}

// longerSanction is SQL for the end and the reason of the account a's sanction, or its owner o's if that lasts longer.
func longerSanction(until, reason string) string {
	return fmt.Sprintf(`CASE WHEN o.%[1]s > a.%[1]s THEN o.%[1]s ELSE a.%[1]s END, CASE WHEN o.%[1]s > a.%[1]s THEN o.%[2]s ELSE a.%[2]s END`, until, reason)
}

func addRatings(ctx context.Context, s *store.Store, people map[int64]Person, accounts []int64) error {
	return query.InChunks(accounts, func(list string, ids []any) error {
		return query.Each(ctx, s.HallReader, func(row query.Row) error {
			var account int64
			var ladder string
			var rating int
			if err := row.Scan(&account, &ladder, &rating); err != nil {
				return err
			}
			people[account].Ratings[ladder] = rating
			return nil
		}, `SELECT account_id, ladder, rating FROM ratings
			WHERE account_id IN `+list+` AND ladder_month IN ('', ?) AND won + drawn + lost + imported > 0`, append(ids, s.Month().String())...)
	})
}

func addTies(ctx context.Context, s *store.Store, people map[int64]Person, list string, ids []any) error {
	return query.Each(ctx, s.HallReader, func(row query.Row) error {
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
func personByNick(ctx context.Context, s *store.Store, nick string) (Person, error) {
	id, err := query.Value[int64](ctx, s.HallReader, `SELECT id FROM accounts WHERE nick_key = ?`, col.NickKey(nick))
	if err != nil {
		return Person{}, err
	}
	people, err := People(ctx, s, []int64{id})
	person, ok := people[id]
	if err == nil && !ok {
		err = store.ErrNotFound
	}
	return person, err
}

// ComputerNamed returns the built-in engine's account with a reserved
// nickname, making it at first use.
func ComputerNamed(ctx context.Context, s *store.Store, nick string) (Person, error) {
	found, err := personByNick(ctx, s, nick)
	if !errors.Is(err, store.ErrNotFound) {
		return found, err
	}
	// Another room may be making it at the same moment.
	if _, err := Create(ctx, s, NewAccount{Kind: Computer, Nick: nick}); err != nil && !errors.Is(err, ErrNickTaken) {
		return Person{}, err
	}
	return personByNick(ctx, s, nick)
}
