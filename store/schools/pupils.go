package schools

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/internal/nickname"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/users"
)

// Pupil is a member of a group. Only the teacher and the admins see the name.
type Pupil struct {
	Account      int64
	Nick, Name   string
	PasswordHash string // for writes
}

// Pupils returns a group's pupils, in the order in which they were listed.
func Pupils(ctx context.Context, s *store.Store, group int64) ([]Pupil, error) {
	return query.All(ctx, s.Reader, func(p *Pupil) []any { return []any{&p.Account, &p.Nick, &p.Name} },
		`SELECT a.id, a.nick, p.full_name FROM accounts a JOIN pupils p ON p.account_id = a.id WHERE a.school_group = ? ORDER BY a.id`, group)
}

// Enrol makes the pupils' accounts, all or none, and fills in their numbers and nicknames. A group without an ID is made too.
func Enrol(ctx context.Context, s *store.Store, group Group, pupils []Pupil, language string) (id int64, err error) {
	if err := chooseNicks(ctx, s, pupils); err != nil {
		return 0, err
	}
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		if id = group.ID; id == 0 {
			if id, err = insertGroup(ctx, tx, group); err != nil {
				return err
			}
		}
		teacher, err := query.Value[int64](ctx, tx, `SELECT teacher_id FROM school_groups WHERE id = ?`+tx.SQL.ForUpdate, id)
		if err != nil {
			return err
		}
		size, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM accounts WHERE school_group = ?`, id)
		err = query.RefuseIf(size+len(pupils) > MostPupils, ErrFull, err)
		for i := 0; err == nil && i < len(pupils); i++ {
			err = insertPupil(ctx, tx, &pupils[i], users.School{Group: id, Teacher: teacher}, language)
		}
		return err
	})
	return id, err
}

func insertGroup(ctx context.Context, tx *store.Tx, group Group) (int64, error) {
	if err := lockTeacher(ctx, tx, group.Teacher); err != nil {
		return 0, err
	}
	return tx.Insert(ctx, `INSERT INTO school_groups (name, teacher_id) VALUES (?, ?)`, col.Clip(group.Name, LongestName), group.Teacher)
}

// insertPupil marks a child too, which keeps the account out of every public list.
func insertPupil(ctx context.Context, tx *store.Tx, p *Pupil, school users.School, language string) error {
	account, err := users.CreateIn(ctx, tx, users.NewAccount{Nick: p.Nick, PasswordHash: p.PasswordHash, Language: language})
	if err != nil {
		return err
	}
	p.Account, p.Nick = account.ID, account.Nick
	if err := tx.Exec(ctx, `UPDATE accounts SET school_group = ?, teacher_id = ?, child = 1, seen_at = 0, seen_day = '' WHERE id = ?`,
		school.Group, school.Teacher, p.Account); err != nil {
		return err
	}
	return tx.Exec(ctx, `INSERT INTO pupils (account_id, full_name) VALUES (?, ?)`, p.Account, col.Clip(p.Name, LongestName))
}

// chooseNicks gives each the first word of their name and a number, so that classmates know them and nobody else could.
func chooseNicks(ctx context.Context, s *store.Store, pupils []Pupil) error {
	chosen := map[string]bool{}
	for i := range pupils {
		for try := 0; pupils[i].Nick == ""; try++ {
			least := 100
			if try > 5 { // a common name, in a large hall
				least = 100_000
			}
			nick := fmt.Sprint(stemOf(pupils[i].Name), least+rand.IntN(9*least)) //nolint:gosec // no secret
			err := users.CheckNick(ctx, s, nick)
			if err != nil && !errors.Is(err, users.ErrNickTaken) {
				return err
			}
			if key := col.NickKey(nick); err == nil && !chosen[key] {
				pupils[i].Nick, chosen[key] = nick, true
			}
		}
	}
	return nil
}

func stemOf(name string) string {
	first := name
	if end := strings.IndexFunc(name, func(c rune) bool { return !unicode.IsLetter(c) }); end >= 0 {
		first = name[:end]
	}
	first = col.Clip(first, 12)
	if _, allowed := nickname.Clean(first + "100"); first == "" || !allowed || nickname.Reserved(first+"100") {
		return "Pupil"
	}
	return first
}

// SetPasswords gives pupils their new passwords, all or none, and logs them out.
func SetPasswords(ctx context.Context, s *store.Store, group int64, pupils []Pupil) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		for _, p := range pupils {
			if err := tx.AffectOne(ctx, `UPDATE accounts SET password_hash = ? WHERE id = ? AND school_group = ?`, p.PasswordHash, p.Account, group); err != nil {
				return err
			}
			if err := users.EndSessionsIn(ctx, tx, p.Account, 0); err != nil {
				return err
			}
		}
		return nil
	})
}

// Dissolve deletes a group with its pupils' accounts.
func Dissolve(ctx context.Context, s *store.Store, group int64) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := ledger.Lock(ctx, tx); err != nil {
			return err
		}
		if err := tx.AffectOne(ctx, `DELETE FROM school_groups WHERE id = ?`, group); err != nil {
			return err
		}
		pupils, err := query.Values[int64](ctx, tx, `SELECT id FROM accounts WHERE school_group = ?`, group)
		for i := 0; err == nil && i < len(pupils); i++ {
			err = privacy.Erase(ctx, tx, pupils[i])
		}
		return err
	})
}
