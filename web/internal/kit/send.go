package kit

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strconv"

	"github.com/klauspost/compress/gzhttp"
)

// onePacket is the size below which compression saves nothing.
const onePacket = 1200

var compressed, _ = gzhttp.NewWrapper( // fails only on a wrong option
	gzhttp.MinSize(onePacket), gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))

// held keeps a body back, so that it is compressed within its turn, and no compressor waits for a slow reader.
type held struct {
	http.ResponseWriter
	body bytes.Buffer
}

func (h *held) WriteHeader(int)                {}
func (h *held) Write(data []byte) (int, error) { return h.body.Write(data) }

func (r *Request) send(status int, contentType string, body []byte) {
	r.sent = answer{Status: status, ContentType: contentType, Body: body}
	r.W.Header().Set("Content-Type", contentType)
	packed := &held{ResponseWriter: r.W}
	compressed(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }))(packed, r.Request)
	write(r.W, status, packed.body.Bytes())
}

func write(w http.ResponseWriter, status int, body []byte) {
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	allowWriteTime(w)
	w.WriteHeader(status)
	_, _ = w.Write(body) // nothing can be done for a reader that has gone
}
