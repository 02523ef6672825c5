package bot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func TestAProgramsTurnOfSwap2IsPlayedAsItSaid(t *testing.T) {
	const three, five = "h8 i9 j8", "h8 i9 j8 choose:add-two k9 k10"
	program, spec := newScript(t), game.Spec{Game: "gomoku", Opening: swap2}
	answer := func(text string) {
		testenv.Check(t, os.WriteFile(filepath.Join(program.folder, "swap2"), []byte(text), 0o600))
	}
	config := &Config{Key: "herna_KEY", Protocol: "gomocup", Command: program.command(), MoveTime: time.Second, Patience: time.Minute}
	config.Terms.Games = []string{"gomoku"}
	if e, err := examine(t.Context(), config); err != nil || e.knowsSwap2 {
		t.Fatalf("a program that does not know it: %v, %v", e.knowsSwap2, err)
	}
	for _, c := range []struct{ before, answer, want string }{
		{"", "0,0 1, 1 14,14", "a15 b14 o1"},
		{three, "SWAP", "choose:black"},
		{three, "swap", "choose:black"},
		{"", "0,0", ""},
		{"", "SWAP", ""},
		{three, "0,0", "choose:white a15"},
		{three, "0,0 1,1", "choose:add-two a15 b14"},
		{five, "SWAP", "choose:black"},
		{five, "0,0", "choose:white a15"},
		{five, "0,0 1,1", ""},
		{three, "7,7", ""},
	} {
		answer(c.answer)
		play, err := games.Replay(spec)
		testenv.Check(t, err)
		testenv.Check(t, play.Continue(strings.Fields(c.before)...))
		m := newMind(engine{config, true}, wire.Settings{Spec: spec}, config.Log)
		var actions []string
		for mover := snapshotOf(spec, play).Turn; snapshotOf(spec, play).Turn == mover; {
			action, err := m.decide(t.Context(), snapshotOf(spec, play), time.Time{})
			if err != nil {
				break
			}
			actions = append(actions, action)
			testenv.Check(t, play.Continue(action))
		}
		if m.rest(); strings.Join(actions, " ") != c.want {
			t.Errorf("%q after %q is played as %q", c.answer, c.before, actions)
		}
	}
	answer("7,7") // as if it had been sent an empty BOARD
	if e, err := examine(t.Context(), config); err != nil || e.knowsSwap2 {
		t.Errorf("a program that mistakes it: %v, %v", e.knowsSwap2, err)
	}
	answer("7,7 8,8 9,7")
	if e, err := examine(t.Context(), config); err != nil || !e.knowsSwap2 {
		t.Errorf("a program that knows it: %v, %v", e.knowsSwap2, err)
	}
}
