// Package dbconn connects to MySQL or SQLite, with the settings that the hall relies on.
package dbconn

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// IsMissing tells a SQLite database that opening would create.
func (p Place) IsMissing() bool {
	if p.DSN != "" {
		return false
	}
	_, err := os.Stat(filepath.Join(p.Dir, SQLiteFile))
	return errors.Is(err, os.ErrNotExist)
}

// Place is where a database is.
type Place struct {
	DSN      string // MySQL's; if empty, the database is SQLite's in Dir
	Dir      string
	Listener func(string) // may be nil
}

// String names the database, never with a password.
func (p Place) String() string {
	if p.DSN == "" {
		return "the SQLite folder " + Absolute(p.Dir)
	}
	settings, err := ParseDSN(p.DSN)
	if err != nil {
		return "a MySQL database whose address is not understood"
	}
	return fmt.Sprintf("the MySQL database %s at %s", settings.DBName, settings.Addr)
}

// Absolute makes a path fit for a message.
func Absolute(path string) string {
	whole, _ := filepath.Abs(path) // fails only without a working directory
	return cmp.Or(whole, path)
}

// Tell says something that an operator should know.
func (p Place) Tell(format string, args ...any) {
	if p.Listener != nil {
		p.Listener(fmt.Sprintf(format, args...))
	}
}
