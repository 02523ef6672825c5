package main

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// stopsItself is set once a command has asked for the context, and so has promised to watch it.
var stopsItself atomic.Bool

// watchSignals gives a context that Ctrl-C or SIGTERM ends. A command that has not asked
// for it has nothing to put in order, and ends at once, as any does at a second signal.
func watchSignals() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		received := <-signals
		cancel()
		if stopsItself.Load() {
			received = <-signals
		}
		dieOf(received)
	}()
	return ctx
}

// dieOf ends the process by the signal itself, which is how a shell knows to stop its loop.
func dieOf(received os.Signal) {
	signal.Reset()
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(100 * time.Millisecond)
	}
	// Windows cannot send one, and a background job ignores an interrupt.
	number, _ := received.(syscall.Signal)
	os.Exit(128 + int(number))
}
