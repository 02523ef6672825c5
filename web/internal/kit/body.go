package kit

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"time"
)

const (
	bodyLimit = 128 << 10
	// bodyTime is how long a peer may take over a body, so that slow ones cannot pile up.
	bodyTime = 30 * time.Second
	// freeBytes is the size up to which a body, such as a login's, never waits for memory.
	freeBytes = 8 << 10
)

// receiveBody reads the body whole and parses a form, before the request's turn. So a slow sender holds up
// nobody, and the server, which watches a connection only after the body, sees one leave.
func (r *Request) receiveBody(limit int64) (release func(), err error) {
	size, release := r.ContentLength, func() {}
	if size < 0 || size > limit {
		size = limit
	}
	if size > freeBytes {
		if release, err = r.site.queues.forBody(size).Enter(r.Context()); err != nil {
			return nil, QueueError(err)
		}
	}
	r.allowReadTime()
	if r.isMultipart() {
		err = r.receiveParts(limit)
	} else if size != 0 {
		body := bytes.NewBuffer(make([]byte, 0, max(r.ContentLength, 0)+bytes.MinRead))
		_, err = body.ReadFrom(http.MaxBytesReader(r.W, r.Body, limit))
		r.Body = io.NopCloser(body)
	}
	if err == nil && !r.isAPI() { // curl calls any body a form, and parsing would swallow the JSON
		err = r.ParseForm()
	}
	if err != nil {
		release()
		return nil, BodyError(err)
	}
	return release, nil
}

func (r *Request) allowReadTime() {
	if r.ContentLength != 0 {
		// A writer without deadlines, such as a test's recorder, has no slow peers either.
		_ = http.NewResponseController(r.W).SetReadDeadline(time.Now().Add(bodyTime))
	}
}

func allowWriteTime(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(bodyTime)) // as in allowReadTime
}

// BodyError turns a failure to read or parse the body into its refusal.
func BodyError(err error) error {
	if err == nil {
		return nil
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return ErrTooLarge
	}
	return ErrBadRequest
}
