package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"
)

// MaxBots is the number of bots that one member may own.
const MaxBots = 3

// ErrTooManyBots refuses a bot beyond MaxBots.
var ErrTooManyBots = fmt.Errorf("a member may own %d bots", MaxBots)

func init() { chores = append(chores, (*Store).deleteOrphanedBots) }

// OwnedBot is a bot as its owner sees it.
type OwnedBot struct {
	Account
	// KeyMade is when its key was issued, or zero if it has none.
	KeyMade time.Time
}

// CreateBot adds a bot with no key, or returns ErrBadNick, ErrNickTaken or ErrTooManyBots.
func (s *Store) CreateBot(ctx context.Context, owner int64, nick string) (bot Account, err error) {
	err = s.write(ctx, func(tx *tx) error {
		if _, err := queryValue[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ?`+tx.sql.forUpdate, owner); err != nil {
			return err
		}
		owned, err := queryValue[int](ctx, tx, `SELECT COUNT(*) FROM bots WHERE owner_id = ?`, owner)
		if err != nil {
			return err
		}
		if owned >= MaxBots {
			return ErrTooManyBots
		}
		if bot, err = tx.createAccount(ctx, NewAccount{kind: Bot, Nick: nick}); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO bots (account_id, owner_id) VALUES (?, ?)`, bot.ID, owner)
	})
	return bot, err
}

// Bots returns a member's bots, oldest first.
func (s *Store) Bots(ctx context.Context, owner int64) ([]OwnedBot, error) {
	return queryAll(ctx, s.db, func(b *OwnedBot) []any { return append(accountFields(&b.Account), asTime(&b.KeyMade)) },
		`SELECT `+accountColumns+`, s.created_at FROM bots b JOIN accounts a ON a.id = b.account_id
		LEFT JOIN sessions s ON s.id = b.session_id AND s.account_id = a.id WHERE b.owner_id = ? ORDER BY a.id`, owner)
}

// changeBot revokes the key of an owner's bot and then runs do. Another's bot is ErrNotFound.
func (s *Store) changeBot(ctx context.Context, owner, bot int64, do func(*tx) error) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.affectOne(ctx, `UPDATE bots SET key_hash = '', session_id = 0 WHERE account_id = ? AND owner_id = ?`, bot, owner)
		if err == nil {
			err = tx.endSessions(ctx, bot, 0)
		}
		if err != nil {
			return err
		}
		return do(tx)
	})
}

// IssueBotKey gives a bot a new key in place of any old one. Only its hash is kept.
func (s *Store) IssueBotKey(ctx context.Context, owner, bot int64) (string, error) {
	key := "herna_" + rand.Text()
	return key, s.changeBot(ctx, owner, bot, func(tx *tx) error {
		session, err := tx.startSession(ctx, Account{ID: bot}, "")
		if err == nil {
			err = tx.exec(ctx, `UPDATE sessions SET expires_at = ? WHERE id = ?`, millis(Forever), session.ID)
		}
		if err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE bots SET key_hash = ?, session_id = ? WHERE account_id = ?`, hashSecret(key), session.ID, bot)
	})
}

// RevokeBotKey makes a bot's key useless, and puts the bot out of the rooms.
func (s *Store) RevokeBotKey(ctx context.Context, owner, bot int64) error {
	return s.changeBot(ctx, owner, bot, func(*tx) error { return nil })
}

// DeleteBot removes a bot. Its games stay, under a name that says nothing.
func (s *Store) DeleteBot(ctx context.Context, owner, bot int64) error {
	return s.changeBot(ctx, owner, bot, func(tx *tx) error {
		if err := tx.erase(ctx, bot); err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM bots WHERE account_id = ?`, bot)
	})
}

// BotSession returns the session behind a key, or ErrNotFound. A key does not
// work while its bot or its owner is banned or deleted.
func (s *Store) BotSession(ctx context.Context, key string) (Session, error) {
	now := millis(s.now())
	return queryOne(ctx, s.db, func(found *Session) []any { return append(accountFields(&found.Account), &found.ID) },
		`SELECT `+accountColumns+`, s.id FROM bots b JOIN accounts a ON a.id = b.account_id
		JOIN sessions s ON s.id = b.session_id AND s.account_id = a.id JOIN accounts o ON o.id = b.owner_id
		WHERE b.key_hash = ? AND a.banned_until <= ? AND o.banned_until <= ? AND o.deleted_at = 0`, hashSecret(key), now, now)
}

func (s *Store) deleteOrphanedBots(ctx context.Context, _ time.Time) error {
	orphans, err := queryAll(ctx, s.db, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} },
		`SELECT b.owner_id, b.account_id FROM bots b JOIN accounts o ON o.id = b.owner_id WHERE o.deleted_at <> 0`)
	for _, ids := range orphans {
		if failed := s.DeleteBot(ctx, ids[0], ids[1]); !errors.Is(failed, ErrNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return err
}
