package correspondence_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/users"
)

const day = 24 * time.Hour

// club is two members in a hall whose clock the test moves.
type club struct {
	t           *testing.T
	s           *store.Store
	now         time.Time
	jana, karel users.Account
}

func inClub(t *testing.T, test func(*club)) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		c := &club{t: t, s: s, now: time.Date(2031, 12, 20, 12, 0, 0, 0, time.UTC)}
		s.Config.Now = func() time.Time { return c.now }
		c.jana, c.karel = halltest.NewMember(t, s, "Jana"), halltest.NewMember(t, s, "Karel")
		test(c)
	})
}

func (c *club) write(do func(*store.Tx) error) {
	c.t.Helper()
	testenv.Check(c.t, c.s.Write(c.t.Context(), do))
}

func (c *club) begin(code, room string, days int, opener, other users.Account) {
	c.t.Helper()
	c.write(func(tx *store.Tx) error {
		return correspondence.Begin(c.t.Context(), tx, correspondence.New{
			Code: code, Room: room, Spec: game.Spec{Game: "gomoku", Opening: "none"}, Class: rating.Class{Family: rating.Five, Ladder: "gomoku"},
			Days: days, Rated: true, Players: [2]int64{opener.ID, other.ID},
		})
	})
}

// live lets time pass with the room alive all the while.
func (c *club) live(d time.Duration) {
	c.now = c.now.Add(d)
	testenv.Check(c.t, c.s.Exec(c.t.Context(), `UPDATE correspondence_rooms SET alive_at = ? WHERE room = 'main'`, c.now.UnixMilli()))
}

func (c *club) beat(interrupted bool) {
	c.write(func(tx *store.Tx) error {
		_, err := correspondence.Beat(c.t.Context(), tx, "main", interrupted)
		return err
	})
}

func (c *club) find(code string) correspondence.Game {
	c.t.Helper()
	g, err := correspondence.Find(c.t.Context(), c.s, code)
	testenv.Check(c.t, err)
	return g
}

func (c *club) move(code string, next users.Account) {
	g := c.find(code)
	c.write(func(tx *store.Tx) error {
		return correspondence.Save(c.t.Context(), tx, g.Summary, correspondence.Progress{
			Step: g.Step + 1, Actions: append(g.Actions, game.Line{Step: g.Step, Text: "h8"}), Turn: next.ID, TurnBegan: c.now,
		})
	})
}

func (c *club) attend(code string) {
	id := c.find(code).ID
	c.write(func(tx *store.Tx) error {
		_, err := correspondence.Attend(c.t.Context(), tx, id, correspondence.AbsentPlayer)
		return err
	})
}

func (c *club) wantLeft(code string, want time.Duration) {
	c.t.Helper()
	if got := c.find(code).Deadline.Sub(c.now); got != want {
		c.t.Fatalf("%s has %v left, want %v", code, got, want)
	}
}

func (c *club) wantWoken(want string) {
	c.t.Helper()
	woken, err := correspondence.Woken(c.t.Context(), c.s, "main", 10)
	if got := fmt.Sprint(woken); err != nil || got != want {
		c.t.Fatalf("woken: %s, %v; want %s", got, err, want)
	}
}

func TestAListHasOwnTurnsFirstAndAGameBeginsOnce(t *testing.T) {
	inClub(t, func(c *club) {
		c.begin("theirs", "main", 1, c.karel, c.jana)
		c.begin("slow", "main", 7, c.jana, c.karel)
		c.begin("quick", "other", 3, c.jana, c.karel)
		c.begin("quick", "main", 14, c.karel, c.jana)
		games, err := correspondence.List(c.t.Context(), c.s, c.jana.ID)
		testenv.Check(c.t, err)
		var got strings.Builder
		for _, g := range games {
			fmt.Fprintln(&got, g.Code, g.Room, g.TurnNick(), g.Deadline.Sub(c.now), g.Class.Moved(false))
		}
		if want := "quick other Jana 72h0m0s [gomoku-days]\nslow main Jana 168h0m0s [gomoku-days]\ntheirs main Karel 24h0m0s [gomoku-days]\n"; got.String() != want {
			c.t.Errorf("got\n%swant\n%s", got.String(), want)
		}
		c.move("slow", c.karel)
		if g, err := played.Find(c.t.Context(), c.s, "slow"); err != nil || g.Days != 7 || len(g.Actions) != 1 || g.Table != c.find("slow").Table {
			c.t.Errorf("as a played game: %+v, %v", g, err)
		}
		if shutOut, err := played.PlaysRated(c.t.Context(), c.s, c.jana.ID); err != nil || shutOut {
			c.t.Errorf("shut out of the engine: %v, %v", shutOut, err)
		}
		for i := len(games); ; i++ {
			free, err := correspondence.HasRoom(c.t.Context(), c.s, c.karel.ID)
			if err != nil || free != (i < correspondence.MaxGames) {
				c.t.Fatalf("room with %d games: %v, %v", i, free, err)
			} else if !free {
				break
			}
			c.begin(fmt.Sprint(i), "main", 1, c.jana, c.karel)
		}
	})
}

