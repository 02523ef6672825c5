package events

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

const (
	// cupEvery is how often a knockout or an arena looks for players to seat.
	cupEvery = 250 * time.Millisecond
	// longestRest is how long the final position stays before a player's next game, unless the break is shorter.
	longestRest = 3 * time.Second
	// arenaStartsAfter takes the place of startsAfter where nobody is seated who is not here.
	arenaStartsAfter = 10 * time.Second
)

// cup is what the referee remembers of a knockout or an arena. A restart may forget it.
type cup struct {
	freeAt            map[int64]time.Time // when a player's wait for a game began, or will
	looked, reviewed  time.Time
	awaitingQualifier bool
}

// goOn seats the games of a knockout or an arena as they come.
func (e *event) goOn(now time.Time) {
	if !e.Format.IsCup() || e.Status != contests.Running || now.Sub(e.cup.looked) < cupEvery {
		return
	}
	e.cup.looked = now
	switch {
	case e.Format == contests.Arena:
		e.pairArena(now)
		e.rankAside()
	case e.ByDeadlines():
		e.reviewWaiting(now)
	case !e.drawing && !e.Paused:
		e.seatNextGames(now)
	}
}

// rest keeps a finished game on its players' screens for a moment.
func (e *event) rest(players [2]int64, now time.Time) {
	for _, id := range players {
		e.cup.freeAt[id] = now.Add(min(longestRest, time.Duration(e.Break)*time.Second))
	}
}

// pairArena puts the pairings and their tables into one commit.
func (e *event) pairArena(now time.Time) {
	accounts := map[int64]users.Person{}
	e.PairArena(func(id int64) (time.Duration, bool) {
		if !e.online(id) || e.h.Person(id).Playing() || !e.seatable(id) {
			return 0, false
		}
		if _, known := e.cup.freeAt[id]; !known {
			e.cup.freeAt[id] = now
		}
		accounts[id] = e.h.Person(id).Account
		return now.Sub(e.cup.freeAt[id]), !now.Before(e.cup.freeAt[id])
	}, now)
	if e.Changed() {
		e.seatPending(accounts)
		e.save()
	}
}

// seatNextGames seats the matches that have got another game. Its players need not be here.
func (e *event) seatNextGames(now time.Time) {
	var players []int64
	for _, p := range e.Boards() {
		if p.Outcome == "" && e.tables[p.Board] == nil && !now.Before(e.cup.freeAt[p.Players[0]]) {
			players = append(players, p.Players[:]...)
		}
	}
	if len(players) == 0 {
		return
	}
	e.drawing = true
	e.h.Background(func(ctx context.Context) func() {
		accounts, _ := users.People(ctx, e.h.Config().Store, players) // without them nobody is seated, and the next look asks again
		return func() {
			e.drawing = false
			e.seatPending(accounts)
			e.save()
		}
	})
}

// leaveFinished takes a player from the event's tables at which they have finished.
func (e *event) leaveFinished(p *room.Person) {
	for _, t := range slices.Clone(p.Tables) {
		if t.Fixture != nil && t.Fixture.Event == e.ID && t.Game != nil && !t.Playing() && slices.Contains(t.Fixture.Players[:], p.ID) {
			e.h.Remove(t, p)
		}
	}
}

// readQualifier gives the tournament that seeds a knockout about to be drawn, if there is one.
func readQualifier(ctx context.Context, h room.Host, e contests.Event) (*contests.Tournament, error) {
	if e.Qualifier == 0 || e.Round > 0 {
		return nil, nil
	}
	return contests.FindTournament(ctx, h.Config().Store, e.Qualifier)
}

// releaseTables reserves none for those who are out of a knockout, or who choose when to play.
func (e *event) releaseTables() {
	if e.Format != contests.Knockout || e.Round == 0 && !e.ByDeadlines() {
		return
	}
	in := e.StillIn()
	for account := range e.holders {
		if e.ByDeadlines() || !in[account] {
			delete(e.holders, account)
		}
	}
}
