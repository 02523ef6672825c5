package play

import "github.com/herna-hall/herna/web/internal/kit"

func (f *feature) admitGuest(r *kit.Request) error {
	if err := f.guests.Take(r.AddrKey()); err != nil {
		return err
	}
	session, err := f.Store.StartGuest(r.Context(), r.Locale.Code, r.Addr().String())
	if err == nil {
		r.Enter(session, kit.LongLife)
	}
	return err
}
