// Package gomocup speaks the Gomocup protocol, as an engine and as a manager.
package gomocup

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games/five/engine"
	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// Options set up a brain.
type Options struct {
	Version string
	// Level and Nodes hold the engine below full strength unless zero.
	Level, Nodes int
	Seed         uint64
}

// stone is a stone as the manager sees it: ours or the opponent's.
type stone struct {
	at  board.Point
	own bool
}

type brain struct {
	Options
	lines  <-chan string
	out    io.Writer
	engine *engine.Engine

	size   int
	stones []stone
	rule   int64
	table  int

	// turn is the limit for a move, and match for a game, or zero for none.
	turn, match time.Duration
	// left is what remains of the game's limit, or negative for none. told is
	// set while that is the manager's own figure.
	left time.Duration
	told bool
	// asked is when the manager's clock began. INFO has no answer to wait for,
	// so that clock may have run through the time that settling took.
	asked    time.Time
	settling time.Duration
}

const longestLine = 4096

// Serve plays as an engine until END, the end of in, or the end of ctx.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	thinking, interrupt := context.WithCancel(ctx)
	defer interrupt()
	done := make(chan struct{})
	defer close(done)
	lines, scanner := make(chan string), newScanner(in)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			line := strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff"))
			if strings.EqualFold(line, "END") {
				interrupt()
				return
			}
			if line != "" {
				select {
				case lines <- line:
				case <-done:
					return
				}
			}
		}
	}()
	b := &brain{Options: options, lines: lines, out: out, turn: 5 * time.Second, left: -1, table: 4 * engine.DefaultTable}
	for {
		select {
		case <-ctx.Done():
			return nil
		case line, open := <-lines:
			if !open {
				if errors.Is(scanner.Err(), bufio.ErrTooLong) {
					return fmt.Errorf("a command is longer than %d bytes", longestLine)
				}
				return scanner.Err()
			}
			if err := b.answer(thinking, line); err != nil {
				return err
			}
		}
	}
}

// newScanner splits at CR as well as LF.
func newScanner(in io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, longestLine)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if i := bytes.IndexAny(data, "\r\n"); i >= 0 {
			return i + 1, data[:i], nil
		}
		return bufio.ScanLines(data, atEOF)
	})
	return scanner
}

func (b *brain) answer(ctx context.Context, line string) error {
	b.asked = time.Now().Add(-b.settling)
	command := strings.Fields(line)[0]
	reply, err := b.obey(ctx, strings.ToUpper(command), strings.TrimSpace(line[len(command):]))
	if err != nil {
		reply = "ERROR " + err.Error()
	}
	if reply == "" {
		b.settling = time.Since(b.asked)
		return nil
	}
	b.settling = 0
	_, err = io.WriteString(b.out, reply+"\r\n")
	return err
}

var errNotStarted = errors.New("send START first")

func (b *brain) obey(ctx context.Context, command, argument string) (string, error) {
	switch command {
	case "ABOUT":
		return fmt.Sprintf("name=%q, version=%q", "Herna", b.Version), nil
	case "INFO":
		b.inform(strings.Fields(strings.ToLower(argument)))
		return "", nil
	case "START":
		return "OK", b.start(argument)
	case "RECTSTART":
		return "", errors.New("only square boards are supported")
	case "RESTART":
		return "OK", b.start(strconv.Itoa(b.size))
	case "BEGIN":
		return b.move(ctx)
	case "TURN":
		if err := b.put(argument, false); err != nil {
			return "", err
		}
		return b.move(ctx)
	case "BOARD":
		if err := b.setUp(b.block(ctx)); err != nil {
			return "", err
		}
		return b.move(ctx)
	case "SWAP2BOARD":
		return b.swap2(ctx, b.block(ctx))
	case "TAKEBACK":
		return "OK", b.takeBack(argument)
	}
	return "UNKNOWN command " + strconv.Quote(command), nil
}

// block reads the lines before DONE, keeping one more than any board can hold.
func (b *brain) block(ctx context.Context) (lines []string) {
	for {
		select {
		case <-ctx.Done():
			return lines
		case line, open := <-b.lines:
			if !open || strings.EqualFold(line, "DONE") {
				b.asked = time.Now().Add(-b.settling)
				return lines
			}
			if len(lines) <= board.MaxSize*board.MaxSize {
				lines = append(lines, line)
			}
		}
	}
}

// inform notes a setting. The protocol allows no answer, so a bad one is ignored.
func (b *brain) inform(words []string) {
	if len(words) != 2 {
		return
	}
	value, err := strconv.ParseInt(words[1], 10, 64)
	if err != nil {
		return
	}
	duration := time.Duration(max(0, min(value, 1<<31))) * time.Millisecond
	switch words[0] {
	case "timeout_turn":
		b.turn = duration
	case "time_left":
		b.left, b.told = duration, true
	case "timeout_match":
		b.match = duration
		b.wind()
	case "max_memory":
		// The tables of shapes and Go's runtime take the rest.
		if table := int(min((value-24<<20)/2, 4*engine.DefaultTable)); value > 0 && table != b.table {
			b.table, b.engine = table, engine.New(table, b.Seed)
		}
	case "rule":
		b.rule = value
	}
}

// wind sets the clock for a whole game, unless the manager has just said what is left.
func (b *brain) wind() {
	switch {
	case b.told:
	case b.match == 0:
		b.left = -1
	default:
		b.left = b.match
	}
}

// charge takes a turn off the clock, for managers that do not send time_left before each.
func (b *brain) charge() {
	if b.told = false; b.left > 0 {
		b.left = max(b.left-time.Since(b.asked), 0)
	}
}
