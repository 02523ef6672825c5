// Package storetest opens scratch stores for other packages' tests.
package storetest

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/users"
)

// Open opens a store until the test ends. Its zone is Prague's unless the config has one.
func Open(t testing.TB, config store.Config) *store.Store {
	t.Helper()
	if config.Zone == nil {
		zone, err := time.LoadLocation("Europe/Prague")
		testenv.Check(t, err)
		config.Zone = zone
	}
	s, err := store.Open(t.Context(), config)
	testenv.Check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// Member adds a member without a password.
func Member(t testing.TB, s *store.Store, nick string) users.Account {
	t.Helper()
	account, err := users.Create(t.Context(), s, users.NewAccount{Nick: nick})
	testenv.Check(t, err)
	return account
}

// Won returns a rated game of gomoku that the opener has just won with Black, in nine moves.
func Won(code string, winner, loser users.Account) played.Game {
	g := played.Game{
		Code: code, Table: 1, Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 10}, Rated: true,
		Players: [2]int64{winner.ID, loser.ID}, Started: time.Now().Add(-time.Minute), Ended: time.Now(),
		End: "five", Result: "black", Moves: []string{"h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"},
	}
	SetLog(&g, g.Spec, strings.Join(g.Moves, " "))
	return g
}

// SetLog gives a game its rules and the lines of its log, each by whoever is next. The nth takes n seconds.
func SetLog(g *played.Game, spec game.Spec, log string) {
	play, err := games.Replay(spec)
	if err != nil {
		panic(err)
	}
	module, _ := games.Find(spec.Game)
	g.Spec, g.Class, g.Actions = spec, games.ClassOf(module.Info), nil
	for i, text := range strings.Fields(log) {
		next, _ := play.OnClock()
		g.Actions = append(g.Actions, game.Line{Step: int64(i + 1), Player: next, Text: text, At: g.Ended, Spent: time.Duration(i+1) * time.Second})
		_ = play.Read(g.Actions[i]) // a test may want a damaged log
	}
}

// Finish stores finished games, as the referee of a room of their own.
func Finish(t testing.TB, s *store.Store, finished ...played.Game) {
	t.Helper()
	lease, err := leases.Acquire(t.Context(), s, leases.Request{Room: "past", TTL: time.Minute})
	testenv.Check(t, err)
	_, err = lease.Commit(t.Context(), &leases.Batch{Finished: finished})
	testenv.Check(t, err)
	testenv.Check(t, lease.Release(t.Context()))
}

// CountGames counts an account's finished games, the friendly and aborted ones too.
func CountGames(t testing.TB, s *store.Store, account int64) int {
	t.Helper()
	var export bytes.Buffer
	testenv.Check(t, privacy.Export(t.Context(), s, account, &export))
	var parts map[string][]any
	testenv.Check(t, json.Unmarshal(export.Bytes(), &parts))
	return len(parts["games_opened"]) + len(parts["games_answered"])
}
