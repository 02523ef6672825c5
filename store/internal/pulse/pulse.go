// Package pulse says which of the hall's processes count as alive.
package pulse

import (
	"time"

	"github.com/herna-hall/herna/store/internal/dialect"
)

// WebSilence is how long after the last Beat the web processes count as down.
const WebSilence = 3 * time.Second

// Present is the rows of presence, as p, whose referee is alive.
func Present(d *dialect.Dialect) string {
	return `presence p JOIN leases l ON l.room = p.room AND l.expires_at > ` + d.Now
}
