package accounts

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/web/internal/accounts/photo"
	"github.com/herna-hall/herna/web/internal/kit"
)

var errPhotoTooCostly = kit.Refuse(http.StatusBadRequest, "photo-too-costly")

func (f *feature) readPhoto(r *kit.Request) ([]byte, error) {
	if err := f.heavyWork.Take(r.AccountKey()); err != nil {
		return nil, err
	}
	form, err := r.MultipartReader()
	if err != nil {
		return nil, errBadPhoto
	}
	part, err := form.NextPart()
	if err != nil {
		return nil, errBadPhoto
	}
	portrait, err := photo.Portrait(r.Context(), part)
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
