package referee

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

func (t *tab) recall(table int) string {
	var texts []string
	for _, line := range decode[wire.Notice](t.must("recall", "table", table)).Lines {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "|")
}

func TestRecallGivesOnlyWhatAPersonMayRead(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		table := ann.open(privateGomoku)
		ann.must("say", "table", table, "text", "secret")
		ann.must("settings", settingsFields(ratedGomoku, "table", table)...)
		cyd.refused(wire.NotAtTable, "recall", "table", table)
		cyd.must("join", "table", table)
		bob.must("join", "table", table)
		for _, op := range []string{"sit", "start"} {
			ann.must(op, "table", table)
			bob.must(op, "table", table)
		}
		cyd.must("say", "table", table, "text", "advice")
		for range 2 {
			bob.must("say", "table", table, "text", "once", "key", "1")
		}
		want(t, "the owner's", ann.recall(table), "secret|once")
		want(t, "the later player's", bob.recall(table), "once")
		want(t, "the spectator's", cyd.recall(table), "advice|once")
		bob.must("resign", "table", table)
		want(t, "a player's, after the game", bob.recall(table), "advice|once")

		w.check(social.SetBlock(t.Context(), w.store, bob.account.ID, cyd.account.ID, true))
		w.pass(time.Second)
		want(t, "a blocker's", bob.recall(table), "once")
	})
}

func TestRecallFitsInAStanza(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		table := ann.open(friendlyGomoku)
		for range 20 {
			ann.must("say", "table", table, "text", strings.Repeat("棋", wire.MaxChatRunes))
			w.pass(2 * time.Second)
		}
		ann.must("say", "table", table, "text", "last")
		lines := strings.Split(ann.recall(table), "|")
		want(t, "lines", len(lines), 7)
		want(t, "the last", lines[6], "last")
	})
}

func TestNobodyWhispersToSomebodyWhoCannotAnswer(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		w.check(social.SetBlock(t.Context(), w.store, ann.account.ID, bob.account.ID, true))
		w.pass(time.Second)
		ann.refused(wire.Blocked, "whisper", "nick", "bob", "text", "psst")
		cyd.must("prefs", "prefs", wire.Prefs{Whispers: "nobody"})
		cyd.refused(wire.NotAllowed, "whisper", "nick", "bob", "text", "psst")
		want(t, "heard", bob.heard("whisper"), "")
	})
}

func TestAMuteAndABanGiveTheirReasonAndEnd(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, until := w.member("ann"), time.Now().Add(time.Hour)
		w.check(moderation.Mute(t.Context(), w.store, moderation.Sanction{Account: ann.account.ID, Until: until, Reason: "rude"}))
		w.pass(time.Second)
		_, err := ann.do("say", "text", "hello")
		refusal, _ := errors.AsType[wire.Refusal](err)
		want(t, "the mute", refusal.Sanction, wire.Sanction{Until: until.UnixMilli(), Text: "rude"})
		w.check(moderation.Ban(t.Context(), w.store, moderation.Sanction{Account: ann.account.ID, Until: users.Forever, Reason: "spam"}))
		w.pass(time.Second)
		want(t, "the ban", ann.notices("bye")[0].Sanction, wire.Sanction{Text: "spam"})
	})
}
