package bot

import (
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

func TestMarksAreCorrectedOnceAndThenPlayedOut(t *testing.T) {
	marked := func(black, white float64, accepted []string, dead ...string) game.View {
		return game.View{Dead: dead, Marking: &game.Marking{Count: []float64{black, white}, Accepted: accepted}}
	}
	white := opinion{View: marked(10, 20, nil, "a1")}
	for i, step := range []struct {
		game.View
		want string
	}{
		{marked(40, 5, nil, "e5"), "alive:e5"},
		{marked(25, 15, nil), "dead:a1"},
		{marked(10, 20, nil, "a1"), "choose:accept"},
		{marked(14, 15, nil, "a1", "b9"), "choose:accept"}, // worse, but still a win
		{marked(25, 15, nil), ""},                          // the opponent may not be done
		{marked(25, 15, []string{"black"}), "choose:play-on"},
	} {
		prompt := &game.Prompt{Op: game.OpMark, Choices: []string{game.Accept, game.PlayOn}}
		if got := white.answer(wire.Table{View: step.View, Prompts: []*game.Prompt{prompt, prompt}}, 1); got != step.want {
			t.Errorf("step %d: %q, want %q", i, got, step.want)
		}
	}
}
