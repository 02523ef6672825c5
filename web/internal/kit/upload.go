package kit

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// drainLimit is how large a form with a file may be and still get its own page back: a browser
// shows no answer until all that it sends has been taken.
const drainLimit = 64 << 20

type upload struct {
	content  []byte
	tooLarge bool
}

// Upload returns the file of a posted form, which is empty if none was chosen, or ErrTooLarge.
func (r *Request) Upload() ([]byte, error) {
	if r.upload.tooLarge {
		return nil, ErrTooLarge
	}
	return r.upload.content, nil
}

func (r *Request) isMultipart() bool {
	return !r.isAPI() && strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data")
}

// receiveParts reads a form's fields and one file. A file over the limit is dropped, and the fields are kept.
func (r *Request) receiveParts(limit int64) error {
	streamed := *r.Request // since a request that has been streamed refuses to give form values
	streamed.Body = http.MaxBytesReader(r.W, r.Body, drainLimit)
	parts, err := streamed.MultipartReader()
	if err != nil {
		return err
	}
	r.PostForm = url.Values{}
	for room := int64(bodyLimit); room > 0; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if part.FileName() != "" {
			if err := r.upload.read(part, limit); err != nil {
				return err
			}
			continue
		}
		value, err := io.ReadAll(io.LimitReader(part, room))
		if err != nil {
			return err
		}
		r.PostForm.Add(part.FormName(), string(value))
		room -= int64(len(part.FormName()) + len("=&") + len(value))
	}
	return &http.MaxBytesError{Limit: bodyLimit}
}

func (u *upload) read(file io.Reader, limit int64) (err error) {
	u.content, err = io.ReadAll(io.LimitReader(file, limit+1))
	if u.tooLarge = int64(len(u.content)) > limit; u.tooLarge {
		u.content = nil
	}
	return err
}
