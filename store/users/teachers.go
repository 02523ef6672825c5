package users

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// SetTeacher names a group's teacher, or none, in the group and in each pupil's row, which is what the checks read.
func SetTeacher(ctx context.Context, tx *store.Tx, group, teacher int64) error {
	if err := tx.AffectOne(ctx, `UPDATE school_groups SET teacher_id = ? WHERE id = ?`, teacher, group); err != nil {
		return err
	}
	pupils, err := query.Values[int64](ctx, tx, `SELECT id FROM accounts WHERE school_group = ?`, group)
	if err != nil {
		return err
	}
	for _, pupil := range pupils {
		tx.Notify(store.NoticeAccount, pupil)
	}
	return tx.Exec(ctx, `UPDATE accounts SET teacher_id = ? WHERE school_group = ?`, teacher, group)
}

// LeaveGroups leaves a teacher's groups without one.
func LeaveGroups(ctx context.Context, tx *store.Tx, teacher int64) error {
	groups, err := query.Values[int64](ctx, tx, `SELECT id FROM school_groups WHERE teacher_id = ?`, teacher)
	for i := 0; err == nil && i < len(groups); i++ {
		err = SetTeacher(ctx, tx, groups[i], 0)
	}
	return err
}
