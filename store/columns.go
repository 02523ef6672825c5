package store

import (
	"database/sql"
	"fmt"
	"strings"
	"time"
)

// millis returns a time as it is stored; the zero time is 0.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func fromMillis(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}

// asTime scans stored milliseconds into a time.
func asTime(t *time.Time) sql.Scanner {
	return millisScanner(func(ms int64) { *t = fromMillis(ms) })
}

// asCount scans stored milliseconds into a number of units.
func asCount(count *int, unit time.Duration) sql.Scanner {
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

// clip cuts text to at most n characters of valid UTF-8, so that it fits its column in every database.
func clip(text string, n int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

// textScanner hands a text column to a function.
type textScanner func(string) error

func (set textScanner) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return set(text.String)
}
