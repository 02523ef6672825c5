package correspondence

import (
	"encoding/json"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
)

// foresee answers with the position after a line of conditional moves, and changes nothing.
func foresee(c *room.Call) (any, error) {
	var asked struct {
		Line []string `json:"line"`
	}
	seat, err := seatOf(c)
	switch {
	case err != nil:
		return nil, err
	case c.Step == nil:
		return nil, wire.BadRequest.Because("step")
	case json.Unmarshal(c.Payload(), &asked) != nil:
		return nil, wire.BadRequest.Because("line")
	}
	return c.Subject.Foresee(time.Now(), seat, *c.Step, asked.Line)
}
