package challenges_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
)

type hall struct {
	*testing.T
	s *store.Store
}

var page = store.Span{Limit: 50}

func (h hall) member(nick string) int64 { return halltest.NewMember(h.T, h.s, nick).ID }

func (h hall) check(err error) {
	h.Helper()
	testenv.Check(h.T, err)
}

// offer is live for 0 days, and a seek if it is to 0.
func offer(from, to int64, days int) challenges.Challenge {
	c := challenges.Challenge{
		From: from, To: to, Room: "main", Spec: game.Spec{Game: "renju", Opening: "rif"}, TimeControl: game.TimeControl{Days: days},
		Rated: true, Class: rating.Class{Family: rating.Five, Ladder: "renju"},
	}
	if days == 0 {
		c.Minutes = 5
	}
	return c
}

func (h hall) post(from, to int64, days int) challenges.Challenge {
	h.Helper()
	c, err := challenges.Post(h.Context(), h.s, offer(from, to, days))
	h.check(err)
	return c
}

func (h hall) refused(want error) func(challenges.Challenge, error) {
	return func(_ challenges.Challenge, err error) {
		h.Helper()
		if !errors.Is(err, want) {
			h.Fatalf("got %v, want %v", err, want)
		}
	}
}

func (h hall) want(what, got, want string) {
	h.Helper()
	if got != want {
		h.Fatalf("%s: %q, want %q", what, got, want)
	}
}

func words(list []challenges.Challenge) string {
	var all []string
	for _, c := range list {
		all = append(all, fmt.Sprint(c.FromNick, ">", c.ToNick, ":", c.Days))
	}
	return strings.Join(all, " ")
}

func (h hall) wantOf(account int64, want string) {
	h.Helper()
	received, sent, err := challenges.Of(h.Context(), h.s, account)
	h.check(err)
	h.want("challenges", words(received)+"|"+words(sent), want)
}

func (h hall) wantSeeks(q challenges.Query, want string) {
	h.Helper()
	q.Span = page
	seeks, err := challenges.Seeks(h.Context(), h.s, q)
	h.check(err)
	h.want("seeks", words(seeks), want)
}

func (h hall) wantBell(account int64, want string) {
	h.Helper()
	notices, _, err := bell.List(h.Context(), h.s, account, page)
	h.check(err)
	var kinds []string
	for _, n := range notices {
		kinds = append(kinds, n.Kind)
	}
	h.want("notices", strings.Join(kinds, " "), want)
}

// The parts share a database, since making one takes longer than any of them. Each leaves no seek standing.
func TestChallenges(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		for _, part := range []struct {
			name string
			run  func(hall)
		}{
			{"answers", answers}, {"takers", ofManyTakersOneGetsTheGame}, {"live", liveOnes}, {"whom", whomAChallengeReaches},
			{"deletion", exportAndDeletion}, {"limits", limitsAndExpiry},
		} {
			t.Run(part.name, func(t *testing.T) { part.run(hall{t, s}) })
		}
	})
}

func answers(h hall) {
	ctx, ann, bob, cyd := h.Context(), h.member("Ann"), h.member("Bob"), h.member("Cyd")
	withdrawn, declined, taken := h.post(ann, bob, 1), h.post(ann, bob, 2), h.post(ann, bob, 3)
	h.wantOf(bob, "Ann>Bob:3 Ann>Bob:2 Ann>Bob:1|")
	h.refused(challenges.ErrGone)(challenges.End(ctx, h.s, declined.Code, cyd))
	h.refused(challenges.ErrGone)(challenges.Take(ctx, h.s, taken.Code, cyd, ""))
	h.refused(challenges.ErrOwn)(challenges.Take(ctx, h.s, taken.Code, ann, ""))
	for range 2 {
		h.refused(nil)(challenges.End(ctx, h.s, withdrawn.Code, ann))
		h.refused(nil)(challenges.End(ctx, h.s, declined.Code, bob))
		h.refused(nil)(challenges.Take(ctx, h.s, taken.Code, bob, "quiet"))
	}
	h.refused(challenges.ErrGone)(challenges.Take(ctx, h.s, withdrawn.Code, bob, ""))
	h.refused(challenges.ErrGone)(challenges.End(ctx, h.s, taken.Code, ann))
	h.wantOf(ann, "|")
	h.wantBell(ann, "challenge.taken challenge.declined")
	h.wantBell(bob, "")
	answered, err := challenges.Answered(ctx, h.s, ann, h.s.Now().Add(-time.Minute))
	h.check(err)
	h.want("answered", words(answered), "Ann>Bob:3 Ann>Bob:2")
	g, err := correspondence.Find(ctx, h.s, taken.Code)
	h.check(err)
	h.want("the game", fmt.Sprint(g.Room, g.Spec, g.Days, g.Rated, g.Players[0]+g.Players[1]), fmt.Sprint("quiet", taken.Spec, 3, true, ann+bob))
}

