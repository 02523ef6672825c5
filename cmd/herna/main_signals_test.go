//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// TestAsTheProgram is the process that the next test sends signals to.
func TestAsTheProgram(t *testing.T) {
	arguments := os.Getenv("TEST_ARGUMENTS")
	if arguments == "" {
		t.Skip("only run by another test")
	}
	os.Args = strings.Fields("herna " + arguments)
	main()
}

func TestASignalEndsACommandThatIsAtWork(t *testing.T) {
	for _, arguments := range []string{"convert -", "judge -", "judge --jsonl", "play /dev/stdin"} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
			program := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestAsTheProgram$", "-test.timeout=30s")
			program.Env = append(os.Environ(), "TEST_ARGUMENTS="+arguments)
			input, err := program.StdinPipe()
			if err == nil {
				err = program.Start()
			}
			if err == nil {
				// More than a pipe holds, so this returns once the command is reading.
				_, err = input.Write([]byte(strings.Repeat(" ", 1<<19)))
			}
			if err == nil {
				err = program.Process.Signal(signal)
			}
			if err != nil {
				t.Fatal(err)
			}
			_ = program.Wait()
			status, _ := program.ProcessState.Sys().(syscall.WaitStatus)
			if status.Signal() != signal && status.ExitStatus() != 128+int(signal) {
				t.Errorf("%s after %v: %v", arguments, signal, program.ProcessState)
			}
		}
	}
}
