// Package gtp lets the Go engine speak version 2 of the Go Text Protocol.
package gtp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/games/weiqi/engine"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Options are what the protocol does not settle.
type Options struct {
	Rules weiqi.Rules
	// Level, Nodes and Time, unless zero, limit each move beside the clock.
	Level, Nodes int
	Time         time.Duration
	Seed         uint64
	Version      string
}

const longestLine = 1 << 16

// Serve answers commands until quit, the end of the input or the end of the context.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &session{Options: options, engine: engine.New(options.Seed), ctx: ctx}
	if err := s.begin(weiqi.Settings{Size: 19, Rules: options.Rules, Komi: weiqi.DefaultKomi(options.Rules, 0)}); err != nil {
		return err
	}
	lines, scanner := make(chan string), bufio.NewScanner(in)
	scanner.Buffer(nil, longestLine)
	go func() {
		defer close(lines)
		for scanner.Scan() {
			select {
			case lines <- scanner.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
	for !s.over {
		select {
		case <-ctx.Done():
			return nil
		case line, more := <-lines:
			if !more && errors.Is(scanner.Err(), bufio.ErrTooLong) {
				return fmt.Errorf("a command is longer than %d bytes", longestLine)
			} else if !more {
				return scanner.Err()
			}
			if _, err := io.WriteString(out, s.answer(line)); err != nil {
				return err
			}
		}
	}
	return nil
}

// answer is empty for a line without a command.
func (s *session) answer(line string) string {
	line, _, _ = strings.Cut(strings.TrimPrefix(line, "\ufeff"), "#")
	words, id := strings.Fields(strings.ToLower(line)), ""
	if len(words) == 0 {
		return ""
	}
	if _, err := strconv.ParseUint(words[0], 10, 64); err == nil && len(words) > 1 {
		id, words = words[0], words[1:]
	}
	reply, err := "", errSyntax
	if c, known := commands()[words[0]]; !known {
		err = errors.New("unknown command")
	} else if len(words) > c.arguments {
		reply, err = c.run(s, words[1:])
	}
	if err != nil {
		return fmt.Sprintf("?%s %v\n\n", id, err)
	}
	return fmt.Sprintf("=%s %s\n\n", id, reply)
}