func ofManyTakersOneGetsTheGame(h hall) {
	seeker := h.member("Seeker")
	seek := h.post(seeker, 0, 3)
	h.want("the same seek again", h.post(seeker, 0, 3).Code, seek.Code)
	h.wantSeeks(challenges.Query{ByDays: true}, "Seeker>:3")
	h.wantSeeks(challenges.Query{ByDays: true, Viewer: seeker}, "")
	var takers sync.WaitGroup
	outcomes := make([]error, 6)
	for i := range outcomes {
		taker := h.member(fmt.Sprint("Taker", i+2))
		takers.Go(func() { _, outcomes[i] = challenges.Take(h.Context(), h.s, seek.Code, taker, "") })
	}
	takers.Wait()
	counts := map[error]int{}
	for _, err := range outcomes {
		counts[err]++
	}
	h.want(fmt.Sprint(outcomes), fmt.Sprint(counts[nil], counts[challenges.ErrGone]), "1 5")

	seek = h.post(seeker, 0, 5)
	met := h.post(h.member("Alike"), 0, 5)
	h.want("a seek that meets its like", fmt.Sprint(met.Code, met.State), fmt.Sprint(seek.Code, challenges.Taken))
	h.wantSeeks(challenges.Query{ByDays: true}, "")
	running, err := correspondence.List(h.Context(), h.s, seeker)
	h.check(err)
	h.want("games", fmt.Sprint(len(running)), "2")
}

func liveOnes(h hall) {
	ctx, dan, eva := h.Context(), h.member("Dan"), h.member("Eva")
	lease := halltest.TakeRoom(h.T, h.s, "main")
	h.check(lease.Renew(ctx, true))
	commit := func(writes ...store.Write) { halltest.Commit(h.T, lease, leases.Batch{Extra: writes}) }
	seek := offer(dan, 0, 0)
	seek.Code = challenges.NewCode()
	commit(challenges.SaveLiveSeek(seek))
	h.wantSeeks(challenges.Query{}, "")
	halltest.Commit(h.T, lease, leases.Batch{Presence: map[int64]bool{dan: true}})
	h.wantSeeks(challenges.Query{}, "Dan>:0")
	kept, err := challenges.LiveSeeksIn(ctx, h.s, "main")
	h.check(err)
	h.want("kept for the next referee", words(kept), "Dan>:0")
	commit(challenges.DropLiveSeek(seek.Code))
	h.wantSeeks(challenges.Query{}, "")

	h.post(dan, eva, 0)
	c := h.post(dan, eva, 0)
	h.wantOf(eva, "Dan>Eva:0|")
	h.wantBell(eva, "challenge.live")
	h.refused(challenges.ErrLive)(challenges.Take(ctx, h.s, c.Code, eva, ""))
	commit(challenges.SendBack(c, "quiet"), challenges.SendBack(c, "quiet"))
	h.wantOf(dan, "Eva>Dan:0|")
	h.wantBell(dan, "challenge.waiting")
	h.wantBell(eva, "")
	c, err = challenges.Find(ctx, h.s, c.Code)
	h.check(err)
	commit(challenges.Begun(c))
	h.wantOf(dan, "|")
	h.wantBell(dan, "")
}

