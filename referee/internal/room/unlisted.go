package room

import (
	"slices"

	"github.com/herna-hall/herna/store/users"
)

// listed tells whether the lobby knows of a table.
func (t *Table) listed() bool { return t.Fixture == nil || !t.Fixture.Unlisted }

// HiddenFrom tells whether a table belongs to a private event that a person may not see.
func (t *Table) HiddenFrom(p *Person) bool {
	if t.Fixture == nil || len(t.Fixture.Circle) == 0 || p.Account.Role == users.Admin || p.Account.Role == users.Arbiter {
		return false
	}
	return !slices.Contains(t.Fixture.Circle, p.ID)
}
