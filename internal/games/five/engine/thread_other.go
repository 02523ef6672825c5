//go:build !linux

package engine

// yieldToOthers does nothing where a priority belongs to the whole process.
func yieldToOthers() {}
