package gtp

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/rules/weiqi"
)

// converse sends what stands before each =>, and expects what stands after it, with | between its lines.
func converse(t *testing.T, script string) {
	t.Helper()
	var in, out strings.Builder
	var wanted []string
	for line := range strings.Lines(strings.TrimSpace(script)) {
		command, reply, answered := strings.Cut(line, "=>")
		if in.WriteString(command + "\r\n"); answered {
			wanted = append(wanted, strings.TrimSpace(reply))
		}
	}
	if err := Serve(t.Context(), strings.NewReader(in.String()), &out, Options{Rules: weiqi.Chinese, Nodes: 200}); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(strings.TrimSuffix(out.String(), "\n\n"), "\n\n")
	if len(replies) != len(wanted) {
		t.Fatalf("%d replies for %d commands: %q", len(replies), len(wanted), replies)
	}
	for i, reply := range replies {
		if got := strings.ReplaceAll(strings.TrimSpace(reply), "\n", "|"); got != wanted[i] {
			t.Errorf("reply %d is %q, not %q", i+1, got, wanted[i])
		}
	}
}

func TestTheFormOfCommandsAndRefusals(t *testing.T) {
	converse(t, `
		# a comment
		7 protocol_version # another => =7 2
		known_command genmove => = true
		known_command fly     => = false
		8 fly                 => ?8 unknown command
		boardsize 8           => ? unacceptable size
		boardsize             => ? syntax error
		boardsize 9           => =
		komi much             => ? syntax error
		play red a1           => ? syntax error
		play b i5             => ? syntax error
		play b k5             => ? illegal move
		undo                  => ? cannot undo
		fixed_handicap 1      => ? invalid number of stones
		set_free_handicap a1 a1 => ? bad vertex list
		set_free_handicap a1 pass => ? bad vertex list
		fixed_handicap 2      => = C3 G7
		fixed_handicap 2      => ? board not empty
		play W C3             => ? illegal move
		play b J9             => =
		undo                  => =
		play w J9             => =
		quit                  => =
		name`)
}

func TestAFinishedGameIsPassedAndCounted(t *testing.T) {
	var walls strings.Builder
	for _, row := range "123456789" {
		fmt.Fprintf(&walls, "play b e%c => =\nplay w f%c => =\n", row, row)
	}
	converse(t, "boardsize 9 => =\nkomi 0.5 => =\n"+walls.String()+`
		play w a5              => =
		final_status_list dead => = A5
		final_score            => = B+8.5
		kgs-rules japanese     => =
		genmove b              => = pass
		final_score            => = B+9.5`)
}

func TestAMoveGetsItsShareOfTheClock(t *testing.T) {
	g, err := weiqi.New(weiqi.Settings{Size: 9, Rules: weiqi.Chinese})
	if err != nil {
		t.Fatal(err)
	}
	for commands, want := range map[string]time.Duration{
		"time_settings 0 1 0":                        time.Minute,
		"time_settings 0 10 5":                       1800 * time.Millisecond,
		"time_settings 370 0 0":                      9 * time.Second,
		"time_settings 37000 0 0":                    time.Minute,
		"time_settings 600 30 5; time_left b 4 2":    1800 * time.Millisecond,
		"time_settings 600 0 0; time_left black 0 0": time.Millisecond,
	} {
		var s session
		for command := range strings.SplitSeq(commands, ";") {
			s.answer(command)
		}
		if got := s.clocks.allowance(g, time.Minute); got != want {
			t.Errorf("%s: %v, not %v", commands, got, want)
		}
	}
}
