// Package xmlstream cuts an XMPP stream into its top-level elements, checks
// them, and gives views of them that copy nothing. It reads the restricted XML
// of RFC 6120: no comments, processing instructions, DTDs or custom entities.
package xmlstream

import (
	"bytes"
	"errors"
	"io"
)

// Limits bound one top-level element.
type Limits struct {
	Size  int // bytes
	Depth int // levels, the element itself included; at most MaxDepth
}

// MaxDepth is the deepest nesting that any Limits can allow.
const MaxDepth = 64

// These three cost a Reader one element: it can be read on.
var (
	ErrTooLarge  = errors.New("XML element is over the size limit")
	ErrTooDeep   = errors.New("XML element is nested too deeply")
	ErrMalformed = errors.New("XML is not well-formed")
)

// ErrNotXMPP means that the end of the current element cannot be found, so the stream is lost.
var ErrNotXMPP = errors.New("the peer sent something other than an XMPP stream")

// Skipped reports whether err cost one element rather than the stream.
func Skipped(err error) bool {
	return errors.Is(err, ErrTooLarge) || errors.Is(err, ErrTooDeep) || errors.Is(err, ErrMalformed)
}

const firstBuffer = 8 << 10

// Reader frames elements. It holds little more than Limits.Size bytes, whatever the peer sends.
type Reader struct {
	src        io.Reader
	limits     Limits
	buf        []byte
	start, end int // buf[start:end] is read but not yet returned
}

// NewReader reads elements from src.
func NewReader(src io.Reader, limits Limits) *Reader {
	return &Reader{src: src, limits: limits, buf: make([]byte, firstBuffer)}
}

// Buffered is the number of bytes read from the source but not yet returned.
// It must be 0 before the source is handed to TLS.
func (r *Reader) Buffered() int { return r.end - r.start }

// Open reads a stream's opening tag, at the start or after a restart, and
// returns it as an element without content.
func (r *Reader) Open() (Element, error) {
	raw, err := r.frame(framer{header: true})
	if err != nil {
		return Element{}, err
	}
	end, _ := checkStartTag(raw, 0)
	if end != len(raw) {
		return Element{}, ErrNotXMPP
	}
	header := Element{Raw: raw, body: end, tail: end}
	if !header.Is("stream") {
		return Element{}, ErrNotXMPP
	}
	return header, nil
}

// Next returns the next element, which is valid until the next call. The
// stream's closing tag, or the source's end between elements, gives io.EOF.
func (r *Reader) Next() (Element, error) {
	raw, err := r.frame(framer{})
	if err != nil {
		return Element{}, err
	}
	return ParseWithin(raw, r.limits)
}

func (r *Reader) frame(f framer) ([]byte, error) {
	scanned, tooLarge := 0, false
	for {
		if f.idle() {
			r.start = r.end - len(bytes.TrimLeft(r.buf[r.start:r.end], whitespace))
		}
		n, outcome := f.feed(r.buf[r.start+scanned : r.end])
		scanned += n
		tooLarge = tooLarge || scanned > r.limits.Size
		raw := r.buf[r.start : r.start+scanned]
		if outcome != more || tooLarge {
			r.start, scanned = r.start+scanned, 0
		}
		switch {
		case outcome == broken, tooLarge && (f.header || outcome == declaration):
			return nil, ErrNotXMPP
		case outcome == closed:
			return nil, io.EOF
		case outcome == complete && tooLarge:
			return nil, ErrTooLarge
		case outcome == complete:
			return raw, nil
		case outcome == declaration:
			continue
		}
		if err := r.fill(); err != nil {
			if errors.Is(err, io.EOF) && !f.idle() {
				err = io.ErrUnexpectedEOF
			}
			return nil, err
		}
	}
}

func (r *Reader) fill() error {
	if r.start > 0 {
		r.end = copy(r.buf, r.buf[r.start:r.end])
		r.start = 0
	}
	if r.end == len(r.buf) {
		grown := make([]byte, min(2*len(r.buf), r.limits.Size+firstBuffer))
		copy(grown, r.buf)
		r.buf = grown
	}
	n, err := io.ReadAtLeast(r.src, r.buf[r.end:], 1)
	r.end += n
	return err
}
