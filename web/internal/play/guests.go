package play

import (
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

// admitGuest makes a guest of a visitor, who does not shed a ban or a mute that way.
func (f *feature) admitGuest(r *kit.Request) error {
	if err := f.guests.Take(r.AddrKey()); err != nil {
		return err
	}
	predecessor, err := r.Predecessor()
	if err != nil {
		return err
	}
	session, err := users.StartGuest(r.Context(), f.Store, r.Locale.Code, r.Addr().String())
	if err == nil {
		err = moderation.PassMute(r.Context(), f.Store, predecessor, session.Account.ID)
	}
	if err == nil {
		r.Enter(session, kit.LongLife)
	}
	return err
}
