// Package photo turns an uploaded picture into a small square JPEG. Nothing of
// the original but its pixels survives, so no place or script comes with it.
package photo

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"io"
	"time"

	"golang.org/x/image/draw"

	"github.com/herna-hall/herna/internal/platform/fair"
)

// The limit of an upload, and the side of the result in pixels.
const (
	MostBytes = 8 << 20
	Side      = 320
)

// longestDecoding catches whatever is slow in a way that its headers do not show.
const longestDecoding = 15 * time.Second

// Why a picture is refused.
var (
	ErrUnreadable = errors.New("not a JPEG, PNG, GIF or WebP picture")
	ErrTooLarge   = errors.New("the picture is too large")
	ErrTooCostly  = errors.New("the picture is stored in a way that takes too much to decode")
)

// decoding lets only one whole picture be in memory.
var decoding = fair.NewQueue(fair.Limits{Places: 1, Waiting: 64})

// Portrait returns the middle square of a picture, upright. It waits for its
// asker's turn, and stops when ctx ends. File must not be slow to read.
func Portrait(ctx context.Context, file io.Reader) ([]byte, error) {
	var encoded bytes.Buffer
	err := withPicture(ctx, file, func(whole image.Image, data []byte) error {
		if size := whole.Bounds().Size(); min(size.X, size.Y) > 4*Side { // the good scaler is slow on a camera's picture
			whole = square(whole, 4*Side, draw.ApproxBiLinear)
		}
		return jpeg.Encode(&encoded, upright(square(whole, Side, draw.CatmullRom), orientation(data)), &jpeg.Options{Quality: 85})
	})
	return encoded.Bytes(), err
}

func withPicture(ctx context.Context, file io.Reader, use func(whole image.Image, data []byte) error) error {
	leave, err := decoding.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	data, err := io.ReadAll(io.LimitReader(file, MostBytes+1))
	if err != nil {
		return ErrUnreadable
	}
	limited, cancel := context.WithTimeoutCause(ctx, longestDecoding, ErrTooCostly)
	defer cancel()
	whole, err := decode(limited, data)
	switch {
	case limited.Err() != nil:
		return context.Cause(limited)
	case errors.Is(err, ErrTooLarge) || errors.Is(err, ErrTooCostly):
		return err
	case err != nil || whole.Bounds().Empty():
		return ErrUnreadable
	}
	return use(whole, data)
}

func square(picture image.Image, side int, scaler draw.Scaler) *image.RGBA {
	bounds := picture.Bounds()
	shorter := min(bounds.Dx(), bounds.Dy())
	corner := bounds.Min.Add(image.Pt(bounds.Dx()-shorter, bounds.Dy()-shorter).Div(2))
	scaled := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(scaled, scaled.Bounds(), image.White, image.Point{}, draw.Src) // JPEG has no transparency
	scaler.Scale(scaled, scaled.Bounds(), picture, image.Rectangle{corner, corner.Add(image.Pt(shorter, shorter))}, draw.Over, nil)
	return scaled
}
