package accounts

import (
	"bytes"

	"github.com/herna-hall/herna/web/internal/accounts/photo"
	"github.com/herna-hall/herna/web/internal/kit"
)

// readPhoto returns nil if no file was chosen.
func (f *feature) readPhoto(r *kit.Request) ([]byte, error) {
	file, err := r.Upload()
	if err != nil {
		return nil, photo.Refusal(photo.ErrTooLarge)
	}
	if len(file) == 0 {
		return nil, nil
	}
	if err := f.heavyWork.Take(r.AccountKey()); err != nil {
		return nil, err
	}
	portrait, err := photo.Portrait(r.Context(), bytes.NewReader(file))
	return portrait, photo.Refusal(err)
}
