package bot

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// With the argument scripted, the test's program is a Gomocup engine, or a GTP one that passes. A folder follows,
// in which it notes its environment, its processes and what it hears. Each file there that is named for a fault makes it commit that once,
// and one named for a habit lasts.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "scripted" {
		os.Exit(m.Run())
	}
	folder, taken := os.Args[2], map[string]bool{}
	note := func(name, line string) {
		if file, err := os.OpenFile(filepath.Join(folder, name), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600); err == nil {
			fmt.Fprintln(file, line)
			_ = file.Close()
		}
	}
	due := func(fault string) bool { return os.Remove(filepath.Join(folder, fault)) == nil }
	has := func(habit string) bool { _, err := os.Stat(filepath.Join(folder, habit)); return err == nil }
	note("pids", fmt.Sprint(os.Getpid()))
	note("environment", strings.Join(os.Environ(), "\n"))
	swap2 := false
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		note("heard", in.Text())
		switch name, rest, _ := strings.Cut(in.Text(), " "); {
		case name == "END", name == "quit":
			return
		case name == "genmove":
			fmt.Print("= PASS\n\n")
		case name == "final_status_list", strings.HasPrefix(name, "kgs-"):
			fmt.Print("? unknown command\n\n")
		case name >= "a":
			fmt.Print("=\n\n")
		case name == "START" && rest != "19" && has("pente only"):
			fmt.Println("ERROR unsupported size")
		case name == "START" && has("dialect"):
			fmt.Print("\ufeffDEBUG 3,3\r\nerror opening the book\r\n\r\nmessage 4,4\r\n ok \r\n")
		case name == "START":
			fmt.Print("MESSAGE hello\rOK\r")
		case name == "SWAP2BOARD":
			swap2 = true
		case strings.Contains(name, ","):
			taken[name[:strings.LastIndex(name, ",")]] = true
		case name == "DONE" && swap2:
			swap2 = false
			answer, _ := os.ReadFile(filepath.Join(folder, "swap2"))
			fmt.Println(cmp.Or(string(answer), "UNKNOWN"))
		case name == "BEGIN", name == "TURN", name == "DONE":
			if taken[rest] = true; has("dialect") {
				fmt.Print("DEBUG 5,5\r\nMESSAGE 6,6\r\n", strings.Replace(scriptedMove(due, taken), ",", " , ", 1), "\r\n")
			} else {
				fmt.Println(scriptedMove(due, taken))
			}
		}
	}
}

// scriptedMove takes every other point of the top row, from the left.
func scriptedMove(due func(string) bool, taken map[string]bool) string {
	switch {
	case due("crash"), due("crash2"), due("crash3"):
		os.Exit(3)
	case due("illegal"):
		return "40,40"
	case due("hang"):
		child := exec.Command("sleep", "600") // as a script would leave one
		child.Stdout = os.Stdout
		if child.Start() == nil {
			_ = os.WriteFile(filepath.Join(os.Args[2], "grandchild"), fmt.Appendln(nil, child.Process.Pid), 0o600)
			_ = child.Wait()
		}
	case due("chatter"):
		fmt.Print(strings.Repeat("MESSAGE 1,1 \x00\xff\n", 5000), strings.Repeat("x", 300_000), "\nERROR odd\n")
	}
	for x := 0; ; x += 2 {
		if point := fmt.Sprintf("%d,0", x); !taken[point] {
			taken[point] = true
			return point
		}
	}
}

// script is the folder of a scripted program.
type script struct {
	*testing.T
	folder string
}

func newScript(t *testing.T) script { return script{t, t.TempDir()} }

func (s script) command() []string { return []string{os.Args[0], "scripted", s.folder} }

func (s script) commit(faults ...string) {
	for _, fault := range faults {
		testenv.Check(s, os.WriteFile(filepath.Join(s.folder, fault), nil, 0o600))
	}
}

func (s script) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(s.folder, name))
	return string(text)
}

func TestAProgramsPathMayHaveSpacesAndArguments(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Ann's engines", "my engine")
	testenv.Check(t, os.Mkdir(filepath.Dir(path), 0o700))
	testenv.Check(t, os.Symlink(os.Args[0], path))
	plain := filepath.Join(t.TempDir(), "engine.py")
	testenv.Check(t, os.WriteFile(plain, nil, 0o600))
	if _, err := Command(plain); !strings.Contains(fmt.Sprint(err), "make it executable") {
		t.Errorf("a file that may not be run: %v", err)
	}
	for text, want := range map[string][]string{
		path:                                {path},
		path + " --mode  gtp":               {path, "--mode", "gtp"},
		`"` + path + `" -c 'a b' --x="c d"`: {path, "-c", "a b", "--x=c d"},
		path + ` C:\nets\b.bin`:             {path, `C:\nets\b.bin`},
		path + "s":                          nil,
		" ":                                 nil,
	} {
		if got, err := Command(text); !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%s gives %q, %v", text, got, err)
		}
	}
}
