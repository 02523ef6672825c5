package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/social"
	"github.com/herna-hall/herna/store/users"
)

var privateGomoku = wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "none"}, TimeControl: game.TimeControl{Minutes: 5}, Private: true}

func (w *world) lastReportsChat() string {
	w.t.Helper()
	reports, _, err := moderation.Reports(w.t.Context(), w.store, moderation.ReportsQuery{Span: store.Span{Limit: 1}})
	w.check(err)
	var texts []string
	for _, line := range reports[0].Chat {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "|")
}

func TestAReportHoldsOnlyWhatTheOtherCouldHear(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, guest := w.member("ann"), w.member("bob"), w.guest()
		table := ann.open(privateGomoku)
		ann.must("say", "table", table, "text", "before bob came")
		ann.must("invite", "table", table, "nick", "bob")
		bob.must("join", "table", table)
		ann.must("say", "table", table, "text", "between us")
		ann.must("say", "text", "in the lobby")
		guest.refused(wire.InvitationRequired, "join", "table", table)

		guest.must("report", "nick", "ann", "text", "spite")
		want(t, "an outsider's report", w.lastReportsChat(), "in the lobby")
		ann.must("report", "nick", guest.nick(), "text", "spite")
		want(t, "a report on an outsider", w.lastReportsChat(), "in the lobby")
		bob.must("leave", "table", table)
		bob.must("report", "nick", "ann", "text", "rudeness")
		want(t, "an insider's report", w.lastReportsChat(), "between us|in the lobby")
	})
}

func TestOneOpenReportTooManyIsRefused(t *testing.T) {
	inWorld(t, func(_ *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		for range 19 {
			w.check(moderation.SendReport(w.t.Context(), w.store, moderation.Report{Reporter: ann.account.ID, Accused: bob.account.ID}))
		}
		ann.must("report", "nick", "bob", "text", "the twentieth")
		ann.refused(wire.TooManyReports, "report", "nick", "bob", "text", "one more")
	})
}

// lobbyAsSeenBy sums up table 1 and ann's place, from the pages and from the latest news.
func lobbyAsSeenBy(t *tab) string {
	t.w.pass(5 * time.Second)
	tables := decode[wire.Page[wire.TableRow]](t.must("tables")).Rows
	players := decode[wire.Page[wire.PlayerRow]](t.must("players", "search", "ann")).Rows
	t.w.server.with(func() {
		for _, news := range t.lobby {
			tables = append(tables, news.Tables...)
			for _, row := range news.Players {
				if row.Nick == "ann" {
					players = append(players, row)
				}
			}
		}
	})
	told, toldOf := tables[len(tables)-1], players[len(players)-1]
	return fmt.Sprint(len(tables[0].Players), len(told.Players), players[0].Table, toldOf.Table, players[0].Seated, toldOf.Seated)
}

func TestTheLobbyDoesNotTellWhoIsAtAPrivateTable(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		guest, ann, bob := w.guest(), w.member("ann"), w.member("bob")
		table := ann.open(privateGomoku)
		ann.must("sit", "table", table)
		want(t, "the private table", lobbyAsSeenBy(guest), "0 0 0 0 false false")
		ann.must("invite", "table", table, "nick", "bob")
		want(t, "players in an invitation", len(bob.notices("invitation")[0].Row.Players), 1)
		ann.must("settings", settingsFields(friendlyGomoku, "table", table)...)
		want(t, "the table made public", lobbyAsSeenBy(guest), "1 1 1 1 true true")
		ann.must("settings", settingsFields(privateGomoku, "table", table)...)
		want(t, "the table made private", lobbyAsSeenBy(guest), "0 0 0 0 false false")
	})
}

func TestRepeatingAnOldActionShowsNothingOfATableThatOneWasSentFrom(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		m := w.play(ann, bob, friendlyGomoku)
		step := m.state().Step
		bob.must("resign", "table", m.table, "step", step)
		ann.must("kick", "table", m.table, "nick", "bob")
		ann.must("settings", settingsFields(privateGomoku, "table", m.table)...)
		answer := decode[wire.Table](bob.must("resign", "table", m.table, "step", step))
		want(t, "the people in the answer", len(answer.People), 0)
	})
}

func TestOnlyAChildsContactsMayWhisperOrInvite(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		child, friend, guest := w.member("child"), w.member("friend"), w.guest()
		born := time.Now().AddDate(-9, 0, 0).Format(time.DateOnly)
		w.check(users.SetProfile(t.Context(), w.store, child.account.ID, users.Profile{Born: born}))
		w.check(social.SetContact(t.Context(), w.store, child.account.ID, friend.account.ID, true))
		w.pass(time.Second)
		child.must("prefs", "prefs", wire.Prefs{Whispers: "all"})
		guest.refused(wire.Declined, "whisper", "nick", "child", "text", "psst")
		guest.refused(wire.Declined, "invite", "nick", "child", "table", guest.open(privateGomoku))
		friend.must("whisper", "nick", "child", "text", "psst")
		friend.must("invite", "nick", "child", "table", friend.open(privateGomoku))
	})
}
