package referee

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestAGameWithoutAStoneMovesNoRating(t *testing.T) {
	agree := func(m *match, kind string) {
		m.first.must("propose", "table", m.table, "kind", kind)
		m.second.must("answer", "table", m.table, "kind", kind, "answer", "yes")
	}
	for _, way := range []struct {
		ending string
		end    func(*match)
	}{
		{"resign black", func(m *match) { m.second.must("resign", "table", m.table) }},
		{"resign white", func(m *match) { m.first.must("leave", "table", m.table) }},
		{"agreement draw", func(m *match) { agree(m, "draw") }},
		{"time white", func(m *match) { m.w.pass(301 * time.Second) }},
		{"abandon black", func(m *match) { m.second.close(); m.w.pass(121 * time.Second) }},
		{"resign white", func(m *match) { m.act("h8"); agree(m, "takeback"); m.first.must("resign", "table", m.table) }},
	} {
		inWorld(t, func(t *testing.T, w *world) {
			m := w.play(w.member("ann"), w.member("bob"), ratedGomoku)
			code := m.state().Code
			way.end(m)
			want(t, "the game", w.ending(code), way.ending)
			want(t, "ratings after "+way.ending, m.first.rating()+m.second.rating(), 0)
		})
	}
}

func TestAGameThatEndsBeforeTheChoiceHasNoColours(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), wire.Settings{Spec: game.Spec{Game: "gomoku", Opening: "swap2"}, TimeControl: game.TimeControl{Minutes: 5}})
		m.act("h8 h9 h10")
		ended := decode[map[string]any](m.second.must("resign", "table", m.table))
		want[any](t, "noColours", ended["noColours"], true)
		want[any](t, "the winner", ended[ended["result"].(string)], m.first.nick())
		want(t, "stored without colours", m.stored().NoColours, true)
	})
}
