// Package records writes stored games to files, in the formats of their modules.
package records

import (
	"fmt"
	"io"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/store/played"
)

// Of replays a game, dates it in the given zone, and names its page under baseURL.
func Of(g played.Game, zone *time.Location, baseURL string) (*game.Module, game.Record, error) {
	play, err := games.Replay(g.Spec, g.Actions...)
	if err != nil {
		return nil, game.Record{}, fmt.Errorf("game %s: %w", g.Code, err)
	}
	module, err := games.Find(g.Game)
	return module, game.Record{
		Spec: g.Spec, TimeControl: g.TimeControl, Play: play, Nicks: g.Nicks, Result: g.Result, End: g.End,
		Date: g.Started.In(zone).Format(time.DateOnly), Site: baseURL + "/games/" + g.Code,
	}, err
}

// Collection is one file of many games.
type Collection struct {
	To                     io.Writer
	Format, Event, BaseURL string
	Zone                   *time.Location
}

// Add appends a game, unless its module lacks the format.
func (c Collection) Add(g played.Game) error {
	module, record, err := Of(g, c.Zone, c.BaseURL)
	if err != nil || module.Format(c.Format) == nil {
		return err
	}
	record.Event = c.Event
	_, err = module.Format(c.Format).Write(c.To, record)
	return err
}
