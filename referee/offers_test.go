package referee

import (
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestAnOfferStandsUnchangedAndItsMakerHearsOfARefusal(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		m := w.play(w.member("ann"), w.member("bob"), friendlyGomoku)
		declined := func() string { return fmt.Sprint(m.first.view(m.table).Declined) }
		m.act("h8")
		m.first.must("propose", "table", m.table, "kind", "takeback")
		m.first.refused(wire.NotAllowed, "propose", "table", m.table, "kind", "draw")
		m.second.must("answer", "table", m.table, "kind", "takeback", "answer", "no")
		want(t, "after a no", declined(), "&{takeback "+m.first.nick()+"}")
		m.first.must("propose", "table", m.table, "kind", "draw")
		want(t, "after a new offer", declined(), "<nil>")
		m.act("a1")
		want(t, "after playing on", declined(), "&{draw "+m.first.nick()+"}")
		m.act("i8")
		want(t, "after the maker's move", declined(), "<nil>")
	})
}

func TestOnlyAChangeOfTheGameMakesNewTerms(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		ann := w.member("ann")
		m := w.play(ann, w.member("bob"), friendlyGomoku)
		ann.must("resign", "table", m.table)
		for _, settings := range []wire.Settings{privateGomoku, ratedGomoku, friendlyGomoku} {
			ann.must("settings", settingsFields(settings, "table", m.table)...)
			want(t, "new terms", ann.view(m.table).NewTerms, settings.Rated)
		}
	})
}
