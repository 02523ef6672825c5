// Package health is where the parts of a process say how they fare, for the admins to be told.
package health

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"
)

// Part is something that a hall depends on.
type Part string

// The parts, and what their reports hold.
const (
	Backup      Part = "backup"      // Time is that of the last good one, and Bytes its size
	Disk        Part = "disk"        // Bytes are free
	Database    Part = "database"    // it takes writes
	Certificate Part = "certificate" // Name is the domain, and Time when it expires
	Mail        Part = "mail"
	Link        Part = "link"    // Name is the room whose referee it connects to the XMPP server
	Gateway     Part = "gateway" // Name is its Jabber address
)

// Report is how a part fares.
type Report struct {
	Part    Part
	Name    string // tells several of one part apart
	Problem string // one line with the cause and the remedy, and no secret; empty if all is well
	Time    time.Time
	Bytes   int64
}

// Key is equal for reports about the same thing.
func (r Report) Key() string { return string(r.Part) + " " + r.Name }

// Board keeps the latest report about each thing. Its zero value is ready, and a nil one keeps nothing.
type Board struct {
	mu      sync.Mutex
	reports map[string]Report
}

// Post replaces the earlier report with the same part and name.
func (b *Board) Post(report Report) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.reports == nil {
		b.reports = map[string]Report{}
	}
	b.reports[report.Key()] = report
}

// Reports lists them by part and name.
func (b *Board) Reports() []Report {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.SortedFunc(maps.Values(b.reports), func(x, y Report) int { return cmp.Compare(x.Key(), y.Key()) })
}

// Problem words an error, which may be nil, for a report.
func Problem(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
