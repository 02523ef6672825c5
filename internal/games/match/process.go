package match

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"
)

const (
	longestLine = 64 << 10 // a longer one is read as several
	parting     = time.Second
)

// process is one run of a program. Whatever it has started ends with it.
type process struct {
	cmd       *exec.Cmd
	in        io.WriteCloser
	out       *os.File
	lines     chan string
	complaint tail // of its standard error
	ended     chan struct{}
}

func launch(ctx context.Context, command, env []string) (*process, error) {
	cmd := exec.Command(command[0], command[1:]...) //nolint:gosec,noctx // running the named program is the point, and end stops it
	p := &process{cmd: cmd, lines: make(chan string), ended: make(chan struct{})}
	in, errIn := cmd.StdinPipe()
	out, written, errOut := os.Pipe() // unlike StdoutPipe, it can be read to its end after Wait
	if err := errors.Join(errIn, errOut, ctx.Err()); err != nil {
		return nil, err
	}
	defer written.Close()
	p.in, p.out = in, out
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr, cmd.WaitDelay = env, written, &p.complaint, ownGroup(), parting/10
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		return nil, errors.Join(err, out.Close())
	}
	go p.read()
	return p, nil
}

func (p *process) run(started chan<- error) {
	runtime.LockOSThread() // on Linux the program dies with the thread that started it, and the engines' pool ends threads
	defer runtime.UnlockOSThread()
	err := p.cmd.Start()
	if started <- err; err != nil {
		return
	}
	_ = p.cmd.Wait() // ProcessState tells how it went
	killGroup(p.cmd.Process)
	close(p.ended)
}

// read takes CR, LF and CRLF each for the end of a line.
func (p *process) read() {
	defer close(p.lines)
	scanner, afterCR := bufio.NewScanner(p.out), false
	scanner.Buffer(nil, 2*longestLine)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if i := bytes.IndexAny(data, "\r\n"); i >= 0 {
			return i + 1, data[:i+1], nil
		}
		if len(data) >= longestLine || atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	})
	for scanner.Scan() {
		line := scanner.Text()
		if !afterCR || line != "\n" {
			p.lines <- strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
		}
		afterCR = strings.HasSuffix(line, "\r")
	}
}

// ending says what has become of a program whose output has ended.
func (p *process) ending() string {
	select {
	case <-p.ended:
		return "ended (" + p.cmd.ProcessState.String() + ")"
	case <-time.After(parting):
		return "closed its output"
	}
}

func (p *process) abandon() { _ = p.in.Close() }

// end returns the processor time that the program took.
func (p *process) end(farewell string) time.Duration {
	go func() {
		for range p.lines { //nolint:revive // a program that is blocked in writing cannot end
		}
	}()
	go func() { _, _ = io.WriteString(p.in, farewell) }() // it may have crashed, or no longer read
	select {
	case <-p.ended:
	case <-time.After(parting):
		killGroup(p.cmd.Process)
		<-p.ended
	}
	_ = p.out.Close()
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
}

// tail keeps the end of what is written to it.
type tail struct {
	sync.Mutex
	text []byte
}

func (t *tail) Write(more []byte) (int, error) {
	const kept = 1024
	t.Lock()
	defer t.Unlock()
	t.text = append(t.text, more...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(more), nil
}

// last gives the last line that is not empty.
func (t *tail) last() string {
	t.Lock()
	defer t.Unlock()
	text := bytes.TrimSpace(t.text)
	return string(text[bytes.LastIndexByte(text, '\n')+1:])
}
