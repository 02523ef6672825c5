package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/challenges"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

var gomokuByDays = wire.Settings{Spec: ratedGomoku.Spec, TimeControl: game.TimeControl{Days: 3}, Rated: true}

// seekLists gives every list of seeks that the tab has been sent.
func (t *tab) seekLists() (lists []wire.Seeks) {
	t.w.server.with(func() {
		for _, payload := range t.messages {
			if list := decode[wire.Seeks](payload); list.Type == "seeks" {
				lists = append(lists, list)
			}
		}
	})
	return lists
}

// wantSeeks checks whose seeks the tab has on view once things have settled, and gives them.
func (t *tab) wantSeeks(nicks string) []wire.SeekRow {
	t.w.t.Helper()
	t.must("seeks")
	t.w.pass(3 * time.Second)
	lists := t.seekLists()
	rows, seen := lists[len(lists)-1].Rows, []string{}
	for _, row := range rows {
		seen = append(seen, row.Nick)
	}
	want(t.w.t, "the seeks that "+t.nick()+" sees", strings.Join(seen, " "), nicks)
	return rows
}

func (t *tab) ask(op string, fields ...any) wire.Challenged {
	t.w.t.Helper()
	return decode[wire.Challenged](t.must(op, fields...))
}

func (t *tab) seeking() bool { return t.connect().welcome.Seeking != nil }

func TestASeekIsSeenAndOnlyOneOfTwoTakersGetsIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd, guest := w.member("ann"), w.member("bob"), w.member("cyd"), w.guest()
		ann.must("seek", settingsFields(friendlyGomoku)...)
		replaced := bob.wantSeeks("ann")[0]
		ann.must("seek", settingsFields(ratedGomoku)...)
		row := bob.wantSeeks("ann")[0]
		want(t, "the row's settings", row.Settings, ratedGomoku)
		ann.wantSeeks("")
		bob.refused(wire.NoSuchChallenge, "take", "code", replaced.Code)
		guest.refused(wire.AccountRequired, "take", "code", row.Code)
		ann.refused(wire.NotAllowed, "take", "code", row.Code)

		take := wire.Encode(map[string]string{"op": "take", "code": row.Code})
		first, second := w.server.request(bob, take), w.server.request(cyd, take)
		if one, other := <-first, <-second; (one.err == nil) == (other.err == nil) {
			t.Fatalf("the takers got %v and %v", one.err, other.err)
		}
		guest.wantSeeks("")
		again := ann.connect().welcome
		want(t, "her tables, seek and last settings", fmt.Sprint(again.Tables, again.Seeking, *again.Prefs.Last), fmt.Sprint([]int{1}, nil, ratedGomoku))
		want(t, "the table", ann.view(1).Status, wire.Playing)
	})
}

func TestASeekOutlivesAReloadARestartAndTheComputerButNotItsSeeker(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.must("seek", settingsFields(ratedGomoku)...)
		code := bob.wantSeeks("ann")[0].Code
		ann.close()
		bob.wantSeeks("")
		bob.refused(wire.NoSuchChallenge, "take", "code", code)
		w.pass(time.Minute)
		ann = ann.connect()
		bob.wantSeeks("ann")

		w.kill()
		w.start()
		ann, bob = ann.connect(), bob.connect()
		want(t, "seeking after a restart", ann.seeking(), true)
		ann.challenge(untimedGomoku, 1, "black")
		want(t, "its code", bob.wantSeeks("ann")[0].Code, code)
		want(t, "the game beside the computer's", ann.view(bob.ask("take", "code", code).Table).Status, wire.Playing)

		cyd := w.member("cyd")
		cyd.must("seek", settingsFields(ratedGomoku)...)
		cyd.close()
		w.pass(121 * time.Second)
		left, err := challenges.LiveSeeksIn(t.Context(), w.store, "main")
		w.check(err)
		want(t, "seeks in the store", len(left), 0)
		cyd = cyd.connect()
		want(t, "seeking after a long absence", cyd.seeking(), false)

		cyd.must("seek", settingsFields(ratedGomoku)...)
		w.play(cyd, w.guest(), friendlyGomoku)
		want(t, "seeking once she has an opponent", cyd.seeking(), false)
	})
}

