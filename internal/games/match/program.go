package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

// patience is how long past its time a program may stay silent before it has hung.
const patience = 2 * time.Minute

// Program is an outside engine, which Gomocup, GTP and NBoard each speak to. It gets a new
// process for each game, since some engines keep stones or knowledge through a restart.
type Program struct {
	// Command is the program and its arguments.
	Command []string
	// Env, unless nil, is its whole environment.
	Env []string
	// Turn is the time for a move. The runner does not forfeit a late one.
	Turn time.Duration
	// Clock, if Timed, is the game's, and Left what the program has of it at its next decision.
	Clock game.TimeControl
	Left  time.Duration
	// CPU is the processor time of its finished games, which shows what a busy machine gave it.
	CPU time.Duration

	process *process
	seen    []string  // the moves on its board
	plan    []planned // the rest of a turn that it has answered whole
}

// ErrLate is the failure of a program that has not answered by the context's deadline.
var ErrLate = errors.New("did not answer in time")

// ErrBeyondProtocol is the answer to a prompt for which a program's protocol has no words.
var ErrBeyondProtocol = errors.New("the protocol cannot ask for this decision")

func (p *Program) start(ctx context.Context) (err error) {
	if len(p.Command) == 0 {
		return errors.New("a program needs a command")
	}
	p.seen, p.plan = nil, nil
	p.process, err = launch(ctx, p.Command, p.Env)
	return err
}

// send ignores a failure: the program has then ended, and the wait for its answer says how.
func (p *Program) send(text string) { _, _ = io.WriteString(p.process.in, text) }

// ask sends a request, and skips the program's chatter until accept takes a line.
func (p *Program) ask(ctx context.Context, request string, accept func(string) bool) (string, error) {
	// One that no longer reads must not hold up the write for ever.
	written := context.AfterFunc(ctx, p.process.abandon)
	p.send(request)
	written()
	hung, lastLine := time.After(max(p.Turn, p.Left)+patience), ""
	for {
		select {
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				return "", p.failure(ErrLate, lastLine)
			}
			return "", ctx.Err()
		case <-hung:
			return "", p.failure(errors.New("did not answer"), lastLine)
		case line, open := <-p.process.lines:
			switch {
			case !open:
				return "", p.failure(errors.New(p.process.ending()), lastLine)
			case accept(line):
				return line, nil
			case line != "":
				lastLine = line
			}
		}
	}
}

func (p *Program) failure(what error, lastLine string) error {
	if lastLine = cmp.Or(lastLine, p.process.complaint.last()); lastLine != "" {
		return fmt.Errorf("%s %w, having said %.200q", p.Command[0], what, lastLine)
	}
	return fmt.Errorf("%s %w", p.Command[0], what)
}

// stop ends the program, by force if the farewell has not within a second.
func (p *Program) stop(farewell string) {
	if p.process != nil {
		p.CPU += p.process.end(farewell)
		p.process = nil
	}
}

// news gives the moves that the program has yet to see. It is false if one that it has seen was taken back.
func (p *Program) news(play *game.Play) ([]string, bool) {
	for i, move := range p.seen {
		if i >= len(play.Moves) || play.Moves[i] != move {
			return nil, false
		}
	}
	return play.Moves[len(p.seen):], true
}
