package store

import (
	"context"
	"errors"
)

// maxRelations bounds an account's contacts, its blocks and its marks, each.
const maxRelations = 500

// Why a contact, a block or a mark is refused.
var (
	ErrListFull = errors.New("the list is full")
	ErrBlocked  = errors.New("one of the two blocks the other")
)

// MarkReason is what a warning mark warns of.
type MarkReason string

// MarkReasons lists the reasons for a mark.
func MarkReasons() []MarkReason { return []MarkReason{"rudeness", "fraud", "engine"} }

// Mark is a warning that one player has put on another.
type Mark struct {
	By     string
	On     string
	Reason MarkReason
}

// Relation is how a viewer stands to another player.
type Relation struct {
	Contact bool
	Blocked bool       // by the viewer
	Mark    MarkReason // the viewer's own, or empty
	Marks   []Mark     // by the viewer, and by those who chose the viewer as a contact
}

// Relation returns how viewer stands to other.
func (s *Store) Relation(ctx context.Context, viewer, other int64) (Relation, error) {
	r, err := queryOne(ctx, s.db, func(r *Relation) []any { return []any{&r.Contact, &r.Blocked, &r.Mark} }, `SELECT
		EXISTS (SELECT 1 FROM contacts WHERE account_id = ? AND contact_id = ?),
		EXISTS (SELECT 1 FROM blocks WHERE account_id = ? AND blocked_id = ?),
		COALESCE((SELECT reason FROM marks WHERE account_id = ? AND marked_id = ?), '')`,
		viewer, other, viewer, other, viewer, other)
	if err != nil {
		return Relation{}, err
	}
	r.Marks, err = s.marks(ctx, `m.marked_id = ? AND (m.account_id = ?
		OR EXISTS (SELECT 1 FROM contacts c WHERE c.account_id = m.account_id AND c.contact_id = ?))`, other, viewer, viewer)
	return r, err
}

// MarksBy returns the marks that an account has put on others.
func (s *Store) MarksBy(ctx context.Context, account int64) ([]Mark, error) {
	return s.marks(ctx, `m.account_id = ?`, account)
}

func (s *Store) marks(ctx context.Context, where string, args ...any) ([]Mark, error) {
	return queryAll(ctx, s.db, func(m *Mark) []any { return []any{&m.By, &m.On, &m.Reason} },
		`SELECT marker.nick, marked.nick, m.reason FROM marks m
		JOIN accounts marker ON marker.id = m.account_id JOIN accounts marked ON marked.id = m.marked_id
		WHERE `+where+` ORDER BY marker.nick_key, marked.nick_key`, args...)
}

// Contacts returns an account's contacts, the last seen first.
func (s *Store) Contacts(ctx context.Context, account int64) ([]Account, error) {
	return s.related(ctx, `contacts r ON r.contact_id = a.id WHERE r.account_id = ?`, account)
}

// AddedBy returns those who have an account as a contact, the last seen first.
func (s *Store) AddedBy(ctx context.Context, account int64) ([]Account, error) {
	return s.related(ctx, `contacts r ON r.account_id = a.id WHERE r.contact_id = ?`, account)
}

// Blocks returns those whom an account blocks.
func (s *Store) Blocks(ctx context.Context, account int64) ([]Account, error) {
	return s.related(ctx, `blocks r ON r.blocked_id = a.id WHERE r.account_id = ?`, account)
}

func (s *Store) related(ctx context.Context, join string, account int64) ([]Account, error) {
	return queryAll(ctx, s.db, accountFields,
		`SELECT `+accountColumns+` FROM accounts a JOIN `+join+` ORDER BY a.seen_at DESC, a.id LIMIT ?`, account, maxRelations)
}

// SetContact adds other to an account's contacts, or removes them.
func (s *Store) SetContact(ctx context.Context, account, other int64, contact bool) error {
	return s.write(ctx, func(tx *tx) error {
		tx.notify(NoticeAccount, account, "")
		if !contact {
			return tx.exec(ctx, `DELETE FROM contacts WHERE account_id = ? AND contact_id = ?`, account, other)
		}
		if blocked, err := eitherBlocks(ctx, tx, account, other); err != nil || blocked {
			return refuseIf(blocked, ErrBlocked, err)
		}
		return tx.relate(ctx, "contacts", "contact_id", account, other)
	})
}

// SetBlock blocks other, which also ends their contact both ways, or lifts the block.
func (s *Store) SetBlock(ctx context.Context, account, other int64, block bool) error {
	return s.write(ctx, func(tx *tx) error {
		tx.notify(NoticeAccount, account, "")
		if !block {
			return tx.exec(ctx, `DELETE FROM blocks WHERE account_id = ? AND blocked_id = ?`, account, other)
		}
		tx.notify(NoticeAccount, other, "")
		err := tx.exec(ctx, `DELETE FROM contacts WHERE account_id = ? AND contact_id = ? OR account_id = ? AND contact_id = ?`,
			account, other, other, account)
		if err != nil {
			return err
		}
		return tx.relate(ctx, "blocks", "blocked_id", account, other)
	})
}

// SetMark puts an account's mark on other; an empty reason removes it.
func (s *Store) SetMark(ctx context.Context, account, other int64, reason MarkReason) error {
	return s.write(ctx, func(tx *tx) error {
		if reason == "" {
			return tx.exec(ctx, `DELETE FROM marks WHERE account_id = ? AND marked_id = ?`, account, other)
		}
		if err := tx.checkRoomInList(ctx, "marks", "marked_id", account, other); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO marks (account_id, marked_id, reason) VALUES (?, ?, ?)`+
			tx.sql.upsert("account_id, marked_id", "reason"), account, other, reason)
	})
}

func (t *tx) relate(ctx context.Context, table, column string, account, other int64) error {
	if err := t.checkRoomInList(ctx, table, column, account, other); err != nil {
		return err
	}
	key := "account_id, " + column
	return t.exec(ctx, `INSERT INTO `+table+` (`+key+`) VALUES (?, ?)`+t.sql.upsert(key), account, other)
}

func (t *tx) checkRoomInList(ctx context.Context, table, column string, account, other int64) error {
	others, err := queryValue[int](ctx, t, `SELECT COUNT(*) FROM `+table+` WHERE account_id = ? AND `+column+` <> ?`, account, other)
	return refuseIf(others >= maxRelations, ErrListFull, err)
}

func eitherBlocks(ctx context.Context, q querier, one, other int64) (bool, error) {
	return exists(ctx, q, `SELECT 1 FROM blocks WHERE account_id = ? AND blocked_id = ? OR account_id = ? AND blocked_id = ?`,
		one, other, other, one)
}

// refuseIf returns the error of the query that found the condition, or else the refusal if it holds.
func refuseIf(condition bool, refusal, err error) error {
	if err == nil && condition {
		return refusal
	}
	return err
}
