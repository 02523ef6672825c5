package chaos

import (
	"database/sql"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
)

// audit stops the crowd, and checks all that it was told against the database.
func (c *crowd) audit(t *testing.T, config store.Config) {
	t.Helper()
	c.awaitPlay(t, 1)
	c.stop()
	db, err := store.Open(t.Context(), config)
	must(t, err)
	defer db.Close()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, fault := range c.faults {
		t.Error(fault)
	}
	moves, finished, longest := 0, 0, time.Duration(0)
	for code, told := range c.told {
		game, err := played.Find(t.Context(), db, code)
		if err != nil {
			t.Fatalf("game %s was announced, but: %v", code, err)
		}
		play, err := games.Replay(game.Spec, game.Actions...)
		must(t, err)
		stored := play.Moves
		switch {
		case len(stored) < len(told.Moves) || !slices.Equal(stored[:len(told.Moves)], told.Moves):
			t.Errorf("game %s was announced as %v, and is stored as %v", code, told.Moves, stored)
		case told.End != "" && (game.End != told.End || game.Result != told.Result):
			t.Errorf("game %s was announced as %s by %s, and is stored as %s by %s", code, told.Result, told.End, game.Result, game.End)
		case game.End != "" && game.End != "resign" && game.End != "five":
			t.Errorf("game %s ended by %s, although both players came back", code, game.End)
		case !game.Rated:
			t.Errorf("game %s is stored as unrated", code)
		case game.End != "":
			finished++
		}
		moves += len(told.Moves)
		for _, action := range game.Actions {
			longest = max(longest, action.Spent)
		}
	}
	auditLedger(t, config)
	t.Logf("checked %d announced moves in %d games (%d finished); the most charged for one move was %v", moves, len(c.told), finished, longest)
}

func auditLedger(t *testing.T, config store.Config) {
	t.Helper()
	driver, source := "mysql", config.DSN
	if source == "" {
		driver, source = "sqlite", filepath.Join(config.Dir, "herna.db")+"?_pragma=busy_timeout(30000)"
	}
	db, err := sql.Open(driver, source)
	must(t, err)
	defer db.Close()
	ledgertest.Check(t, db)
}
