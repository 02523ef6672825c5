//go:build !linux

package pool

// yieldToOthers does nothing where a priority belongs to the whole process.
func yieldToOthers() {}
