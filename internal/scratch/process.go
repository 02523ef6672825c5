package scratch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// patience bounds every wait here. It is far above what an idle machine needs.
const patience = 3 * time.Minute

// Process is a server that can be stopped, killed and started again with the
// same ports and data. On Linux it dies with the program that started it.
type Process struct {
	Name  string
	Dir   string // its scratch folder and working directory
	Argv  []string
	Env   []string                    // beside this program's own
	Ready func(context.Context) error // returns nil once it serves

	mu   sync.Mutex
	last *run
}

// run is one life of a Process.
type run struct {
	process *os.Process
	ended   chan struct{}
	err     error // set before ended is closed
}

// Start launches the process and waits until it serves.
func (p *Process) Start(ctx context.Context) error {
	if err := p.Launch(); err != nil {
		return err
	}
	return p.WaitReady(ctx)
}

// Launch starts the process without waiting for it to serve.
func (p *Process) Launch() error {
	if p.Running() {
		return fmt.Errorf("%s is already running", p.Name)
	}
	output, err := os.OpenFile(p.outputPath(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer output.Close()
	cmd := exec.Command(p.Argv[0], p.Argv[1:]...)
	cmd.Dir, cmd.Env = p.Dir, append(os.Environ(), p.Env...)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.SysProcAttr = dieWithParent()

	r := &run{ended: make(chan struct{})}
	started := make(chan error)
	go func() {
		// The parent whose death kills the child is a thread, so keep this one.
		runtime.LockOSThread()
		err := cmd.Start()
		r.process = cmd.Process
		started <- err
		if err == nil {
			r.err = cmd.Wait()
			close(r.ended)
		}
	}()
	if err := <-started; err != nil {
		return fmt.Errorf("start %s: %w", p.Name, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.last = r
	return nil
}

// WaitReady waits until the process serves, and fails as soon as it exits.
func (p *Process) WaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	r := p.current()
	for {
		err := p.Ready(ctx)
		if err == nil {
			return nil
		}
		select {
		case <-r.ended:
			return fmt.Errorf("%s exited (%w):\n%s", p.Name, r.err, p.Tail())
		case <-ctx.Done():
			return fmt.Errorf("%s is not ready (%w):\n%s", p.Name, err, p.Tail())
		case <-time.After(25 * time.Millisecond):
		}
	}
}

// Stop sends SIGTERM and waits. It reports an exit that was not clean.
func (p *Process) Stop() error {
	r := p.current()
	if err := r.process.Signal(syscall.SIGTERM); err != nil && !errors.Is(err, os.ErrProcessDone) {
		p.Kill() // Windows has no SIGTERM
		return nil
	}
	select {
	case <-r.ended:
		return r.err
	case <-time.After(patience):
		p.Kill()
		return fmt.Errorf("%s ignored SIGTERM", p.Name)
	}
}

// Kill is kill -9. It returns when the process is gone.
func (p *Process) Kill() {
	if r := p.current(); r != nil {
		_ = r.process.Kill()
		<-r.ended
	}
}

// Freeze suspends the process, with its sockets left open.
func (p *Process) Freeze() error { return suspend(p.current().process, true) }

// Thaw ends a Freeze.
func (p *Process) Thaw() error { return suspend(p.current().process, false) }

// Close kills the process and removes its folder.
func (p *Process) Close() {
	p.Kill()
	_ = os.RemoveAll(p.Dir)
}

// Running reports whether the process has been launched and has not exited.
func (p *Process) Running() bool {
	r := p.current()
	if r == nil {
		return false
	}
	select {
	case <-r.ended:
		return false
	default:
		return true
	}
}

// Pid is the process id of the latest launch.
func (p *Process) Pid() int { return p.current().process.Pid }

// Output is what all its launches have printed.
func (p *Process) Output() string {
	content, _ := os.ReadFile(p.outputPath())
	return string(content)
}

// Tail is the end of its Output.
func (p *Process) Tail() string {
	output := p.Output()
	return output[max(0, len(output)-6000):]
}

func (p *Process) outputPath() string { return filepath.Join(p.Dir, "output") }

func (p *Process) current() *run {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.last
}

// Start gives a process its folder, lets prepare fill both in, and starts it.
func Start(ctx context.Context, name string, prepare func(*Process) error) (*Process, error) {
	dir, err := Folder(name)
	if err != nil {
		return nil, err
	}
	p := &Process{Dir: dir, Name: name}
	if err = prepare(p); err == nil {
		err = p.Start(ctx)
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// RunTool runs a program to its end, and returns its output only in an error.
func RunTool(ctx context.Context, dir string, argv ...string) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.SysProcAttr = dir, dieWithParent()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(argv[0]), err, output)
	}
	return nil
}

// Listening fails unless every address takes connections.
func Listening(ctx context.Context, addrs ...string) error {
	for _, addr := range addrs {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err != nil {
			return err
		}
		_ = conn.Close()
	}
	return nil
}
