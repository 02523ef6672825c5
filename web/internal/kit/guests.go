package kit

import (
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
)

// AdmitGuest makes a guest of a visitor, who does not shed a ban or a mute that way. Anybody else stays who they are.
func (s *Site) AdmitGuest(r *Request) error {
	if r.Account != nil {
		return nil
	}
	if err := s.guests.Take(r.AddrKey()); err != nil {
		return err
	}
	predecessor, err := r.Predecessor()
	if err != nil {
		return err
	}
	session, err := users.StartGuest(r.Context(), s.Store, r.Locale.Code, r.Addr().String())
	if err == nil {
		err = moderation.PassMute(r.Context(), s.Store, predecessor, session.Account.ID)
	}
	if err == nil {
		r.Enter(session, LongLife)
	}
	return err
}