func TestOutagesCostNoTime(t *testing.T) {
	inClub(t, func(c *club) {
		c.begin("g", "main", 2, c.jana, c.karel)
		c.attend("g")
		c.live(day)
		c.now = c.now.Add(time.Minute)
		c.beat(false)
		left := day - time.Minute
		c.wantLeft("g", left)

		c.now = c.now.Add(40 * day) // as when an old backup is restored
		c.wantWoken("[]")
		c.wantLeft("g", left-3*time.Minute)
		c.beat(false)
		c.wantLeft("g", left)

		c.now = c.now.Add(30 * time.Second)
		c.beat(true)
		c.wantLeft("g", left)
		c.now = c.now.Add(-40 * day) // the clock had been wrong
		c.beat(false)
		c.wantLeft("g", left)

		c.live(left - time.Hour)
		c.wantWoken("[{g 0 false [false false]}]")
		c.attend("g")
		c.live(time.Hour)
		c.wantWoken("[]")
		c.live(time.Minute)
		c.wantWoken("[{g 0 true [false false]}]")
	})
}

func TestLeaveStopsOnlyItsTakersTime(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.t.Context()
		take := func(days int, want error) {
			c.t.Helper()
			if err := correspondence.TakeLeave(ctx, c.s, c.jana.ID, days); !errors.Is(err, want) {
				c.t.Fatalf("%d days: %v, want %v", days, err, want)
			}
		}
		c.begin("late", "main", 1, c.jana, c.karel)
		c.begin("hers", "main", 3, c.jana, c.karel)
		c.begin("his", "main", 3, c.karel, c.jana)
		c.live(day + time.Second)
		take(31, correspondence.ErrNoLeaveLeft)
		take(0, correspondence.ErrNoLeaveLeft)
		take(10, nil)
		take(10, correspondence.ErrOnLeave)
		c.wantLeft("late", -time.Second)
		c.wantLeft("hers", 12*day-time.Second)
		c.wantLeft("his", 2*day-time.Second)

		c.live(day + time.Hour)
		c.move("his", c.jana)
		c.wantLeft("his", 12*day-time.Hour)
		for range 2 {
			testenv.Check(c.t, correspondence.EndLeave(ctx, c.s, c.jana.ID))
			c.wantLeft("hers", 2*day-time.Second)
			c.wantLeft("his", 3*day)
		}
		if leave, err := correspondence.LeaveOf(ctx, c.s, c.jana.ID); err != nil || leave != (correspondence.Leave{DaysLeft: 28}) {
			c.t.Fatalf("%+v, %v", leave, err)
		}
		take(29, correspondence.ErrNoLeaveLeft)
		c.live(10 * day) // into the new year
		take(30, nil)
	})
}

func TestARemovedRoomsGamesKeepTheirTime(t *testing.T) {
	inClub(t, func(c *club) {
		c.begin("stays", "main", 14, c.jana, c.karel)
		c.begin("moves", "old", 2, c.jana, c.karel)
		c.attend("stays")
		c.attend("moves")
		c.now = c.now.Add(3 * day)
		c.beat(false)
		c.live(5 * day)
		for _, want := range []string{"[old]", "[]"} {
			if emptied, _, err := leases.Rehome(c.t.Context(), c.s, []string{"main"}); err != nil || fmt.Sprint(emptied) != want {
				c.t.Fatalf("emptied %v, %v; want %s", emptied, err, want)
			}
		}
		c.wantLeft("stays", 9*day)
		c.wantLeft("moves", 2*day)
		c.wantWoken("[]")
		c.live(2*day + time.Minute)
		c.wantWoken("[{moves 0 true [false false]}]")
	})
}

