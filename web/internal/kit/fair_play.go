package kit

import (
	"net/http"

	"github.com/herna-hall/herna/store/played"
)

// RefuseIfPlaying keeps the engine from anyone with a rated or event game in any room.
func (s *Site) RefuseIfPlaying(r *Request) error {
	if r.Account == nil {
		return nil
	}
	rated, err := played.PlaysRated(r.Context(), s.Store, r.Account.ID)
	if rated {
		return Refuse(http.StatusForbidden, "playing-rated")
	}
	return err
}
