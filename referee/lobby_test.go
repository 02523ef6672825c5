package referee

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/moderation"
)

func (t *tab) lobbyChat() (texts []string) {
	t.w.server.with(func() {
		for _, news := range t.lobby {
			for _, line := range news.Chat {
				texts = append(texts, line.Text)
			}
		}
	})
	return texts
}

func TestLobbyChatIsCleanLimitedAndWithoutHistory(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		ann.must("say", "text", " <b>五子棋</b>\n\u202e\x00ahoj\uffff ")
		ann.refused(wire.BadRequest, "say", "text", " \t ")
		ann.refused(wire.TooLong, "say", "text", strings.Repeat("ж", wire.MaxChatRunes+1))
		w.pass(time.Second)
		late := w.member("late")
		for range lineBurst {
			late.must("say", "text", "again")
		}
		late.refused(wire.RateLimited, "say", "text", "again")
		w.pass(time.Second)
		want(t, "the first line", bob.lobbyChat()[0], "<b>五子棋</b>  ahoj")
		want(t, "lines that a latecomer has", len(late.lobbyChat()), lineBurst)
	})
}

func TestSpectatorsChatReachesRatedPlayersOnlyAtTheEnd(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m, cyd, dan := w.play(w.member("ann"), w.member("bob"), ratedGomoku), w.member("cyd"), w.guest()
		cyd.refused(wire.NotAtTable, "say", "table", m.table, "text", "hello")
		cyd.must("join", "table", m.table)
		dan.must("join", "table", m.table)
		cyd.must("say", "table", m.table, "text", "h8 wins")
		m.first.must("say", "table", m.table, "text", "good luck")
		want(t, "a spectator heard", dan.heard("chat"), "h8 wins|good luck")
		want(t, "a player heard", m.second.heard("chat"), "good luck")
		m.first.must("resign", "table", m.table)
		want(t, "afterwards a player heard", m.second.heard("chat"), "good luck|h8 wins")
	})
}

func TestWhispersFollowPreferencesThatOutliveTheReferee(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob, cyd := w.member("ann"), w.member("bob"), w.member("cyd")
		ann.must("whisper", "nick", "bob", "text", "psst")
		ann.refused(wire.NoSuchPlayer, "whisper", "nick", "nobody", "text", "psst")
		want(t, "heard", bob.heard("whisper")+"/"+cyd.heard("whisper"), "psst/")
		bob.must("prefs", "prefs", wire.Prefs{Whispers: "contacts", Look: "paper"})
		w.kill()
		w.start()
		ann, bob = ann.connect(), bob.connect()
		want(t, "the look", bob.welcome.Prefs.Look, "paper")
		ann.refused(wire.Declined, "whisper", "nick", "bob", "text", "psst")
	})
}

func TestAReportCarriesTheChatAsTheHallHeardIt(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann, bob := w.member("ann"), w.member("bob")
		w.member("cyd")
		bob.must("say", "text", "in public")
		bob.must("whisper", "nick", "cyd", "text", "to another")
		bob.must("whisper", "nick", "ann", "text", "rude")
		bob.close()
		w.pass(time.Minute)
		ann.must("report", "nick", "bob", "text", "rudeness")
		reports, _, err := moderation.Reports(t.Context(), w.store, moderation.ReportsQuery{Span: store.Span{Limit: 5}})
		w.check(err)
		chat := reports[0].Chat
		want(t, "the report", fmt.Sprint(len(chat), chat[0].Text, "|", chat[1].Text), "2in public|rude")
	})
}