func TestAForgottenRatedSeekEnds(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.must("seek", settingsFields(ratedGomoku)...)
		bob.must("seek", settingsFields(friendlyGomoku)...)
		w.stop()
		w.pass(59 * time.Minute)
		w.start()
		ann, bob = ann.connect(), bob.connect()
		want(t, "seeking within the hour", ann.seeking(), true)
		w.pass(time.Minute)
		want(t, "seeking after it", fmt.Sprint(ann.seeking(), bob.seeking()), "false true")
	})
}

func TestSeeksDoNotCrossABlock(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		ann.must("seek", settingsFields(ratedGomoku)...)
		ann.must("seek", settingsFields(gomokuByDays)...)
		rows := bob.wantSeeks("ann ann")
		cyd.wantSeeks("ann ann")
		w.check(social.SetBlock(t.Context(), w.store, ann.account.ID, bob.account.ID, true))
		w.check(social.SetBlock(t.Context(), w.store, cyd.account.ID, ann.account.ID, true))
		for _, other := range []*tab{bob, cyd} {
			other.wantSeeks("")
			other.refused(wire.Blocked, "take", "code", rows[0].Code)
			other.refused(wire.Blocked, "take", "code", rows[1].Code)
			other.refused(wire.Declined, "challenge", settingsFields(ratedGomoku, "nick", "ann")...)
		}
	})
}

func TestListsOfSeeksStayShortAndRare(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		watcher, began := w.guest(), time.Now()
		watcher.must("seeks")
		for i := range 12 {
			seeker := w.guest()
			for increment := range 20 {
				seeker.must("seek", "game", "gomoku", "minutes", i+1, "increment", increment)
			}
		}
		w.pass(2 * time.Second)
		lists := watcher.seekLists()
		if most := int(time.Since(began)/time.Second) + 1; len(lists) > most {
			t.Errorf("%d lists in %d seconds", len(lists), most)
		}
		want(t, "rows", len(lists[len(lists)-1].Rows), 8)
		w.pass(time.Minute)
		want(t, "lists while nothing changes", len(watcher.seekLists()), len(lists))
		watcher.must("seeks", "quiet", true)
		w.guest().must("seek", "game", "gomoku", "minutes", 1)
		w.pass(3 * time.Second)
		want(t, "lists once it looks away", len(watcher.seekLists()), len(lists))
	})
}

func TestAChallengeByDaysWaitsForSomebodyOffline(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd, guest := w.member("ann"), w.signUp("bob"), w.member("cyd"), w.guest()
		toBob := settingsFields(gomokuByDays, "nick", "BOB")
		guest.refused(wire.AccountRequired, "challenge", toBob...)
		ann.refused(wire.NoSuchPlayer, "challenge", settingsFields(gomokuByDays, "nick", "nobody")...)
		ann.refused(wire.NotAllowed, "challenge", settingsFields(gomokuByDays, "nick", "ann")...)
		ann.refused(wire.BadRequest, "challenge", "nick", "bob", "game", "gomoku", "days", 15)
		ann.refused(wire.BadRequest, "challenge", "nick", "bob", "game", "gomoku")
		ann.refused(wire.NoSuchChallenge, "take", "code", "unknown")
		w.check(moderation.Mute(t.Context(), w.store, moderation.Sanction{Account: cyd.account.ID, Until: users.Forever}))
		w.pass(time.Second)
		cyd.refused(wire.Muted, "challenge", toBob...)
		code := ann.ask("challenge", "nick", "bob", "game", "noughts", "size", 4, "days", 2, "private", true).Code

		w.kill()
		w.start()
		ann = ann.connect()
		cyd.connect().refused(wire.NoSuchChallenge, "take", "code", code)
		for range 2 {
			want(t, "the answer", bob.connect().ask("take", "code", code), wire.Challenged{Code: code, State: "taken", Room: "main"})
		}
		g, err := correspondence.Find(t.Context(), w.store, code)
		w.check(err)
		want(t, "the game", fmt.Sprintln(g.Spec.Game, g.Options, g.Days, g.Private), "noughts {\"size\":4} 2 true\n")
		w.pass(time.Second)
		want(t, "her page is told", len(ann.notices("challenges")) > 0, true)
	})
}

