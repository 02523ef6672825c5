package gameimport

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

const (
	mostAlike     = 10   // games that are named for one reason; the rest are counted
	mostReasons   = 1000 // that are remembered for that
	progressEvery = 2 * time.Second
)

// Report counts what became of the games.
type Report struct {
	Read                  int
	Added, Twins, Refused int // a game that is entered under two rules counts twice
	Shortened             int // among the added and the twins
	BadFiles              int

	notes    io.Writer
	file     string
	number   int    // of the latest game in the file
	unclosed string // the latest file that may be cut short
	said     map[string]int
	shown    time.Time
}

// NewReport writes its remarks and its progress to notes.
func NewReport(notes io.Writer) Report {
	return Report{notes: notes, said: map[string]int{}, shown: time.Now()}
}

func (r *Report) note(format string, args ...any) {
	_, _ = fmt.Fprintf(r.notes, format+"\n", args...) // there is nowhere else to say it
}

// Unreadable notes a file that cannot be read, or not to its end.
func (r *Report) Unreadable(name string, err error) {
	if r.BadFiles++; name == r.file && r.number > 0 {
		name += fmt.Sprint(", after game ", r.number)
	}
	r.note("herna: %s: %v", name, err)
}

// once makes a remark once in a run. But each file that may be cut short is told, since each may have lost games.
func (r *Report) once(remark string) {
	switch {
	case remark == game.UnclosedNote && r.unclosed != r.file:
		r.unclosed = r.file
	case r.said[remark] > 0:
		return
	}
	if r.said[remark]++; r.said[remark] <= mostAlike {
		r.note("herna: %s: %s", r.file, remark)
	}
}

func (r *Report) refuse(fault game.Fault) {
	r.Refused++
	r.tell(fault, "not taken")
}

func (r *Report) tell(fault game.Fault, fate string) {
	reason := fault.Reason + " (" + fate + ")"
	if r.said[reason] > 0 || len(r.said) < mostReasons {
		r.said[reason]++
	}
	if fault.Game, fault.Reason = r.number, reason; r.said[reason] <= mostAlike {
		r.note("herna: %s: %v", r.file, &fault)
	}
}

func (r *Report) due() bool {
	if time.Since(r.shown) < progressEvery {
		return false
	}
	r.shown = time.Now()
	return true
}

func (r *Report) reading(done, size int64) {
	if !r.due() {
		return
	}
	share := ""
	if done > 0 && size > 0 {
		share = fmt.Sprintf(" (%d%%)", 100*done/size)
	}
	r.note("Reading %s%s: %d games so far", r.file, share, r.Read)
}

// Indexing is an Indexer's Progress.
func (r *Report) Indexing(done, total int64) {
	if r.due() {
		r.note("Indexing: up to game %d of %d", done, total)
	}
}

// Summary tells the counts in a line, after noting the games that were not named.
func (r *Report) Summary(collection string) string {
	for _, reason := range slices.Sorted(maps.Keys(r.said)) {
		if more := r.said[reason] - mostAlike; more > 0 {
			r.note("herna: and %d more: %s", more, reason)
		}
	}
	parts := []string{fmt.Sprintf("added to %q: %d", collection, r.Added), fmt.Sprint("twins skipped: ", r.Twins), fmt.Sprint("not taken: ", r.Refused)}
	if r.Shortened > 0 {
		parts = append(parts, fmt.Sprint("cut short at a fault: ", r.Shortened))
	}
	return fmt.Sprintf("Games read: %d; %s.", r.Read, strings.Join(parts, "; "))
}

// Err says that something was left out.
func (r *Report) Err() error {
	switch {
	case r.BadFiles > 0:
		return fmt.Errorf("%d of the files could not be imported", r.BadFiles)
	case r.Refused > 0:
		return fmt.Errorf("%d of %d games could not be taken", r.Refused, r.Read)
	}
	return nil
}
