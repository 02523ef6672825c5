package photo

import (
	"errors"
	"net/http"

	"github.com/herna-hall/herna/web/internal/kit"
)

// Refusal gives the package's errors their HTTP form.
func Refusal(err error) error {
	switch {
	case errors.Is(err, ErrUnreadable):
		return kit.Refuse(http.StatusBadRequest, "bad-photo")
	case errors.Is(err, ErrTooLarge):
		return kit.Refuse(http.StatusRequestEntityTooLarge, "photo-too-large")
	case errors.Is(err, ErrTooCostly):
		return kit.Refuse(http.StatusBadRequest, "photo-too-costly")
	}
	return kit.QueueError(err)
}
