// Package social keeps what passes between members: contacts, blocks, marks, letters and the forum.
package social

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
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

// RelationTo returns how viewer stands to other.
func RelationTo(ctx context.Context, s *store.Store, viewer, other int64) (Relation, error) {
	r, err := query.One(ctx, s.Reader, func(r *Relation) []any { return []any{&r.Contact, &r.Blocked, &r.Mark} }, `SELECT
		EXISTS (SELECT 1 FROM contacts WHERE account_id = ? AND contact_id = ?),
		EXISTS (SELECT 1 FROM blocks WHERE account_id = ? AND blocked_id = ?),
		COALESCE((SELECT reason FROM marks WHERE account_id = ? AND marked_id = ?), '')`,
		viewer, other, viewer, other, viewer, other)
	if err != nil {
		return Relation{}, err
	}
	r.Marks, err = marks(ctx, s, `m.marked_id = ? AND (m.account_id = ?
		OR EXISTS (SELECT 1 FROM contacts c WHERE c.account_id = m.account_id AND c.contact_id = ?))`, other, viewer, viewer)
	return r, err
}

// MarksBy returns the marks that an account has put on others.
func MarksBy(ctx context.Context, s *store.Store, account int64) ([]Mark, error) {
	return marks(ctx, s, `m.account_id = ?`, account)
}

func marks(ctx context.Context, s *store.Store, where string, args ...any) ([]Mark, error) {
	return query.All(ctx, s.Reader, func(m *Mark) []any { return []any{&m.By, &m.On, &m.Reason} },
		`SELECT marker.nick, marked.nick, m.reason FROM marks m
		JOIN accounts marker ON marker.id = m.account_id JOIN accounts marked ON marked.id = m.marked_id
		WHERE `+where+` ORDER BY marker.nick_key, marked.nick_key`, args...)
}

// Contacts returns an account's contacts, the last seen first.
func Contacts(ctx context.Context, s *store.Store, account int64) ([]users.Account, error) {
	return related(ctx, s, `contacts r ON r.contact_id = a.id WHERE r.account_id = ?`, account)
}

// AddedBy returns those who have an account as a contact, the last seen first.
func AddedBy(ctx context.Context, s *store.Store, account int64) ([]users.Account, error) {
	return related(ctx, s, `contacts r ON r.account_id = a.id WHERE r.contact_id = ?`, account)
}

// Blocks returns those whom an account blocks.
func Blocks(ctx context.Context, s *store.Store, account int64) ([]users.Account, error) {
	return related(ctx, s, `blocks r ON r.blocked_id = a.id WHERE r.account_id = ?`, account)
}

func related(ctx context.Context, s *store.Store, join string, account int64) ([]users.Account, error) {
	return query.All(ctx, s.Reader, users.Fields,
		`SELECT `+users.Columns+` FROM accounts a JOIN `+join+` ORDER BY a.seen_at DESC, a.id LIMIT ?`, account, maxRelations)
}

// SetContact adds other to an account's contacts, or removes them.
func SetContact(ctx context.Context, s *store.Store, account, other int64, contact bool) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		tx.Notify(store.NoticeAccount, account)
		if !contact {
			return tx.Exec(ctx, `DELETE FROM contacts WHERE account_id = ? AND contact_id = ?`, account, other)
		}
		if blocked, err := eitherBlocks(ctx, tx, account, other); err != nil || blocked {
			return query.RefuseIf(blocked, ErrBlocked, err)
		}
		return relate(ctx, tx, "contacts", "contact_id", account, other)
	})
}

// SetBlock blocks other, which also ends their contact both ways, or lifts the block.
func SetBlock(ctx context.Context, s *store.Store, account, other int64, block bool) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		tx.Notify(store.NoticeAccount, account)
		if !block {
			return tx.Exec(ctx, `DELETE FROM blocks WHERE account_id = ? AND blocked_id = ?`, account, other)
		}
		tx.Notify(store.NoticeAccount, other)
		err := tx.Exec(ctx, `DELETE FROM contacts WHERE account_id = ? AND contact_id = ? OR account_id = ? AND contact_id = ?`,
			account, other, other, account)
		if err != nil {
			return err
		}
		return relate(ctx, tx, "blocks", "blocked_id", account, other)
	})
}

// SetMark puts an account's mark on other; an empty reason removes it.
func SetMark(ctx context.Context, s *store.Store, account, other int64, reason MarkReason) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if reason == "" {
			return tx.Exec(ctx, `DELETE FROM marks WHERE account_id = ? AND marked_id = ?`, account, other)
		}
		if err := checkRoomInList(ctx, tx, "marks", "marked_id", account, other); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO marks (account_id, marked_id, reason) VALUES (?, ?, ?)`+
			tx.SQL.Upsert("account_id, marked_id", "reason"), account, other, reason)
	})
}

func relate(ctx context.Context, tx *store.Tx, table, column string, account, other int64) error {
	if err := checkRoomInList(ctx, tx, table, column, account, other); err != nil {
		return err
	}
	key := "account_id, " + column
	return tx.Exec(ctx, `INSERT INTO `+table+` (`+key+`) VALUES (?, ?)`+tx.SQL.Upsert(key), account, other)
}

func checkRoomInList(ctx context.Context, tx *store.Tx, table, column string, account, other int64) error {
	others, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM `+table+` WHERE account_id = ? AND `+column+` <> ?`, account, other)
	return query.RefuseIf(others >= maxRelations, ErrListFull, err)
}

// eitherBlocks counts a school group's fence as a block.
func eitherBlocks(ctx context.Context, q query.Querier, one, other int64) (bool, error) {
	return query.Exists(ctx, q, `SELECT 1 FROM accounts p, accounts q WHERE p.id = ? AND q.id = ? AND `+users.ShutOffSQL, one, other)
}
