// Package sitetest lets tests use the site as a browser would, on a fresh SQLite store.
package sitetest

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/web/internal/kit"
)

// Hall is a site under test.
type Hall struct {
	Store   *store.Store
	Handler http.Handler
	T       testing.TB
}

// New returns a hall with one room, "main", and only the given features.
func New(t testing.TB, mounts ...func(*kit.Site)) *Hall {
	t.Helper()
	site, err := kit.NewSite(kit.Settings{
		Store: NewStore(t), Log: zerolog.New(zerolog.NewTestWriter(t)), Rooms: []kit.Room{{Name: "main", JID: "main@rooms.test"}},
	})
	Check(t, err)
	for _, mount := range mounts {
		mount(site)
	}
	return &Hall{Store: site.Store, Handler: site, T: t}
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// NewStore opens an empty store, in UTC, that lasts as long as the test.
func NewStore(t testing.TB) *store.Store {
	t.Helper()
	empty, err := emptyDatabase()
	Check(t, err)
	dir := t.TempDir()
	Check(t, os.WriteFile(filepath.Join(dir, databaseFile), empty, 0o600))
	return storetest.Open(t, store.Config{Dir: dir, Zone: time.UTC})
}

const databaseFile = "herna.db"

// emptyDatabase migrates once, since that takes longer than most tests.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "herna-empty")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	s, err := store.Open(context.Background(), store.Config{Dir: dir})
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, databaseFile)) //nolint:gosec // our own folder
})
