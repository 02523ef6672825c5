package match

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// patience is how long past its time a program may stay silent before it has hung.
const patience = 2 * time.Minute

// Program is an outside engine, which Gomocup, GTP and NBoard each speak to. It gets a new
// process for each game, since some engines keep stones or knowledge through a restart.
type Program struct {
	// Command is the program and its arguments.
	Command []string
	// Turn is the time for a move. The runner does not forfeit a late one.
	Turn time.Duration
	// CPU is the processor time of its finished games, which shows what a busy machine gave it.
	CPU time.Duration

	process *exec.Cmd
	in      io.WriteCloser
	lines   chan string
	known   int // the number of moves that it has seen
}

func (p *Program) start(ctx context.Context) error {
	if len(p.Command) == 0 {
		return errors.New("a program needs a command")
	}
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
		for scanner := bufio.NewScanner(out); scanner.Scan(); {
			for line := range strings.SplitSeq(scanner.Text(), "\r") {
				lines <- strings.TrimSpace(line)
			}
		}
	}()
	return nil
}

func (p *Program) send(text string) error {
	if _, err := io.WriteString(p.in, text); err != nil {
		return fmt.Errorf("%s: %w", p.Command[0], err)
	}
	return nil
}

// ask sends a request, and skips the program's chatter until accept takes a line.
func (p *Program) ask(ctx context.Context, request string, accept func(string) bool) (string, error) {
	if err := p.send(request); err != nil {
		return "", err
	}
	hung, lastWords := time.After(p.Turn+patience), ""
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-hung:
			return "", fmt.Errorf("%s did not answer%s", p.Command[0], lastWords)
		case line, open := <-p.lines:
			switch {
			case !open:
				return "", fmt.Errorf("%s ended%s", p.Command[0], lastWords)
			case accept(line):
				return line, nil
			case line != "":
				lastWords = fmt.Sprintf(", having said %q", line)
			}
		}
	}
}

// stop ends the program, by force if the farewell has not within a second.
func (p *Program) stop(farewell string) {
	if p.process == nil {
		return
	}
	process, lines := p.process, p.lines
	_ = p.send(farewell) // it may have crashed already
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
