package leases

import (
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
)

// LoggedAction is an action of a running game.
type LoggedAction struct {
	Game string
	game.Line
}

// TableRecord is what outlives a referee of one table number.
type TableRecord struct {
	Number int
	Step   int64
	State  string // the referee's JSON, at most 16 KiB; empty once the table has closed
}

// Batch is what a referee commits in one transaction, in the order of its fields.
type Batch struct {
	Started  []played.Game  // without actions
	Actions  []LoggedAction // appended to the room's log
	Finished []played.Game  // whole; rated ones with a result move the ratings
	Tables   []TableRecord  // at most one for each number
	Prefs    map[int64]string
	Presence map[int64]bool // who came (true) or went
	Extra    []store.Write
}

// Recovery is what a room's last referee left behind.
type Recovery struct {
	Tables  []TableRecord // closed ones too, for their steps
	Running []played.Game // with their actions so far
}
