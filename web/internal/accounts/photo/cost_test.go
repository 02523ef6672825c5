package photo

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"
)

// progressive is a grey square JPEG in three full channels, with so many scans of no detail after the first.
func progressive(side, emptyScans int) []byte {
	segment := func(marker byte, body ...byte) []byte {
		return append([]byte{0xff, marker, 0, byte(len(body) + 2)}, body...)
	}
	oneCode := func(table, value byte) []byte {
		return segment(0xc4, slices.Concat([]byte{table, 1}, make([]byte, 15), []byte{value})...)
	}
	high, low, blocks := byte(side>>8), byte(side), (side+7)/8*((side+7)/8)
	const skip16384Blocks = 0xe0 // in 15 bits
	emptyScan := append(segment(0xda, 1, 1, 0, 1, 63, 0), make([]byte, 2*(blocks>>14+1))...)
	return slices.Concat(
		[]byte{0xff, 0xd8}, segment(0xdb, append([]byte{0}, bytes.Repeat([]byte{1}, 64)...)...),
		segment(0xc2, 8, high, low, high, low, 3, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0), oneCode(0, 0), oneCode(0x10, skip16384Blocks),
		segment(0xda, 3, 1, 0, 2, 0, 3, 0, 0, 0, 0), make([]byte, 3*blocks/8+1),
		bytes.Repeat(emptyScan, emptyScans), []byte{0xff, 0xd9},
	)
}

func pngHeader(width, height uint32, depth, interlace byte) []byte {
	chunk := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height), depth, 6, 0, 0, interlace)
	return binary.BigEndian.AppendUint32(append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), chunk...), crc32.ChecksumIEEE(chunk))
}

func TestWhatWouldTakeTooMuchIsRefusedByItsHeaders(t *testing.T) {
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"as many scans as are allowed": {progressive(64, mostScans-1), nil},
		"one scan more":                {progressive(64, mostScans), ErrTooCostly},
		"20,000 scans of 5000×5000":    {progressive(5000, 20_000), ErrTooCostly},
		"a deep, interlaced PNG":       {pngHeader(3000, 3000, 16, 1), ErrTooCostly},
		"a PNG of one long row":        {pngHeader(9_000_000, 1, 16, 0), ErrTooLarge},
		"a deep PNG that is cut":       {pngHeader(3000, 3000, 16, 0), ErrUnreadable},
	} {
		if _, err := Portrait(t.Context(), bytes.NewReader(c.file)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAPictureThatWouldFillTheMemoryIsNeverDecodedWhole(t *testing.T) {
	for side, want := range map[int]int{400: 400, 5000: 625} {
		picture, err := decode(t.Context(), progressive(side, 9))
		if err != nil {
			t.Fatal(err)
		}
		if grey, _, _, _ := picture.At(9, 9).RGBA(); picture.Bounds().Dx() != want || grey>>8 != 128 {
			t.Errorf("a side of %d is decoded as %d, in shade %d", side, picture.Bounds().Dx(), grey>>8)
		}
	}
}

func TestDecodingStopsWhenItsAskerHasGone(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 8, 8))
	var asJPEG, asPNG, asGIF bytes.Buffer
	if err := errors.Join(jpeg.Encode(&asJPEG, picture, nil), png.Encode(&asPNG, picture), gif.Encode(&asGIF, picture, nil)); err != nil {
		t.Fatal(err)
	}
	onePixelWebP := []byte("RIFF\x16\x00\x00\x00WEBPVP8L\x0a\x00\x00\x00\x2f\x00\x00\x00\x00\x88\x88\x08\x00\x00")
	gone, leave := context.WithCancel(t.Context())
	leave()
	for i, file := range [][]byte{asJPEG.Bytes(), asPNG.Bytes(), asGIF.Bytes(), onePixelWebP} {
		_, waited := decode(t.Context(), file)
		if _, left := decode(gone, file); waited != nil || left == nil {
			t.Errorf("file %d: %v if waited for, and %v if not", i, waited, left)
		}
	}
}

// BenchmarkPortrait takes the largest ordinary pictures. Its bytes are all that were allocated, not the peak.
func BenchmarkPortrait(b *testing.B) {
	var phone, drawing bytes.Buffer
	err := errors.Join(
		jpeg.Encode(&phone, image.NewYCbCr(image.Rect(0, 0, 5000, 5000), image.YCbCrSubsampleRatio420), nil),
		png.Encode(&drawing, image.NewNRGBA(image.Rect(0, 0, 3000, 3000))))
	if err != nil {
		b.Fatal(err)
	}
	for name, file := range map[string][]byte{"baseline": phone.Bytes(), "progressive": progressive(5000, 9), "png": drawing.Bytes()} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Portrait(b.Context(), bytes.NewReader(file)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
