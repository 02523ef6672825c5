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

// RefuseIfInPlay keeps the engine, for everybody, from a line that passes through the position of a live rated
// or event game. Give it the Key of each position that the engine's answer would tell of, or that led to one.
func (s *Site) RefuseIfInPlay(r *Request, keys ...uint64) error {
	inPlay, err := s.positions.InPlay(r.Context(), keys...)
	if inPlay {
		return Refuse(http.StatusForbidden, "position-in-play")
	}
	return err
}
