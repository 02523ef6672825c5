package pool

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
)

var addingThread sync.Mutex

// addThread lets Go run one more thread at a time. Its scheduler knows no priorities,
// so a search must not take one of those that the rest of the process has.
func addThread() {
	addingThread.Lock()
	defer addingThread.Unlock()
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
}

// unhurried runs work on a thread of its own that gives way to the threads carrying people's moves.
func unhurried(work func()) {
	fault := make(chan string)
	go func() {
		defer close(fault)
		defer func() {
			if cause := recover(); cause != nil {
				fault <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
			}
		}()
		runtime.LockOSThread() // never unlocked, so that the thread ends with the goroutine
		yieldToOthers()
		work()
	}()
	if cause, failed := <-fault; failed {
		panic(cause)
	}
}
