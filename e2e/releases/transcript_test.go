package releases

import (
	"os"
	"strings"
	"testing"
	"time"
)

// A transcript is a list of steps, each with what came of it indented below. See testdata/README.md.
type step struct {
	line    string
	answer  string
	notices []string // each "WHO {…}"
}

func (s step) remark() bool { return s.line == "" || strings.HasPrefix(s.line, "#") }

func readTranscript(t *testing.T, path string) []step {
	var steps []step
	for line := range strings.Lines(string(must(os.ReadFile(path))(t))) {
		line = strings.TrimRight(line, "\r\n")
		if answer, ok := strings.CutPrefix(line, "  = "); ok {
			steps[len(steps)-1].answer = answer
		} else if notice, ok := strings.CutPrefix(line, "  > "); ok {
			steps[len(steps)-1].notices = append(steps[len(steps)-1].notices, notice)
		} else {
			steps = append(steps, step{line: line})
		}
	}
	return steps
}

// replay takes a transcript's steps, and fails at the first whose outcome is not the recorded one.
func (c *cast) replay(path string) {
	for _, s := range readTranscript(c.t, path) {
		if s.remark() {
			continue
		}
		line, repeat := strings.CutPrefix(s.line, "soon ")
		got := c.perform(line)
		for ; repeat && !keeps(got, s.answer) && c.ctx.Err() == nil; got = c.perform(line) {
			time.Sleep(pollEvery)
		}
		if !keeps(got, s.answer) {
			c.t.Fatalf("%s: %s\ngot  %s\nwant %s", path, s.line, got, s.answer)
		}
		for _, notice := range s.notices {
			who, want, _ := strings.Cut(notice, " ")
			c.person(who).await(want, path+": "+s.line)
		}
	}
}

// record takes a transcript's steps, and writes down what came of each.
func (c *cast) record(path string) {
	var lines []string
	for _, s := range readTranscript(c.t, path) {
		if lines = append(lines, s.line); s.remark() {
			continue
		}
		line, slow := strings.CutPrefix(s.line, "soon ")
		if slow || strings.HasSuffix(line, " connects") {
			time.Sleep(2 * time.Second) // with no recorded answer yet, there is no condition to wait for
		}
		lines = append(lines, "  = "+c.perform(line))
		for _, p := range c.people {
			for _, message := range p.drain() {
				// What follows a hello, and an event's views, come at the referee's leisure and may be merged.
				if !strings.HasSuffix(line, " connects") && !strings.Contains(message, `"type":"event`) {
					lines = append(lines, "  > "+p.name+" "+message)
				}
			}
		}
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
		c.t.Fatal(err)
	}
}