func whomAChallengeReaches(h hall) {
	ctx, fay, gus, kid, shy := h.Context(), h.member("Fay"), h.member("Gus"), h.member("Kid"), h.member("Shy")
	h.check(users.SetProfile(ctx, h.s, kid, users.Profile{Born: h.s.Now().AddDate(-10, 0, 0).Format(time.DateOnly)}))
	h.check(h.s.Exec(ctx, `UPDATE accounts SET prefs = '{"noInvitations":true}' WHERE id = ?`, shy))
	guest, err := users.StartGuest(ctx, h.s, "en", "")
	h.check(err)
	for _, to := range []int64{kid, shy, guest.Account.ID} {
		h.refused(challenges.ErrNotAccepted)(challenges.Post(ctx, h.s, offer(fay, to, 3)))
	}
	h.check(social.SetContact(ctx, h.s, kid, fay, true))
	h.post(fay, kid, 3)

	childs, seek, direct := h.post(kid, 0, 1), h.post(fay, 0, 2), h.post(fay, gus, 3)
	h.wantSeeks(challenges.Query{ByDays: true}, "Fay>:2")
	h.wantSeeks(challenges.Query{ByDays: true, Children: true}, "Kid>:1 Fay>:2")
	h.refused(challenges.ErrMembersOnly)(challenges.Take(ctx, h.s, seek.Code, guest.Account.ID, ""))
	for _, pair := range [][2]int64{{fay, gus}, {gus, fay}} {
		h.check(social.SetBlock(ctx, h.s, pair[0], pair[1], true))
		h.wantOf(gus, "|")
		h.wantSeeks(challenges.Query{ByDays: true, Viewer: gus}, "")
		open, err := challenges.OpenTo(ctx, h.s, gus, []challenges.Challenge{childs, seek})
		h.check(err)
		h.want("open to Gus", words(open), "Kid>:1")
		h.refused(challenges.ErrBlocked)(challenges.Take(ctx, h.s, seek.Code, gus, ""))
		h.refused(challenges.ErrBlocked)(challenges.Take(ctx, h.s, direct.Code, gus, ""))
		h.refused(challenges.ErrNotAccepted)(challenges.Post(ctx, h.s, offer(fay, gus, 3)))
		h.check(social.SetBlock(ctx, h.s, pair[0], pair[1], false))
	}
	h.check(moderation.Ban(ctx, h.s, moderation.Sanction{Account: fay, Until: users.Forever}))
	h.wantOf(gus, "|")
	h.refused(challenges.ErrGone)(challenges.Take(ctx, h.s, seek.Code, gus, ""))
	h.refused(nil)(challenges.End(ctx, h.s, childs.Code, kid))
}

func exportAndDeletion(h hall) {
	ida, jon := h.member("Ida"), h.member("Jon")
	codes := []string{h.post(ida, jon, 3).Code, h.post(jon, ida, 3).Code, h.post(ida, 0, 3).Code}
	var export bytes.Buffer
	h.check(privacy.Export(h.Context(), h.s, ida, &export))
	h.check(privacy.DeleteAccount(h.Context(), h.s, ida))
	for _, code := range codes {
		if !strings.Contains(export.String(), code) {
			h.Errorf("the export lacks %s:\n%s", code, &export)
		}
		h.refused(store.ErrNotFound)(challenges.Find(h.Context(), h.s, code))
	}
	h.wantBell(jon, "")
}

func limitsAndExpiry(h hall) {
	ctx, kim, lev, mia := h.Context(), h.member("Kim"), h.member("Lev"), h.member("Mia")
	tooMany := func(to int64) {
		h.Helper()
		h.refused(challenges.ErrTooMany)(challenges.Post(ctx, h.s, offer(kim, to, 14)))
	}
	for range 10 {
		h.refused(nil)(challenges.End(ctx, h.s, h.post(kim, lev, 1).Code, lev))
	}
	tooMany(lev) // declining makes no room for more that day
	for days := range 5 {
		h.post(kim, 0, days+1)
	}
	tooMany(0)
	for range 10 {
		h.post(kim, mia, 1)
	}
	live := h.post(lev, mia, 0)
	dbtest.SetClock(h.s, time.Now().Add(25*time.Hour))
	h.refused(challenges.ErrGone)(challenges.Take(ctx, h.s, live.Code, mia, ""))
	var last challenges.Challenge
	for range 5 {
		last = h.post(kim, lev, 1)
	}
	tooMany(lev) // twenty stand

	dbtest.SetClock(h.s, h.s.Now().Add(challenges.ByDaysLife+time.Second))
	h.wantOf(kim, "|")
	h.refused(challenges.ErrGone)(challenges.Take(ctx, h.s, last.Code, lev, ""))
	h.check(upkeep.Run(ctx, h.s, h.s.Now()))
	h.refused(store.ErrNotFound)(challenges.Find(ctx, h.s, last.Code))
}