func TestLobbyTrafficIsBoundedAndPagesGiveTheRest(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		watcher := w.member("watcher")
		var crowd []*tab
		for i := range 130 {
			crowd = append(crowd, w.member(fmt.Sprintf("player%03d", i)))
		}
		w.pass(10 * time.Second)
		for _, tab := range crowd {
			w.server.request(tab, wire.Encode(wire.Command{Op: "open", Settings: &friendlyGomoku}))
		}
		w.pass(20 * time.Second)
		w.server.with(func() {
			partial := false
			for i, news := range watcher.lobby[1:] {
				want(t, "numbering", news.Lobby, watcher.lobby[i].Lobby+1)
				if size, gap := len(wire.Encode(news)), news.Now-watcher.lobby[i].Now; size > 2000 || gap > 5000 {
					t.Errorf("a message of %d bytes came after %d ms", size, gap)
				}
				if news.Partial && len(news.Tables)+len(news.Players) > 0 {
					t.Errorf("a message that sends everybody to the pages has rows too: %+v", news)
				}
				partial = partial || news.Partial
			}
			last := watcher.lobby[len(watcher.lobby)-1]
			want(t, "counts", fmt.Sprint(last.Online, last.Open, partial), "131 130 true")
		})

		waiting := crowd[77].connect().welcome.Tables[0]
		crowd[77].must("sit", "table", waiting)
		tables := decode[wire.Page[wire.TableRow]](watcher.must("tables", "limit", 1000))
		want(t, "tables", fmt.Sprint(tables.Total, len(tables.Rows), tables.Rows[0].Table), fmt.Sprint(130, tablesPerPage, waiting))
		players := decode[wire.Page[wire.PlayerRow]](watcher.must("players", "search", "ER07", "offset", 7))
		want(t, "players", fmt.Sprint(players.Total, len(players.Rows)), "10 3")
		want(t, "the row", fmt.Sprint(players.Rows[0]), fmt.Sprint(wire.PlayerRow{Player: wire.Player{Nick: "player077"}, Table: waiting, Seated: true}))
	})
}

func TestTheFirstPageOfALongListIsSharedForASecond(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		for range longList / maxTables {
			guest := w.guest()
			for range maxTables {
				guest.open(friendlyGomoku)
			}
		}
		watcher := w.guest()
		present := func(fields ...any) string {
			page := decode[wire.Page[wire.TableRow]](watcher.must("tables", append(fields, "sort", "number")...))
			return fmt.Sprintf("%d rows from table %d with %d", len(page.Rows), page.Rows[0].Table, page.Rows[0].Present)
		}
		want(t, "the page", present(), "50 rows from table 1 with 1")
		watcher.must("join", "table", 1)
		want(t, "the page at once", present(), "50 rows from table 1 with 1")
		want(t, "a shorter page", present("limit", 5), "5 rows from table 1 with 2")
		want(t, "the next page", present("offset", 50), "50 rows from table 51 with 1")
		w.pass(firstPageLife)
		want(t, "the page a second later", present(), "50 rows from table 1 with 2")

		heard := func() (messages int) {
			w.server.with(func() { messages = len(watcher.lobby) })
			return messages
		}
		for round := range 4 { // so that news falls at several moments of a page's life
			watcher.must([]string{"leave", "join"}[round%2], "table", 1)
			for before := heard(); heard() == before; w.pass(50 * time.Millisecond) {
				present()
			}
			want(t, "the page after news", present(), fmt.Sprint("50 rows from table 1 with ", 1+round%2))
		}
	})
}

func TestQuickPairingTakesTheNearestRatingAndTheSameGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		strong, weak, middling, other := w.member("strong"), w.member("weak"), w.member("middling"), w.member("other")
		for range 8 {
			m := w.play(strong, weak, ratedGomoku)
			m.act("a1 a2 b1 b2 c1 c2 d1 d2 a4 a5 b4 b5 c4 c5 d4 d5 a7 a8 b7") // too long to be held as farming
			weak.must("leave", "table", m.table)
			strong.must("leave", "table", m.table)
		}
		m := w.play(middling, other, ratedGomoku)
		m.act("h8")
		other.must("leave", "table", m.table)
		middling.must("leave", "table", m.table)

		other.must("seek", settingsFields(oneMinute)...)
		strong.must("seek", settingsFields(ratedGomoku)...)
		weak.must("seek", settingsFields(ratedGomoku)...)
		middling.must("seek", settingsFields(ratedGomoku)...)
		w.pass(time.Minute)
		view := strong.view(1)
		want(t, "the game", view.Status+" "+view.Seats[0].Nick+" "+view.Seats[1].Nick, "playing middling strong")
		want(t, "still seeking", *weak.connect().welcome.Seeking, ratedGomoku)
		want(t, "still seeking", *other.connect().welcome.Seeking, oneMinute)
	})
}
