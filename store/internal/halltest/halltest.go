// Package halltest gives the store's tests members, rooms and games.
package halltest

import (
	"crypto/rand"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
)

func TakeRoom(t *testing.T, s *store.Store, room string) *leases.Lease {
	t.Helper()
	lease, err := leases.Acquire(t.Context(), s, leases.Request{Room: room, JID: "referee@localhost/" + room, TTL: time.Hour})
	testenv.Check(t, err)
	return lease
}

func Commit(t *testing.T, lease *leases.Lease, batch leases.Batch) []played.RatingChange {
	t.Helper()
	changes, err := lease.Commit(t.Context(), &batch)
	testenv.Check(t, err)
	return changes
}

// WonGame is a rated game of gomoku that the opener, with Black, won at a time.
func WonGame(winner, loser users.Account, ended time.Time) played.Game {
	ended = col.FromMillis(col.Millis(ended))
	return played.Game{
		Code: rand.Text()[:10], Room: "hall", Table: 1, Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 10, Increment: 1},
		Class: rating.Class{Family: rating.Five, Ladder: "gomoku"}, Rated: true, Players: [2]int64{winner.ID, loser.ID}, Nicks: [2]string{winner.Nick, loser.Nick},
		Started: ended.Add(-5 * time.Minute), Ended: ended, End: "five", Result: "black",
		Moves: []string{"h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"},
	}
}

func WantRatings(t *testing.T, s *store.Store, account users.Account, want map[string]int) {
	t.Helper()
	people, err := users.People(t.Context(), s, []int64{account.ID})
	testenv.Check(t, err)
	if person, found := people[account.ID]; !found || !maps.Equal(person.Ratings, want) {
		t.Errorf("%s has %v, want %v", account.Nick, person.Ratings, want)
	}
	ledgertest.Check(t, s.Reader)
}

func NewMember(t *testing.T, s *store.Store, nick string) users.Account {
	t.Helper()
	account, err := users.Create(t.Context(), s, users.NewAccount{Nick: nick})
	testenv.Check(t, err)
	return account
}

func WantLadder(t *testing.T, s *store.Store, q ranking.Query, want string) {
	t.Helper()
	if q.Limit == 0 {
		q.Limit = 50
	}
	lines, total, err := ranking.Ladder(t.Context(), s, q)
	testenv.Check(t, err)
	parts := []string{fmt.Sprint(total, ":")}
	for _, line := range lines {
		parts = append(parts, fmt.Sprintf("%d.%s=%d", line.Place, line.Nick, line.Rating))
	}
	if got := strings.Join(parts, " "); got != want {
		t.Errorf("%+v\ngot  %s\nwant %s", q, got, want)
	}
}

// FillNovember gives a hall a few games of each sort in November 2026.
func FillNovember(t *testing.T, s *store.Store) {
	ctx := t.Context()
	dbtest.SetClock(s, dbtest.InPrague("2026-10-20 12:00:00"))
	jana, karel := NewMember(t, s, "Jana"), NewMember(t, s, "Karel")
	testenv.Check(t, users.SetProfile(ctx, s, jana.ID, users.Profile{Country: "CZ"}))
	dbtest.SetClock(s, dbtest.InPrague("2026-11-01 00:30:00")) // still October in UTC
	olga := NewMember(t, s, "Olga")
	bot, err := users.Create(ctx, s, users.NewAccount{Kind: users.Bot, Nick: "Robot"})
	testenv.Check(t, err)
	night, noon := dbtest.InPrague("2026-11-01 00:45:00"), dbtest.InPrague("2026-11-17 12:00:00")
	games := []played.Game{
		WonGame(jana, karel, night), WonGame(karel, jana, noon), WonGame(jana, olga, noon),
		WonGame(olga, karel, noon), WonGame(olga, bot, noon), WonGame(olga, jana, noon),
	}
	for i := range games {
		games[i].Code = fmt.Sprint("g", i)
	}
	games[0].Moves = append(games[0].Moves, "pass", "a5")
	games[1].Game, games[1].Black, games[1].End, games[1].Moves = "renju", 1, "time", games[0].Moves[:10]
	games[1].Class.Ladder = "renju"
	games[2].Result, games[2].End, games[2].Event, games[2].Moves = "draw", "agreement", 7, games[0].Moves[:1]
	games[4].Rated = false
	games[5].Rated, games[5].Result, games[5].End = false, "", "abort"
	Commit(t, TakeRoom(t, s, "hall"), leases.Batch{Finished: games})
	dbtest.SetClock(s, noon.Add(time.Hour))
	testenv.Check(t, played.SetAnnulled(ctx, s, 0, "g3", true, ""))
}
