package gomocup

import (
	"context"
	"io"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/match"
)

// The test binary doubles as a program for the manager to drive.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "brain" {
		if Serve(context.Background(), os.Stdin, os.Stdout, Options{Nodes: 50}) != nil {
			os.Exit(1)
		}
		return
	}
	m.Run()
}

// This comes first, because a process builds each table once.
func TestNoTableIsBuiltOnTheClock(t *testing.T) {
	b := brain{Options: Options{Nodes: 50}, out: io.Discard, turn: time.Minute, left: -1}
	var before, after runtime.MemStats
	for i, line := range []string{"START 15", "INFO rule 4", "TURN 1,1"} {
		if err := b.answer(t.Context(), line); err != nil {
			t.Fatal(err)
		}
		if i == 0 {
			runtime.ReadMemStats(&before)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc >= 1<<20 {
		t.Errorf("the first move of renju allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestDialogues(t *testing.T) {
	const point = `\d+,\d+`
	const sixOrBlock = "BOARD|0,0,1|9,0,2|1,0,1|9,1,2|2,0,1|9,2,2|3,0,1|9,3,2|5,0,1|12,12,2|DONE"
	for _, c := range []struct{ name, sent, answered string }{
		{"opens in the centre", "START 20|BEGIN", "OK|10,10"},
		{"names itself", "about", `name="Herna", version="test"`},
		{"ignores unknown settings", "INFO folder C:\\a b|INFO rule|INFO max_memory 1|START 15", "OK"},
		{"says what it does not know", "YXSHOWINFO", "UNKNOWN .*"},
		{"needs a start", "TURN 1,1|BEGIN|RESTART", "ERROR send START first|ERROR send START first|ERROR .*"},
		{"refuses sizes", "START 4|START 23|START x|RECTSTART 20,10", "ERROR .*|ERROR .*|ERROR .*|ERROR .*"},
		{"refuses points", "START 15|BEGIN|TURN 7,7|TURN 15,0|TURN 1", "OK|7,7|ERROR 7,7 is occupied|ERROR .*|ERROR .*"},
		{"refuses caro", "START 15|INFO rule 8|BEGIN", "OK|ERROR rule 8 .*"},
		{"takes back", "START 15|BEGIN|TAKEBACK 7,7|TAKEBACK 7,7|BEGIN|RESTART|BEGIN", "OK|7,7|OK|ERROR .*|7,7|OK|7,7"},
		{"makes six in freestyle", "START 15|" + sixOrBlock, "OK|4,0"},
		{"blocks when only five wins", "START 15|INFO rule 1|" + sixOrBlock, "OK|9,4"},
		{"keeps its board after a bad one", "START 15|BEGIN|BOARD|1,1,3|DONE|TURN 7,7", "OK|7,7|ERROR .*|ERROR 7,7 is occupied"},
		{"opens swap2", "START 15|SWAP2BOARD|DONE", "OK|" + point + " " + point + " " + point},
		{"swaps to Black", "START 15|SWAP2BOARD|7,7|0,0|7,8|DONE", "OK|SWAP"},
		{"stays White", "START 15|SWAP2BOARD|0,0|7,7|14,14|7,8|0,14|DONE", "OK|" + point},
	} {
		for _, lineEnd := range []string{"\r\n", "\n", "\r"} {
			var out strings.Builder
			err := Serve(t.Context(), strings.NewReader("INFO max_memory 1"+lineEnd+strings.ReplaceAll(c.sent, "|", lineEnd)), &out, Options{Version: "test", Nodes: 500})
			if want := "^" + strings.ReplaceAll(c.answered+"|", "|", "\r\n") + "$"; err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
				t.Errorf("%s: %q, %v", c.name, out.String(), err)
			}
		}
	}
}

func TestEndInterruptsThought(t *testing.T) {
	script := "START 15\nINFO timeout_turn 86400000\nBOARD\n2,2,2\n7,7,1\n12,12,2\nDONE\nEND\n"
	if err := Serve(t.Context(), strings.NewReader(script), io.Discard, Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestTimeLimitsLeaveAMargin(t *testing.T) {
	for settings, most := range map[string]time.Duration{
		"timeout_turn 100": 90 * time.Millisecond, "timeout_turn 0": time.Millisecond,
		"time_left 1000": 100 * time.Millisecond, "time_left -5": time.Millisecond,
	} {
		b := brain{turn: time.Minute, left: -1, asked: time.Now()}
		b.inform(strings.Fields(settings))
		if got := b.effort().Time; got <= 0 || got > most {
			t.Errorf("%s allows %v", settings, got)
		}
	}
}

func TestTheGamesClockIsKeptBetweenMessages(t *testing.T) {
	b := brain{Options: Options{Nodes: 50}, out: io.Discard, turn: time.Minute, left: -1}
	leftAfter := func(script string) time.Duration {
		for line := range strings.SplitSeq(script, "|") {
			if err := b.answer(t.Context(), line); err != nil {
				t.Fatal(err)
			}
		}
		return b.left
	}
	if left := leftAfter("START 15|INFO time_left 900|INFO timeout_match 180000"); left != 900*time.Millisecond {
		t.Errorf("timeout_match after time_left leaves %v", left)
	}
	b.settling = time.Second // as if an INFO had taken so long
	if left := leftAfter("BEGIN"); left != 0 {
		t.Errorf("a move of a second leaves %v of 900 ms", left)
	}
	if left := leftAfter("RESTART"); left != 3*time.Minute {
		t.Errorf("a new game has %v", left)
	}
}

func TestAMatchBetweenTwoProcesses(t *testing.T) {
	var players [2]match.Player
	for i := range players {
		players[i] = match.Gomocup{Program: &match.Program{Command: []string{os.Args[0], "brain"}, Turn: time.Second}, Game: "renju"}
	}
	result, err := match.Match{Module: five.Renju, Openings: "h8 i9 f6", MostMoves: 200}.Run(t.Context(), players)
	if err != nil || result.Wins+result.Draws+result.Losses != 2 || result.Forfeits != [2]int{} {
		t.Errorf("%v, %v", result, err)
	}
}

func TestTimeIsSavedOnlyWhereTheMatchNeedsIt(t *testing.T) {
	for left, lavish := range map[time.Duration]bool{-1: true, time.Hour: true, time.Minute: false, time.Second: false} {
		if b := (brain{turn: 5 * time.Second, left: left}); b.lavish() != lavish {
			t.Errorf("with %v left, lavish is %v", left, !lavish)
		}
	}
}
