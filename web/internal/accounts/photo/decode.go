package photo

import (
	"bytes"
	"context"
	"image"
	_ "image/gif" // registers the format
	_ "image/png" // registers the format
	"io"

	_ "golang.org/x/image/webp" // registers the format

	"github.com/herna-hall/herna/web/internal/accounts/photo/jpegscan"
)

const (
	mostJPEGPixels  = 25_000_000 // a phone's camera
	mostOtherPixels = 9_000_000  // these cannot be decoded at a smaller size
	longestSide     = 1<<16 - 1  // a JPEG's; a PNG's decoder needs memory for its rows besides
	mostScans       = 64         // encoders write about ten
	// mostMemory is what decoding a whole picture may take: the largest PNG at eight bytes a pixel.
	mostMemory = 8 * mostOtherPixels
)

// decode returns a picture, perhaps already reduced. It learns the cost from the headers first.
func decode(ctx context.Context, data []byte) (image.Image, error) {
	size, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, ErrUnreadable
	}
	most := mostOtherPixels
	if format == "jpeg" {
		most = mostJPEGPixels
	}
	if len(data) > MostBytes || size.Width > most/size.Height || max(size.Width, size.Height) > longestSide {
		return nil, ErrTooLarge
	}
	switch format {
	case "jpeg":
		file, err := jpegscan.Open(data)
		switch {
		case err != nil:
			return nil, err
		case file.Scans > mostScans:
			return nil, ErrTooCostly
		case file.Memory() > mostMemory:
			return file.Eighth(ctx)
		}
	case "png":
		if size.Width*size.Height*pngPixelBytes(data) > mostMemory {
			return nil, ErrTooCostly
		}
	}
	whole, _, err := image.Decode(interruptible{ctx, bytes.NewReader(data)})
	return whole, err
}

// pngPixelBytes is the most memory that a pixel takes. Interlacing needs the picture twice.
func pngPixelBytes(data []byte) int {
	const depthAt, interlaceAt = 24, 28
	return max(4, int(data[depthAt])/2) << data[interlaceAt]
}

// interruptible stops a decoder when ctx ends. It gives little at a time, as a few bytes can be much work.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(into []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(into[:min(len(into), 64)])
}
