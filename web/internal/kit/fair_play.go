package kit

import "net/http"

// RefuseIfPlaying keeps the engine from anyone with a rated or event game in any room.
func (s *Site) RefuseIfPlaying(r *Request) error {
	if r.Account == nil {
		return nil
	}
	rated, err := s.Store.PlaysRated(r.Context(), r.Account.ID)
	if rated {
		return Refuse(http.StatusForbidden, "playing-rated")
	}
	return err
}
