// Package schools keeps teachers, their groups and the pupils' accounts. What a pupil may not do follows from users.School.
package schools

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// The limits.
const (
	MostPupils  = 60 // in a group
	MostGroups  = 20 // of a teacher
	LongestName = 80
)

// Why a change is refused.
var (
	ErrFull       = errors.New("too many pupils or groups")
	ErrNotTeacher = errors.New("the account is no teacher's, or cannot be")
)

// Group is a class or a club.
type Group struct {
	ID          int64
	Name        string
	Teacher     int64 // 0 once they have gone
	TeacherNick string
	Pupils      int
}

var selectGroups = `SELECT g.id, g.name, g.teacher_id, ` + col.NickOf("g.teacher_id") + `,
	(SELECT COUNT(*) FROM accounts a WHERE a.school_group = g.id) FROM school_groups g`

func groupFields(g *Group) []any { return []any{&g.ID, &g.Name, &g.Teacher, &g.TeacherNick, &g.Pupils} }

// Find returns a group, or ErrNotFound.
func Find(ctx context.Context, s *store.Store, id int64) (Group, error) {
	return query.One(ctx, s.Reader, groupFields, selectGroups+` WHERE g.id = ?`, id)
}

// Groups returns a teacher's groups, or with 0 everybody's.
func Groups(ctx context.Context, s *store.Store, teacher int64) ([]Group, error) {
	return query.All(ctx, s.Reader, groupFields, selectGroups+` WHERE ? IN (0, g.teacher_id) ORDER BY g.teacher_id, g.name, g.id`, teacher)
}

// Teachers returns those who may make groups.
func Teachers(ctx context.Context, s *store.Store) ([]users.Account, error) {
	return query.All(ctx, s.Reader, users.Fields, `SELECT `+users.Columns+` FROM accounts a WHERE a.teaches = 1 ORDER BY a.nick_key`)
}

// Appoint makes an adult member a teacher, or ends that. Their groups are then left without one, and stay closed.
func Appoint(ctx context.Context, s *store.Store, by, account int64, teaches bool) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		target, err := users.Lock(ctx, tx, account)
		if err != nil || target.Teaches == teaches {
			return err
		}
		action := "teacher"
		if !teaches {
			action, err = "no-teacher", users.LeaveGroups(ctx, tx, account)
		} else if target.Kind != users.Member || target.Child {
			err = ErrNotTeacher
		}
		if err != nil {
			return err
		}
		tx.Notify(store.NoticeAccount, account)
		if err := tx.Exec(ctx, `UPDATE accounts SET teaches = ? WHERE id = ?`, teaches, account); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: action, Account: account})
	})
}

// lockTeacher refuses anybody who cannot take one more group.
func lockTeacher(ctx context.Context, tx *store.Tx, id int64) error {
	teacher, err := users.Lock(ctx, tx, id)
	if err := query.RefuseIf(!teacher.Teaches, ErrNotTeacher, err); err != nil {
		return err
	}
	groups, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM school_groups WHERE teacher_id = ?`, id)
	return query.RefuseIf(groups >= MostGroups, ErrFull, err)
}

// HandOver gives a group another teacher.
func HandOver(ctx context.Context, s *store.Store, by int64, group Group, teacher int64) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := lockTeacher(ctx, tx, teacher); err != nil {
			return err
		}
		if err := users.SetTeacher(ctx, tx, group.ID, teacher); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "hand-over", Account: teacher, Subject: group.Name})
	})
}
