package accounts

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/herna-hall/herna/web/internal/accounts/photo"
	"github.com/herna-hall/herna/web/internal/kit"
)

var errPhotoTooCostly = kit.Refuse(http.StatusBadRequest, "photo-too-costly")

// readPhoto returns nil if no file was chosen.
func (f *feature) readPhoto(r *kit.Request) ([]byte, error) {
	file, err := r.Upload()
	if err != nil {
		return nil, errPhotoTooLarge
	}
	if len(file) == 0 {
		return nil, nil
	}
	if err := f.heavyWork.Take(r.AccountKey()); err != nil {
		return nil, err
	}
	portrait, err := photo.Portrait(r.Context(), bytes.NewReader(file))
	switch {
	case errors.Is(err, photo.ErrUnreadable):
		return nil, errBadPhoto
	case errors.Is(err, photo.ErrTooLarge):
		return nil, errPhotoTooLarge
	case errors.Is(err, photo.ErrTooCostly):
		return nil, errPhotoTooCostly
	}
	return portrait, kit.QueueError(err)
}
