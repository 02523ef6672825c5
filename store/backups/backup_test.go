package backups

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/articles"
	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

// fillEveryTable adds an awkward row to each table of a SQLite store that has none, whatever feature it is of.
func fillEveryTable(t *testing.T, s *store.Store) {
	samples := map[string]any{"INTEGER": 1, "TEXT": "😀'", "BLOB": []byte{0, 0xff, '\\', '\''}}
	for table, rows := range dbtest.ContentsOf(t, s.Config) {
		if len(rows) > 0 || slices.Contains(dump.Derived, table) {
			continue
		}
		types, err := query.Values[string](t.Context(), s.Reader, `SELECT type FROM pragma_table_info(?)`, table)
		testenv.Check(t, err)
		var row []any
		for _, kind := range types {
			row = append(row, samples[kind])
		}
		testenv.Check(t, s.Exec(t.Context(), "INSERT INTO "+table+" VALUES "+query.Placeholders(len(row)), row...))
	}
}

func backupOf(t *testing.T, config store.Config) []byte {
	t.Helper()
	var backup bytes.Buffer
	testenv.Check(t, Write(t.Context(), config, &backup, nil))
	return backup.Bytes()
}

func TestABackupMovesFromSQLiteToMySQLAndBack(t *testing.T) {
	original := dbtest.Empty(t, "sqlite")
	fillHall(t, original)
	fillEveryTable(t, original)
	want := dbtest.ContentsOf(t, original.Config)
	if n := dbtest.CountRows(t, original, `sqlite_master WHERE type = 'table' AND name NOT IN ('schema_migrations', 'sqlite_sequence')`); n != len(want) {
		t.Errorf("a backup has %d tables of %d", len(want), n)
	}
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		var done, total int64
		options := RestoreOptions{Progress: func(d, t int64) { done, total = d, t }}
		testenv.Check(t, Restore(t.Context(), config, bytes.NewReader(backupOf(t, original.Config)), options))
		if dbtest.WantContents(t, config, want); done != total || done < int64(len(want)) {
			t.Errorf("progress ended at %d of %d", done, total)
		}
		back := dbtest.Empty(t, "sqlite").Config
		testenv.Check(t, Restore(t.Context(), back, bytes.NewReader(backupOf(t, config)), RestoreOptions{}))
		dbtest.WantContents(t, back, want)
		halltest.NewMember(t, dbtest.Open(t, config), "Newcomer") // numbering goes on after the restored rows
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
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ann, bob, lease := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), halltest.TakeRoom(t, s, "hall")
		// A log long enough for the file to be written to before the games are read.
		var noise []leases.LoggedAction
		for i := range 300 {
			var text strings.Builder
			for j := range 12 {
				text.WriteString(col.HashSecret(fmt.Sprint(i, j)))
			}
			noise = append(noise, leases.LoggedAction{Game: "g", Line: game.Line{Text: text.String()}})
		}
		halltest.Commit(t, lease, leases.Batch{Actions: noise, Finished: []played.Game{halltest.WonGame(ann, bob, time.Now())}})
		want, rowsRead, rows := dbtest.ContentsOf(t, s.Config), int64(0), int64(0)
		backup := &hookedWriter{before: func() {
			if rowsRead > 0 {
				t.Error("the backup was complete before the game ended")
			}
			halltest.Commit(t, lease, leases.Batch{Finished: []played.Game{halltest.WonGame(ann, bob, time.Now())}})
		}}
		testenv.Check(t, Write(t.Context(), s.Config, backup, func(done, total int64) { rowsRead, rows = done, total }))
		restored := dbtest.Empty(t, "sqlite").Config
		testenv.Check(t, Restore(t.Context(), restored, bytes.NewReader(backup.Bytes()), RestoreOptions{}))
		if dbtest.WantContents(t, restored, want); rowsRead != rows || dbtest.CountRows(t, s, "games") != 2 {
			t.Errorf("%d rows of %d", rowsRead, rows)
		}
	})
}

