package col

import (
	"unicode"

	"github.com/herna-hall/herna/store/internal/nickname"
)

// NickKey returns what accounts.nick_key holds for a nickname.
func NickKey(nick string) string { return nickname.Key(Clip(nick, 100)) }

// NickOf is SQL for the nickname of the account in a column, or an empty string.
func NickOf(column string) string {
	return `COALESCE((SELECT nick FROM accounts WHERE id = ` + column + `), '')`
}

// NickHash is all that is kept of a deleted account's nickname.
func NickHash(nick string) string { return HashSecret(NickKey(nick)) }

// NickKeysFrom returns the range of nickname keys that begin with what was typed.
func NickKeysFrom(typed string) (first, beyond string) {
	return NickKey(typed), NickKey(typed) + string(unicode.MaxRune)
}
