package users

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/nickname"
	"github.com/herna-hall/herna/store/internal/query"
)

// Why a nickname is refused.
var (
	ErrBadNick = fmt.Errorf("a nickname has %d to %d letters or digits, perhaps joined by - _ or a dot",
		nickname.Shortest, nickname.Longest)
	ErrNickTaken = errors.New("the nickname, or one that looks like it, is taken")
)

// CheckNick returns the error that Create would give for a member's nickname.
// It lets a caller refuse before it hashes a password.
func CheckNick(ctx context.Context, s *store.Store, nick string) error {
	nick, err := allowedNick(nick, Member)
	if err != nil {
		return err
	}
	taken, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM accounts WHERE nick_key = ?`, col.NickKey(nick))
	if err == nil && !taken {
		taken, err = isHeld(ctx, s.Reader, nick, s.Now())
	}
	return query.RefuseIf(taken, ErrNickTaken, err)
}

func allowedNick(typed string, kind Kind) (string, error) {
	nick, ok := nickname.Clean(typed)
	switch {
	case !ok:
		return "", ErrBadNick
	case kind != Computer && nickname.Reserved(nick):
		return "", ErrNickTaken
	}
	return nick, nil
}

// isHeld reports whether a nickname, or one that looks like it, was a deleted account's too recently.
func isHeld(ctx context.Context, q query.Querier, nick string, now time.Time) (bool, error) {
	return query.Exists(ctx, q, `SELECT 1 FROM departures WHERE nick_hash = ? AND held_until > ?`, col.NickHash(nick), col.Millis(now))
}
