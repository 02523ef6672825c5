// Package referee runs one room of the hall with all its features. It knows
// no XML, and says nothing before it is stored.
package referee

import (
	"context"

	"github.com/herna-hall/herna/referee/internal/computer"
	"github.com/herna-hall/herna/referee/internal/correspondence"
	"github.com/herna-hall/herna/referee/internal/events"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/seek"
)

// features is the one list of what a room offers beyond its tables, lobby and chat.
var features = []room.NewFeature{computer.New, correspondence.New, events.NewTournaments, events.NewLeagues, events.NewByDays, seek.New}

// Config describes one room's referee.
type Config room.Config

// Run referees the room whenever it can hold its lease, and stands by while
// another does. It returns nil when ctx ends, or a fault that retrying cannot mend.
func Run(ctx context.Context, cfg Config) error { return room.Run(ctx, room.Config(cfg), features...) }
