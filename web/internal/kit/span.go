package kit

import (
	"net/http"
	"strconv"

	"github.com/herna-hall/herna/store"
)

const (
	defaultLimit = 50
	largestLimit = 200
)

// Span reads the offset and the limit of a list in the API.
func (r *Request) Span() (store.Span, error) {
	offset, err := r.bounded("offset", 0, 0, 1e9)
	if err != nil {
		return store.Span{}, err
	}
	limit, err := r.Limit()
	return store.Span{Offset: offset, Limit: limit}, err
}

// Limit reads the length of a list in the API.
func (r *Request) Limit() (int, error) { return r.bounded("limit", defaultLimit, 1, largestLimit) }

func (r *Request) bounded(name string, otherwise, least, most int) (int, error) {
	text := r.Line(name)
	if text == "" {
		return otherwise, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, Refuse(http.StatusBadRequest, "bad-"+name)
	}
	return n, nil
}
