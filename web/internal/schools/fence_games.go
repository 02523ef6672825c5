package schools

import (
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// hideGame answers an outsider's request for any address of a pupil's game as if there were no such game.
// Its nicknames, times, teacher and event would together tell who the child is.
func (f *feature) hideGame(r *kit.Request) error {
	if !strings.Contains(r.Pattern, "/games/{code}") || r.Has(kit.Moderator) || r.Account != nil && r.Account.Role == users.Arbiter {
		return nil
	}
	pupils, err := schools.PupilsInGame(r.Context(), f.Store, r.PathValue("code"))
	if err == nil && slices.ContainsFunc(pupils, func(pupil users.Account) bool { return r.Account == nil || r.Account.Apart(pupil) }) {
		return kit.ErrNotFound
	}
	return err
}
