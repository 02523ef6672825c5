package accounts

import (
	"errors"
	"io"

	"github.com/herna-hall/herna/web/internal/accounts/photo"
	"github.com/herna-hall/herna/web/internal/kit"
)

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
	data, err := io.ReadAll(part)
	if err != nil {
		return nil, kit.BodyError(err)
	}
	portrait, err := photo.Portrait(data)
	switch {
	case errors.Is(err, photo.ErrUnreadable):
		return nil, errBadPhoto
	case errors.Is(err, photo.ErrTooLarge):
		return nil, errPhotoTooLarge
	}
	return portrait, err
}
