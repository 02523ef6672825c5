package pool

import "syscall"

// yieldToOthers lowers the calling thread's priority for good. It stops short of the
// lowest, since a starved thread would hold up the whole process's garbage collection.
func yieldToOthers() {
	const niceness = 10
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), niceness) // without it, searches merely compete
}
