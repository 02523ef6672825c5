package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store/internal/archive"
)

// contents are the sorted rows of each table, as column=value pairs.
type contents map[string][][]string

func contentsOf(t *testing.T, config Config) contents {
	t.Helper()
	db, d, err := openBulk(config)
	check(t, err)
	defer db.Close()
	tables, err := ownObjects(t.Context(), db, d, false)
	check(t, err)
	all := contents{}
	for _, table := range tables {
		var names []string
		check(t, dump(t.Context(), db, "SELECT * FROM "+table, func(columns []string) error {
			names, all[table] = columns, nil
			return nil
		}, func(row []any) error {
			pairs := make([]string, len(row))
			for i, value := range row {
				pairs[i] = fmt.Sprintf("%s=%#v", names[i], value)
			}
			all[table] = append(all[table], pairs)
			return nil
		}))
		slices.SortFunc(all[table], slices.Compare)
	}
	return all
}

func wantContents(t *testing.T, config Config, want contents) {
	t.Helper()
	got := contentsOf(t, config)
	if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		t.Errorf("tables %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for table, rows := range want {
		if !slices.EqualFunc(got[table], rows, slices.Equal) {
			t.Errorf("%s has %v\nwant %v", table, got[table], rows)
		}
	}
}

// fillEveryTable adds an awkward row to each table of a SQLite store that has none, whatever feature it is of.
func fillEveryTable(t *testing.T, s *Store) {
	samples := map[string]any{"INTEGER": 1, "TEXT": "😀'", "BLOB": []byte{0, 0xff, '\\', '\''}}
	for table, rows := range contentsOf(t, s.config) {
		if len(rows) > 0 {
			continue
		}
		types, err := queryValues[string](t.Context(), s.db, `SELECT type FROM pragma_table_info(?)`, table)
		check(t, err)
		var row []any
		for _, kind := range types {
			row = append(row, samples[kind])
		}
		check(t, s.exec(t.Context(), "INSERT INTO "+table+" VALUES "+placeholders(len(row)), row...))
	}
}

func backupOf(t *testing.T, config Config) []byte {
	t.Helper()
	var backup bytes.Buffer
	check(t, Backup(t.Context(), config, &backup, nil))
	return backup.Bytes()
}

func TestABackupMovesFromSQLiteToMySQLAndBack(t *testing.T) {
	original := emptyStore(t, "sqlite")
	fillHall(t, original)
	fillEveryTable(t, original)
	want := contentsOf(t, original.config)
	if n := countRows(t, original, `sqlite_master WHERE type = 'table' AND name NOT IN ('schema_migrations', 'sqlite_sequence')`); n != len(want) {
		t.Errorf("a backup has %d tables of %d", len(want), n)
	}
	eachConfig(t, func(t *testing.T, config Config) {
		var done, total int64
		options := RestoreOptions{Progress: func(d, t int64) { done, total = d, t }}
		check(t, Restore(t.Context(), config, bytes.NewReader(backupOf(t, original.config)), options))
		if wantContents(t, config, want); done != total || done < int64(len(want)) {
			t.Errorf("progress ended at %d of %d", done, total)
		}
		back := emptyStore(t, "sqlite").config
		check(t, Restore(t.Context(), back, bytes.NewReader(backupOf(t, config)), RestoreOptions{}))
		wantContents(t, back, want)
		newMember(t, openStore(t, config), "Newcomer") // numbering goes on after the restored rows
	})
}

// hookedWriter calls a function before its first write.
type hookedWriter struct {
	bytes.Buffer
	before func()
}

func (w *hookedWriter) Write(p []byte) (int, error) {
	if w.Len() == 0 {
		w.before()
	}
	return w.Buffer.Write(p)
}

func TestABackupIsOfOneMomentWhileGamesGoOn(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ann, bob, lease := newMember(t, s, "Ann"), newMember(t, s, "Bob"), takeRoom(t, s, "hall")
		// A log long enough for the file to be written to before the games are read.
		var noise []LoggedAction
		for i := range 300 {
			var text strings.Builder
			for j := range 12 {
				text.WriteString(hashSecret(fmt.Sprint(i, j)))
			}
			noise = append(noise, LoggedAction{"g", game.Line{Text: text.String()}})
		}
		commitBatch(t, lease, Batch{Actions: noise, Finished: []Game{wonGame(ann, bob, time.Now())}})
		want, rowsRead, rows := contentsOf(t, s.config), int64(0), int64(0)
		backup := &hookedWriter{before: func() {
			if rowsRead > 0 {
				t.Error("the backup was complete before the game ended")
			}
			commitBatch(t, lease, Batch{Finished: []Game{wonGame(ann, bob, time.Now())}})
		}}
		check(t, Backup(t.Context(), s.config, backup, func(done, total int64) { rowsRead, rows = done, total }))
		restored := emptyStore(t, "sqlite").config
		check(t, Restore(t.Context(), restored, bytes.NewReader(backup.Bytes()), RestoreOptions{}))
		if wantContents(t, restored, want); rowsRead != rows || countRows(t, s, "games") != 2 {
			t.Errorf("%d rows of %d", rowsRead, rows)
		}
	})
}

func TestRestoreRefusesWhatWouldLoseData(t *testing.T) {
	source := emptyStore(t, "sqlite")
	newMember(t, source, "Ann")
	backup, restored := backupOf(t, source.config), contentsOf(t, source.config)
	unzip, err := gzip.NewReader(bytes.NewReader(backup))
	check(t, err)
	plain, err := io.ReadAll(unzip)
	check(t, err)
	flipped := bytes.Clone(backup)
	flipped[len(flipped)-6] ^= 1
	edited := func(old, replacement string) []byte { return bytes.Replace(plain, []byte(old), []byte(replacement), 1) }

	eachDatabase(t, func(t *testing.T, s *Store) {
		newMember(t, s, "Bob")
		before := contentsOf(t, s.config)
		restore := func(file []byte, replace bool) error {
			return Restore(context.Background(), s.config, bytes.NewReader(file), RestoreOptions{Replace: replace})
		}
		for name, c := range map[string]struct {
			file []byte
			want error
		}{
			"empty":           {nil, archive.ErrDamaged},
			"cut early":       {backup[:20], archive.ErrDamaged},
			"cut in half":     {backup[:len(backup)/2], archive.ErrDamaged},
			"last byte cut":   {backup[:len(backup)-1], archive.ErrDamaged},
			"one bit":         {flipped, archive.ErrDamaged},
			"no trailer":      {plain[:bytes.LastIndexByte(plain, '{')], archive.ErrDamaged},
			"a foreign table": {edited(`"table":"tokens"`, `"table":"schema_migrations"`), archive.ErrDamaged},
			"no backup":       {[]byte("-- MySQL dump"), archive.ErrForeign},
			"newer":           {edited(`"schema":`, `"schema":99`), archive.ErrNewer},
		} {
			if err := restore(c.file, true); !errors.Is(err, c.want) {
				t.Errorf("%s: %v", name, err)
			}
		}
		if err := restore(backup, false); !errors.Is(err, errNotEmpty) {
			t.Errorf("unasked: %v", err)
		}
		wantContents(t, s.config, before)

		lease := takeRoom(t, s, "hall")
		if err := restore(backup, true); !errors.Is(err, errHallRunning) {
			t.Errorf("under a running hall: %v", err)
		}
		check(t, lease.Release(t.Context()))
		// Unzipped, and saved by a Windows editor.
		check(t, restore(append([]byte("\uFEFF"), bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n"))...), true))
		wantContents(t, s.config, restored)
	})
}