func TestRestoreRefusesWhatWouldLoseData(t *testing.T) {
	source := dbtest.Empty(t, "sqlite")
	halltest.NewMember(t, source, "Ann")
	backup, restored := backupOf(t, source.Config), dbtest.ContentsOf(t, source.Config)
	unzip, err := gzip.NewReader(bytes.NewReader(backup))
	testenv.Check(t, err)
	plain, err := io.ReadAll(unzip)
	testenv.Check(t, err)
	flipped := bytes.Clone(backup)
	flipped[len(flipped)-6] ^= 1
	edited := func(old, replacement string) []byte { return bytes.Replace(plain, []byte(old), []byte(replacement), 1) }

	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		halltest.NewMember(t, s, "Bob")
		before := dbtest.ContentsOf(t, s.Config)
		restore := func(file []byte, replace bool) error {
			return Restore(context.Background(), s.Config, bytes.NewReader(file), RestoreOptions{Replace: replace})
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
		if err := restore(backup, false); !errors.Is(err, migrator.ErrNotEmpty) {
			t.Errorf("unasked: %v", err)
		}
		dbtest.WantContents(t, s.Config, before)

		lease := halltest.TakeRoom(t, s, "hall")
		if err := restore(backup, true); !errors.Is(err, migrator.ErrHallRunning) {
			t.Errorf("under a running hall: %v", err)
		}
		testenv.Check(t, lease.Release(t.Context()))
		// Unzipped, and saved by a Windows editor.
		testenv.Check(t, restore(append([]byte("\uFEFF"), bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n"))...), true))
		dbtest.WantContents(t, s.Config, restored)
	})
}

// fillHall gives a hall something of each sort, through the calls that a real one makes.
func fillHall(t *testing.T, s *store.Store) {
	ctx := t.Context()
	halltest.FillNovember(t, s)
	jana, err := users.ByNick(ctx, s, "Jana")
	testenv.Check(t, err)
	sarka, err := users.Create(ctx, s, users.NewAccount{Nick: "Šárka", PasswordHash: "$argon2id$sample", Email: "sarka@example.org", Language: "cs"})
	testenv.Check(t, err)
	_, err = users.StartSession(ctx, s, sarka, "192.0.2.1")
	testenv.Check(t, err)
	_, err = social.StartTopic(ctx, s, sarka.ID, "五子棋", "line\r\nbreaks, 'quotes', \\ and 😀")
	testenv.Check(t, err)
	_, err = bots.Create(ctx, s, sarka.ID, "Golem")
	testenv.Check(t, err)
	testenv.Check(t, users.SetPhoto(ctx, s, sarka.ID, []byte{0xff, 0xd8, 0, '\''}))
	testenv.Check(t, social.SetContact(ctx, s, sarka.ID, jana.ID, true))
	testenv.Check(t, social.SendLetter(ctx, s, sarka.ID, []users.Account{jana}, "Ahoj", "Zahrajeme si?"))
	testenv.Check(t, moderation.Appoint(ctx, s, 0, jana.ID, users.Admin))
	testenv.Check(t, articles.Save(ctx, s, jana.ID, articles.Article{Kind: articles.News, Slug: "open", Title: "Open", Published: s.Now()}))
	testenv.Check(t, contests.PlanOfficial(ctx, s))
	running := halltest.WonGame(sarka, jana, s.Now())
	running.Code = "running"
	halltest.Commit(t, halltest.TakeRoom(t, s, "cellar"), leases.Batch{
		Started: []played.Game{running}, Actions: []leases.LoggedAction{{Game: "running", Line: game.Line{Step: 1, Text: "h8", At: s.Now()}}},
		Tables: []leases.TableRecord{{Number: 1, Step: 1}},
	})
	testenv.Check(t, moderation.SendReport(ctx, s, moderation.Report{Reporter: sarka.ID, Accused: jana.ID, Reason: "Too good"}))
	testenv.Check(t, s.Exec(ctx, `UPDATE leases SET expires_at = 0`))
}
