package photo

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"

	"golang.org/x/image/draw"
)

// Emblems returns the whole of a picture in the middle of transparent squares, as PNG files by their side.
func Emblems(ctx context.Context, file io.Reader, sides ...int) (map[int][]byte, error) {
	emblems := map[int][]byte{}
	return emblems, withPicture(ctx, file, func(whole image.Image, data []byte) error {
		for _, side := range sides {
			size := whole.Bounds().Size()
			size = size.Mul(side).Div(max(size.X, size.Y))
			corner := image.Pt(side, side).Sub(size).Div(2)
			scaled := image.NewRGBA(image.Rect(0, 0, side, side))
			draw.BiLinear.Scale(scaled, image.Rectangle{corner, corner.Add(size)}, whole, whole.Bounds(), draw.Src, nil)
			var encoded bytes.Buffer
			if err := png.Encode(&encoded, upright(scaled, orientation(data))); err != nil {
				return err
			}
			emblems[side] = encoded.Bytes()
		}
		return nil
	})
}
