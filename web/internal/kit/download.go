package kit

import (
	"context"
	"mime"
)

// downloadPiece is how much of a file is made in one turn.
const downloadPiece = 32 << 10

// Download has the browser save what the handler goes on to write to W.
func (r *Request) Download(filename, contentType string) {
	r.W.Header().Set("Content-Type", contentType)
	r.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	r.W = &download{turn: r.W.(*turn), ctx: r.Context()} //nolint:forcetypeassert // what a handler is given
}

// download may take as long as it needs, while its reader keeps reading. It takes
// a new turn for each piece, and holds none while the reader is waited for.
type download struct {
	*turn
	ctx   context.Context
	piece []byte
	begun bool
}

func (d *download) Write(data []byte) (int, error) {
	if d.piece = append(d.piece, data...); len(d.piece) < downloadPiece {
		return len(data), nil
	}
	if err := d.flush(); err != nil {
		return 0, err
	}
	return len(data), d.take(d.ctx)
}

func (d *download) flush() error {
	d.begun = true
	allowWriteTime(d.turn)
	_, err := d.turn.Write(d.piece)
	d.piece = d.piece[:0]
	return err
}

// abandonDownload lets an error page take the place of a file of which nothing has been sent.
func (r *Request) abandonDownload() {
	if file, ok := r.W.(*download); ok && !file.begun {
		r.W = file.turn
	}
}
