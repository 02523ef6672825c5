package referee

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/users"
)

// class brings a teacher and the pupils ann and bob into the room.
func (w *world) class() (teacher, ann, bob *tab) {
	w.t.Helper()
	master := w.signUp("teacher")
	var tabs []*tab
	for _, account := range storetest.Class(w.t, w.store, master.account, "ann", "bob") {
		session, err := users.StartSession(w.t.Context(), w.store, account, "127.0.0.1")
		w.check(err)
		tabs = append(tabs, (&user{w: w, account: account, session: session.ID}).connect())
	}
	return master.connect(), tabs[0], tabs[1]
}

func (t *tab) wasTold(text string) bool {
	return slices.ContainsFunc(append(t.messages, wire.Encode(t.lobby)), func(m []byte) bool { return bytes.Contains(m, []byte(text)) })
}

func (t *tab) listedPlayers() string {
	var nicks []string
	for _, row := range decode[wire.Page[wire.PlayerRow]](t.must("players")).Rows {
		nicks = append(nicks, row.Nick)
	}
	return fmt.Sprint(nicks)
}

func TestPupilsAndStrangersNeitherSeeNorHearEachOther(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		stranger := w.member("stranger")
		teacher, ann, bob := w.class()
		public := privateGomoku
		public.Private = false
		for _, each := range []*tab{stranger, ann, bob} {
			each.must("seeks")
		}
		stranger.must("say", "text", "hello children")
		stranger.must("seek", settingsFields(public)...)
		ann.must("seek", settingsFields(public)...)
		w.pass(30 * time.Second)

		ann.refused(wire.NotAllowed, "say", "text", "hello world")
		stranger.refused(wire.NoSuchPlayer, "whisper", "nick", "ann", "text", "psst")
		stranger.refused(wire.NoSuchPlayer, "invite", "table", stranger.open(public), "nick", "ann")
		stranger.refused(wire.Declined, "challenge", settingsFields(public, "nick", "ann")...)
		ann.refused(wire.NoSuchPlayer, "whisper", "nick", "stranger", "text", "psst")
		bob.must("whisper", "nick", "ann", "text", "one")
		teacher.must("whisper", "nick", "ann", "text", "two")
		want(t, "whispers", ann.heard("whisper"), "one|two")
		want(t, "a stranger's list", stranger.listedPlayers(), "[stranger teacher]")
		want(t, "a pupil's list", ann.listedPlayers(), "[ann bob teacher]")
		want(t, "the teacher's list", teacher.listedPlayers(), "[ann bob stranger teacher]")

		bob.must("seek", settingsFields(public)...)
		w.pass(5 * time.Second)
		want(t, "tables from pairing", len(ann.tables), 1)
		bob.close()
		w.pass(5 * time.Second)
		want(t, "a classmate's leaving told", ann.wasTold(`"left":["bob"]`), true)
		want(t, "lobby chat heard by the teacher", teacher.wasTold("hello children"), true)
		want(t, "a stranger known to a pupil", ann.wasTold("stranger"), false)
		want(t, "a pupil known to a stranger", stranger.wasTold(`"ann"`) || stranger.wasTold(`"bob"`), false)
	})
}

func TestNoLinkLeadsAcrossAGroupsFence(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		stranger := w.member("stranger")
		teacher, ann, bob := w.class()
		rated := privateGomoku
		rated.Private, rated.Rated = false, true
		keyOf := func(owner *tab, table int) string {
			return decode[struct{ Key string }](owner.must("link", "table", table)).Key
		}
		wantClosed := func(table int, key string) {
			t.Helper()
			settings := ann.state(table).Settings
			want(t, "private and unrated", settings.Private && !settings.Rated, true)
			stranger.refused(wire.InvitationRequired, "join", "table", table, "key", key)
			stranger.refused(wire.InvitationRequired, "state", "table", table, "key", key)
		}
		theirs := stranger.open(rated)
		ann.refused(wire.InvitationRequired, "join", "table", theirs, "key", keyOf(stranger, theirs))

		own := ann.open(rated)
		wantClosed(own, keyOf(ann, own))
		want(t, "a pupil's table in the list", decode[wire.Page[wire.PlayerRow]](bob.must("players")).Rows[0].Table, own)
		bob.must("join", "table", own)
		teacher.must("join", "table", own)

		lesson := teacher.open(rated)
		stranger.must("join", "table", lesson)
		ann.refused(wire.InvitationRequired, "join", "table", lesson)
		stranger.must("leave", "table", lesson)
		ann.must("join", "table", lesson)
		teacher.must("settings", settingsFields(rated, "table", lesson)...)
		teacher.refused(wire.Declined, "invite", "table", lesson, "nick", "stranger")
		wantClosed(lesson, keyOf(teacher, lesson))

		code := decode[wire.Challenged](ann.must("challenge", "nick", "bob", "game", "gomoku", "days", 3)).Code
		bob.must("take", "code", code)
		bob.must("visit", "code", code)
		stranger.refused(wire.InvitationRequired, "visit", "code", code)

		key := keyOf(ann, own)
		w.kill()
		w.start()
		ann, stranger = ann.connect(), stranger.connect()
		wantClosed(own, key)
		want(t, "a pupil seated in the room", w.server.members[ann.jid], false)
	})
}
