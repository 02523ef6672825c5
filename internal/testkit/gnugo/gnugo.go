// Package gnugo asks GNU Go, as an independent judge of the game of Go.
package gnugo

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rules/weiqi"
)

// program is where Debian puts it, which is seldom on PATH.
const program = "/usr/games/gnugo"

var flags = map[weiqi.Rules][]string{
	weiqi.Japanese: {"--mode", "gtp", "--japanese-rules", "--simple-ko"},
	weiqi.Chinese:  {"--mode", "gtp", "--chinese-rules", "--positional-superko"},
}

// Ask gives the answer to each command of GTP, and ends the test if one is refused.
func Ask(t testing.TB, rules weiqi.Rules, commands ...string) []string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		testenv.Check(t, fmt.Errorf("%w: %s", scratch.ErrMissing, program))
	}
	process := exec.CommandContext(t.Context(), program, flags[rules]...) //nolint:gosec // the flags are those above
	process.Stdin = strings.NewReader(strings.Join(commands, "\n") + "\n")
	// It writes each answer by itself, which through a pipe would wake a reader each time.
	file, err := os.CreateTemp(t.TempDir(), "answers")
	testenv.Check(t, err)
	process.Stdout = file
	testenv.Check(t, errors.Join(process.Run(), file.Close()))
	out, err := os.ReadFile(file.Name())
	testenv.Check(t, err)
	answers := strings.Split(strings.TrimSuffix(string(out), "\n\n"), "\n\n")
	if len(answers) != len(commands) {
		t.Fatalf("GNU Go gave %d answers to %d commands", len(answers), len(commands))
	}
	for i, answer := range answers {
		if !strings.HasPrefix(answer, "=") {
			t.Fatalf("GNU Go answers %q to %q", answer, commands[i])
		}
		answers[i] = strings.TrimSpace(answer[1:])
	}
	return answers
}
