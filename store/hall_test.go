package store

import (
	"context"
	"crypto/rand"
	"maps"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/rating"
)

func takeRoom(t *testing.T, s *Store, room string) *Lease {
	t.Helper()
	lease, err := s.AcquireLease(t.Context(), LeaseRequest{Room: room, JID: "referee@localhost/" + room, TTL: time.Hour})
	check(t, err)
	return lease
}

func commitBatch(t *testing.T, lease *Lease, batch Batch) []RatingChange {
	t.Helper()
	changes, err := lease.Commit(t.Context(), &batch)
	check(t, err)
	return changes
}

// wonGame is a rated game of gomoku that the opener, with Black, won at a time.
func wonGame(winner, loser Account, ended time.Time) Game {
	ended = fromMillis(millis(ended))
	return Game{
		Code: rand.Text()[:10], Room: "hall", Table: 1, Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 10, Increment: 1},
		Class: rating.Class{Family: rating.Five, Ladder: "gomoku"}, Rated: true, Players: [2]int64{winner.ID, loser.ID}, Nicks: [2]string{winner.Nick, loser.Nick},
		Started: ended.Add(-5 * time.Minute), Ended: ended, End: "five", Result: "black",
		Moves: []string{"h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"},
	}
}

func inPrague(text string) time.Time {
	t, err := time.ParseInLocation(time.DateTime, text, prague)
	if err != nil {
		panic(err)
	}
	return t
}

func wantRatings(t *testing.T, s *Store, account Account, want map[string]int) {
	t.Helper()
	person, err := s.personByNick(t.Context(), account.Nick)
	check(t, err)
	if !maps.Equal(person.Ratings, want) {
		t.Errorf("%s has %v, want %v", account.Nick, person.Ratings, want)
	}
	ledgertest.Check(t, s.db)
}

func countRows(t *testing.T, s *Store, from string) int {
	t.Helper()
	n, err := queryValue[int](context.WithoutCancel(t.Context()), s.db, `SELECT COUNT(*) FROM `+from)
	check(t, err)
	return n
}

// fillHall gives a hall something of each sort, through the calls that a real one makes.
func fillHall(t *testing.T, s *Store) {
	ctx := t.Context()
	fillNovember(t, s)
	jana, err := s.AccountByNick(ctx, "Jana")
	check(t, err)
	sarka, err := s.CreateAccount(ctx, NewAccount{Nick: "Šárka", PasswordHash: "$argon2id$sample", Email: "sarka@example.org", Language: "cs"})
	check(t, err)
	_, err = s.StartSession(ctx, sarka, "192.0.2.1")
	check(t, err)
	_, err = s.StartTopic(ctx, sarka.ID, "五子棋", "line\r\nbreaks, 'quotes', \\ and 😀")
	check(t, err)
	_, err = s.CreateBot(ctx, sarka.ID, "Golem")
	check(t, err)
	check(t, s.SetPhoto(ctx, sarka.ID, []byte{0xff, 0xd8, 0, '\''}))
	check(t, s.SetContact(ctx, sarka.ID, jana.ID, true))
	check(t, s.SendLetter(ctx, sarka.ID, []Account{jana}, "Ahoj", "Zahrajeme si?"))
	check(t, s.Appoint(ctx, 0, jana.ID, Admin))
	check(t, s.SaveArticle(ctx, jana.ID, Article{Kind: NewsArticle, Slug: "open", Title: "Open", Published: s.now()}))
	check(t, s.PlanOfficialEvents(ctx))
	running := wonGame(sarka, jana, s.now())
	running.Code = "running"
	commitBatch(t, takeRoom(t, s, "cellar"), Batch{
		Started: []Game{running}, Actions: []LoggedAction{{"running", game.Line{Step: 1, Text: "h8", At: s.now()}}},
		Tables: []TableRecord{{Number: 1, Step: 1}},
	})
	check(t, s.SendReport(ctx, Report{Reporter: sarka.ID, Accused: jana.ID, Reason: "Too good"}))
	check(t, s.exec(ctx, `UPDATE leases SET expires_at = 0`))
}
