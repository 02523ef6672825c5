package room

import (
	"context"
	"maps"

	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/played"
)

// Feature is a part that lives in the hall's loop, such as tournaments.
// Any field may be nil, and all are called on the loop.
type Feature struct {
	Operations map[string]Operation
	// Restore runs once the tables are back, before the link connects. It may
	// query the store; after an error the whole hall is restored afresh.
	Restore func(ctx context.Context) error
	// Voided comes before Restore, and on its terms, for each running game that could not be restored.
	Voided func(ctx context.Context, game played.Game) error
	// Tick runs ten times a second while the hall can play.
	Tick func()
	// Notice hears what the web process says.
	Notice func(store.Notice)
	// Arrived and Departed follow a person's first and last session.
	Arrived, Departed func(*Person)
	// Greeted follows each of a person's sessions, the first after Arrived.
	Greeted func(*Person)
	// Objects may refuse a seated player's game action, or with none their Start, before the table has judged it.
	Objects func(c *Call, action string) error
	// Changed follows every event of a table.
	Changed func(*Table)
	// GameOver follows a game's end; what it writes is committed with the result.
	GameOver func(*Table)
	// Loaded follows a correspondence game's coming to a table, which then has all of a table's hooks.
	Loaded func(*Table)
	// Closed follows a table's closing.
	Closed func(*Table)
	// ReservedTables counts tables held for a person beyond those open.
	ReservedTables func(*Person) int
	// ReservedGames counts games promised beyond those running.
	ReservedGames func() int
}

// NewFeature makes a feature afresh, for each time that the room is restored.
type NewFeature func(Host) Feature

func (h *hall) startFeatures() {
	h.features = nil
	for _, start := range h.newFeatures {
		feature := start(h)
		h.features = append(h.features, feature)
		maps.Copy(h.operations, feature.Operations)
	}
}

// objection asks the features about a player's call. One with an old step is left to the table, where a repeat succeeds.
func (h *hall) objection(c *Call, action string) error {
	if t := c.Subject; t.SeatOf(&c.Sender.Person) == table.NoSeat || c.Step != nil && *c.Step != t.Step {
		return nil
	}
	for i := range h.features {
		if objects := h.features[i].Objects; objects != nil {
			if err := objects(c, action); err != nil {
				return err
			}
		}
	}
	return nil
}

// notify calls one hook of every feature that has it.
func notify[T any](h *hall, hook func(*Feature) func(T), subject T) {
	for i := range h.features {
		if f := hook(&h.features[i]); f != nil {
			f(subject)
		}
	}
}
