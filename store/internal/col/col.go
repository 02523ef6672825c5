// Package col turns values into what columns hold, and back.
package col

import (
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"fmt"
	"strings"
	"time"
)

// Millis returns a time as it is stored; the zero time is 0.
func Millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// FromMillis undoes Millis.
func FromMillis(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}

// AsTime scans stored milliseconds into a time.
func AsTime(t *time.Time) sql.Scanner {
	return millisScanner(func(ms int64) { *t = FromMillis(ms) })
}

// AsCount scans stored milliseconds into a number of units.
func AsCount(count *int, unit time.Duration) sql.Scanner {
	return millisScanner(func(ms int64) { *count = int(ms / unit.Milliseconds()) })
}

type millisScanner func(int64)

func (set millisScanner) Scan(value any) error {
	var ms sql.NullInt64
	if err := ms.Scan(value); err != nil {
		return fmt.Errorf("reading milliseconds: %w", err)
	}
	set(ms.Int64)
	return nil
}

// Clip cuts text to at most n characters of valid UTF-8, so that it fits its column in every database.
func Clip(text string, n int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

// Text hands a text column to a function.
type Text func(string) error

func (set Text) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return set(text.String)
}

// HashSecret is enough for random secrets, which cannot be guessed from a fast hash.
func HashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