func TestATakenChallengeIsVisitedAtOnceAndEndsNoLiveSeek(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.must("seek", settingsFields(ratedGomoku)...)
		code := ann.ask("challenge", settingsFields(gomokuByDays, "nick", "bob")...).Code
		bob.must("take", "code", code)
		bob.must("visit", "code", code)
		m := &match{w: w, table: decode[wire.Table](ann.must("visit", "code", code)).Table, first: ann, second: bob}
		m.act("h8 h9")
		want(t, "the game", fmt.Sprint(m.state().Settings, m.state().Moves), fmt.Sprint(gomokuByDays, []string{"h8", "h9"}))
		want(t, "seeking", ann.seeking(), true)
	})
}

func TestALiveChallengeStartsNoClockForSomebodyWhoIsNotWaiting(t *testing.T) {
	for name, distract := range map[string]func(*world, *tab){
		"away":     func(_ *world, ann *tab) { ann.close() },
		"long ago": func(w *world, _ *tab) { w.pass(11 * time.Minute) },
		"playing":  func(w *world, ann *tab) { w.play(ann, w.guest(), friendlyGomoku) },
		"waiting":  nil,
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(t *testing.T, w *world) {
				ann, bob := w.member("ann"), w.member("bob")
				code, taker := ann.ask("challenge", settingsFields(ratedGomoku, "nick", "bob")...).Code, bob
				if distract != nil {
					distract(w, ann)
					for range 2 {
						want(t, "the answer", bob.ask("take", "code", code).State, "waiting")
					}
					want(t, "his tables", len(bob.connect().welcome.Tables), 0)
					taker = ann.connect()
				}
				begun := taker.ask("take", "code", code)
				want(t, "the game", fmt.Sprint(bob.view(begun.Table).Status, bob.view(begun.Table).Settings), fmt.Sprint(wire.Playing, ratedGomoku))
				want(t, "a repeat", taker.ask("take", "code", code).State, "taken")
				want(t, "his tables", len(bob.connect().welcome.Tables), 1)
			})
		})
	}
}

func TestATakerIsSentToTheRoomWhereTheOtherWaits(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.signUp("ann").account.ID, w.member("bob")
		seek := challenges.Challenge{Code: "seek", From: ann, Room: "other", Spec: ratedGomoku.Spec, TimeControl: ratedGomoku.TimeControl}
		direct := seek
		direct.To = bob.account.ID
		direct, err := challenges.Post(t.Context(), w.store, direct)
		w.check(err)
		other, err := leases.Acquire(t.Context(), w.store, leases.Request{Room: "other", TTL: time.Hour})
		w.check(err)
		w.check(other.Renew(t.Context(), true))
		_, err = other.Commit(t.Context(), &leases.Batch{Presence: map[int64]bool{ann: true}, Extra: []store.Write{challenges.SaveLiveSeek(seek)}})
		w.check(err)
		for _, code := range []string{seek.Code, direct.Code} {
			_, err := bob.do("take", "code", code)
			want[error](t, "the refusal", err, wire.Refusal{Code: wire.OtherRoom, Room: "other"})
		}

		_, err = other.Commit(t.Context(), &leases.Batch{Presence: map[int64]bool{ann: false}})
		w.check(err)
		bob.refused(wire.NoSuchChallenge, "take", "code", seek.Code)
		want(t, "once she has left", bob.ask("take", "code", direct.Code).State, "waiting")
		direct, err = challenges.Find(t.Context(), w.store, direct.Code)
		w.check(err)
		want(t, "where she is awaited", direct.Room, "main")
	})
}