func TestAnOrderIsTakenOnceAndByItsHomeRoomAlone(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.t.Context()
		c.begin("g", "main", 1, c.jana, c.karel)
		for _, o := range []correspondence.Order{{Key: "a", Code: "g", Action: "h8"}, {Key: "a", Code: "g", Action: "a1"}, {Key: "b", Code: "none"}} {
			c.write(func(tx *store.Tx) error { return correspondence.Submit(ctx, tx, o) })
		}
		want := func(want string) {
			c.t.Helper()
			here, err1 := correspondence.Pending(ctx, c.s, "main", 9)
			there, err2 := correspondence.Pending(ctx, c.s, "other", 9)
			a, err3 := correspondence.OutcomeOf(ctx, c.s, "a")
			b, err4 := correspondence.OutcomeOf(ctx, c.s, "b")
			if got, err := fmt.Sprint(here, there, a, b), errors.Join(err1, err2, err3, err4); err != nil || got != want {
				c.t.Fatalf("%s, %v; want %s", got, err, want)
			}
		}
		want("[{a g 0 0 h8}] [] {false  } {true no-game }")
		c.write(func(tx *store.Tx) error { return correspondence.Settle(ctx, tx, "a", "illegal-move", "taken") })
		want("[] [] {true illegal-move taken} {true no-game }")
		testenv.Check(c.t, correspondence.Purge(ctx, c.s, c.now.Add(8*day)))
		if _, err := correspondence.OutcomeOf(ctx, c.s, "a"); !errors.Is(err, store.ErrNotFound) {
			c.t.Errorf("after a week: %v", err)
		}
	})
}

func TestWordsAreTheirWritersAndDoNotLast(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.t.Context()
		c.begin("g", "main", 1, c.jana, c.karel)
		c.attend("g")
		g := c.find("g").Summary
		c.write(func(tx *store.Tx) (err error) {
			for i := range 60 {
				err = errors.Join(err, correspondence.Say(ctx, tx, g.ID, correspondence.ChatLine{Account: g.Players[i%2], Text: fmt.Sprint("line ", i), At: c.now}))
			}
			return errors.Join(err, correspondence.SetNotes(ctx, tx, g, c.jana.ID, "her plan"), correspondence.SetNotes(ctx, tx, g, c.karel.ID, "his plan"))
		})
		var export bytes.Buffer
		testenv.Check(c.t, privacy.Export(ctx, c.s, c.karel.ID, &export))
		for text, want := range map[string]bool{"his plan": true, "her plan": false, "line 11": true, "line 12": false, "line 9": false} {
			if strings.Contains(export.String(), text) != want {
				c.t.Errorf("%q exported: %v", text, !want)
			}
		}

		testenv.Check(c.t, privacy.DeleteAccount(ctx, c.s, c.karel.ID))
		c.wantWoken("[{g 0 false [false true]}]")
		if whole, err := correspondence.Load(ctx, c.s, "g"); err != nil || whole.Notes != [2]string{"her plan", ""} || len(whole.Chat) != 25 {
			c.t.Fatalf("%+v, %v", whole, err)
		}

		finished := halltest.WonGame(c.jana, c.karel, c.now)
		finished.Code, finished.Class, finished.TimeControl = "g", g.Class, g.TimeControl
		halltest.Commit(c.t, halltest.TakeRoom(c.t, c.s, "main"), leases.Batch{Finished: []played.Game{finished}})
		c.write(func(tx *store.Tx) error { return correspondence.Close(ctx, tx, finished, 9, [2]bool{}) })
		halltest.WantRatings(c.t, c.s, c.jana, map[string]int{"gomoku-days": 1216})
		c.wantWoken("[]")
		testenv.Check(c.t, correspondence.Purge(ctx, c.s, c.now.Add(29*day)))
		if over := c.find("g"); over.Result != "black" || over.Days != 1 || over.Step != 9 {
			c.t.Errorf("%+v", over)
		}
		testenv.Check(c.t, correspondence.Purge(ctx, c.s, c.now.Add(31*day)))
		var left int
		testenv.Check(c.t, c.s.Reader.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM correspondence_chat) + (SELECT COUNT(*) FROM correspondence_games)`).Scan(&left))
		if left != 0 {
			c.t.Errorf("%d rows are left", left)
		}
	})
}
