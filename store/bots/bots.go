// Package bots keeps members' outside programs and their keys.
package bots

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/users"
)

// MaxOwned is the number of bots that one member may own.
const MaxOwned = 3

// ErrTooMany refuses a bot beyond MaxOwned.
var ErrTooMany = fmt.Errorf("a member may own %d bots", MaxOwned)

// Bot is a bot as its owner sees it.
type Bot struct {
	users.Account
	// KeyMade is when its key was issued, or zero if it has none.
	KeyMade time.Time
}

// Create adds a bot with no key, or returns ErrBadNick, ErrNickTaken or ErrTooMany.
func Create(ctx context.Context, s *store.Store, owner int64, nick string) (bot users.Account, err error) {
	err = s.Write(ctx, func(tx *store.Tx) error {
		if _, err := query.Value[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ?`+tx.SQL.ForUpdate, owner); err != nil {
			return err
		}
		owned, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM bots WHERE owner_id = ?`, owner)
		if err != nil {
			return err
		}
		if owned >= MaxOwned {
			return ErrTooMany
		}
		if bot, err = users.CreateIn(ctx, tx, users.NewAccount{Kind: users.Bot, Nick: nick}); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO bots (account_id, owner_id) VALUES (?, ?)`, bot.ID, owner)
	})
	return bot, err
}

// OwnedBy returns a member's bots, oldest first.
func OwnedBy(ctx context.Context, s *store.Store, owner int64) ([]Bot, error) {
	return query.All(ctx, s.Reader, func(b *Bot) []any { return append(users.Fields(&b.Account), col.AsTime(&b.KeyMade)) },
		`SELECT `+users.Columns+`, s.created_at FROM bots b JOIN accounts a ON a.id = b.account_id
		LEFT JOIN sessions s ON s.id = b.session_id AND s.account_id = a.id WHERE b.owner_id = ? ORDER BY a.id`, owner)
}

// changeBot revokes the key of an owner's bot and then runs do. Another's bot is ErrNotFound.
func changeBot(ctx context.Context, s *store.Store, owner, bot int64, do func(*store.Tx) error) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		err := tx.AffectOne(ctx, `UPDATE bots SET key_hash = '', session_id = 0 WHERE account_id = ? AND owner_id = ?`, bot, owner)
		if err == nil {
			err = users.EndSessionsIn(ctx, tx, bot, 0)
		}
		if err != nil {
			return err
		}
		return do(tx)
	})
}

// IssueKey gives a bot a new key in place of any old one. Only its hash is kept.
func IssueKey(ctx context.Context, s *store.Store, owner, bot int64) (string, error) {
	key := "herna_" + rand.Text()
	return key, changeBot(ctx, s, owner, bot, func(tx *store.Tx) error {
		session, err := users.StartSessionIn(ctx, tx, users.Account{ID: bot}, "")
		if err == nil {
			err = tx.Exec(ctx, `UPDATE sessions SET expires_at = ? WHERE id = ?`, col.Millis(users.Forever), session.ID)
		}
		if err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE bots SET key_hash = ?, session_id = ? WHERE account_id = ?`, col.HashSecret(key), session.ID, bot)
	})
}

// RevokeKey makes a bot's key useless, and puts the bot out of the rooms.
func RevokeKey(ctx context.Context, s *store.Store, owner, bot int64) error {
	return changeBot(ctx, s, owner, bot, func(*store.Tx) error { return nil })
}

// Delete removes a bot. Its games stay, under a name that says nothing.
func Delete(ctx context.Context, s *store.Store, owner, bot int64) error {
	return changeBot(ctx, s, owner, bot, func(tx *store.Tx) error {
		if err := privacy.Erase(ctx, tx, bot); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM bots WHERE account_id = ?`, bot)
	})
}

// Session returns the session behind a key, or ErrNotFound. A key does not
// work while its bot or its owner is banned or deleted.
func Session(ctx context.Context, s *store.Store, key string) (users.Session, error) {
	now := col.Millis(s.Now())
	return query.One(ctx, s.Reader, func(found *users.Session) []any { return append(users.Fields(&found.Account), &found.ID) },
		`SELECT `+users.Columns+`, s.id FROM bots b JOIN accounts a ON a.id = b.account_id
		JOIN sessions s ON s.id = b.session_id AND s.account_id = a.id JOIN accounts o ON o.id = b.owner_id
		WHERE b.key_hash = ? AND a.banned_until <= ? AND o.banned_until <= ? AND o.deleted_at = 0`, col.HashSecret(key), now, now)
}

// DeleteOrphans deletes the bots whose owners are deleted.
func DeleteOrphans(ctx context.Context, s *store.Store) error {
	orphans, err := query.All(ctx, s.Reader, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} },
		`SELECT b.owner_id, b.account_id FROM bots b JOIN accounts o ON o.id = b.owner_id WHERE o.deleted_at <> 0`)
	for _, ids := range orphans {
		if failed := Delete(ctx, s, ids[0], ids[1]); !errors.Is(failed, store.ErrNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return err
}

// BannedBehind returns the banned account, a bot or its owner, that keeps a key from working, or ErrNotFound.
func BannedBehind(ctx context.Context, s *store.Store, key string) (users.Account, error) {
	return query.One(ctx, s.Reader, users.Fields, `SELECT `+users.Columns+` FROM bots b JOIN accounts a ON a.id IN (b.account_id, b.owner_id)
		WHERE b.key_hash = ? AND a.banned_until > ? ORDER BY a.banned_until DESC LIMIT 1`, col.HashSecret(key), col.Millis(s.Now()))
}
