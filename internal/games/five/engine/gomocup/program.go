package gomocup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/herna-hall/herna/rules"
)

// patience is how long past its time a program may stay silent before it has hung.
const patience = 20 * time.Second

// Program drives any Gomocup engine. It starts a new process for each game,
// since RESTART is optional and some engines keep stones through it.
type Program struct {
	// Command is the program and its arguments.
	Command []string
	// Turn is the time for a move.
	Turn time.Duration
	// CPU is the processor time of its finished games, which shows what a busy machine gave it.
	CPU time.Duration

	process *exec.Cmd
	in      io.WriteCloser
	lines   chan string
	known   int // the number of moves that it has seen
}

// Begin starts the program for a game.
func (p *Program) Begin(ctx context.Context, g *rules.Game) error {
	p.End()
	if len(p.Command) == 0 {
		return errors.New("a Gomocup program needs a command")
	}
	// The protocol has no rule for pente. A program that plays it gets rule 0, and every stone in the order played.
	rule := map[rules.Variant]int{rules.Gomoku: ruleExact, rules.Renju: ruleRenju}[g.Variant()]
	process := exec.CommandContext(ctx, p.Command[0], p.Command[1:]...) //nolint:gosec // running the named program is the point
	in, errIn := process.StdinPipe()
	out, errOut := process.StdoutPipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	lines := make(chan string)
	p.process, p.in, p.lines, p.known = process, in, lines, 0
	go func() {
		defer close(lines)
		for scanner := newScanner(out); scanner.Scan(); {
			lines <- strings.TrimSpace(scanner.Text())
		}
	}()
	isOK := func(line string) bool { return line == "OK" }
	if err := p.ask(ctx, fmt.Sprintf("START %d", g.Size()), isOK); err != nil {
		return err
	}
	return p.send(fmt.Sprintf("INFO timeout_turn %d\nINFO timeout_match 100000000\nINFO rule %d", p.Turn.Milliseconds(), rule))
}

// Decide asks for a move.
func (p *Program) Decide(ctx context.Context, g *rules.Game) (action rules.Action, err error) {
	moves, top := g.Moves(), g.Size()-1
	name := func(move rules.Action) string { return formatPoint(move.At.X, top-move.At.Y) }
	var request string
	switch {
	case len(moves) == 0:
		request = "BEGIN"
	case p.known > 0:
		request = "TURN " + name(moves[len(moves)-1])
	default:
		request = "BOARD\n"
		for i, move := range moves {
			request += fmt.Sprintf("%s,%d\n", name(move), 1+(len(moves)-i)%2)
		}
		request += "DONE"
	}
	p.known = len(moves) + 1
	err = p.ask(ctx, "INFO time_left 100000000\n"+request, func(line string) bool {
		x, y, err := parsePoint(line, g.Size())
		action = rules.Action{Kind: rules.Place, At: rules.Point{X: x, Y: top - y}}
		return err == nil
	})
	return action, err
}

func (p *Program) send(text string) error {
	_, err := io.WriteString(p.in, strings.ReplaceAll(text+"\n", "\n", "\r\n"))
	return err
}

// ask sends a request and skips the program's chatter until accept takes a line.
func (p *Program) ask(ctx context.Context, request string, accept func(string) bool) error {
	if err := p.send(request); err != nil {
		return fmt.Errorf("%s: %w", p.Command[0], err)
	}
	hung, complaint := time.After(p.Turn+patience), ""
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-hung:
			return fmt.Errorf("%s did not answer%s", p.Command[0], complaint)
		case line, open := <-p.lines:
			switch {
			case !open:
				return fmt.Errorf("%s ended%s", p.Command[0], complaint)
			case accept(line):
				return nil
			case strings.HasPrefix(line, "ERROR"), strings.HasPrefix(line, "UNKNOWN"):
				complaint = fmt.Sprintf(", having said %q", line)
			}
		}
	}
}

// End stops the program, by force if END has not within a second.
func (p *Program) End() {
	if p.process == nil {
		return
	}
	process, lines := p.process, p.lines
	_ = p.send("END") // it may have crashed already
	kill := time.AfterFunc(time.Second, func() { _ = process.Process.Kill() })
	go func() {
		for range lines { //nolint:revive // a program that is blocked in writing cannot end
		}
	}()
	_ = process.Wait()
	kill.Stop()
	p.CPU += process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	p.process = nil
}
