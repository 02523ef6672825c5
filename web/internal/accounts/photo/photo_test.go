package photo

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"slices"
	"testing"
)

// tagged is a white JPEG with a black top left quarter and an Exif orientation.
func tagged(t *testing.T, orientation byte) []byte {
	t.Helper()
	picture := image.NewGray(image.Rect(0, 0, 64, 48))
	draw.Draw(picture, picture.Bounds(), image.White, image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, 32, 24), image.Black, image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, nil); err != nil {
		t.Fatal(err)
	}
	exif := slices.Concat([]byte("\xff\xe1\x00\x1eExif\x00\x00MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), []byte{orientation, 0, 0})
	return slices.Concat(file.Bytes()[:2], exif, file.Bytes()[2:])
}

func TestAPhonesPictureComesOutUpright(t *testing.T) {
	const near, far = Side / 4, 3 * Side / 4
	for orientation, black := range map[byte]image.Point{1: {near, near}, 3: {far, far}, 6: {far, near}, 8: {near, far}, 99: {near, near}} {
		portrait, err := Portrait(t.Context(), bytes.NewReader(tagged(t, orientation)))
		if err != nil || bytes.Contains(portrait, []byte("Exif")) {
			t.Fatalf("orientation %d: %v, or its Exif survived", orientation, err)
		}
		picture, err := jpeg.Decode(bytes.NewReader(portrait))
		if err != nil {
			t.Fatal(err)
		}
		if shade, _ := color.GrayModel.Convert(picture.At(black.X, black.Y)).(color.Gray); shade.Y > 30 {
			t.Errorf("orientation %d: %v is not black", orientation, black)
		}
	}
}

func TestHarmfulPicturesAreRefused(t *testing.T) {
	whole := tagged(t, 1)
	for want, files := range map[error][][]byte{
		ErrTooLarge:   {[]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")}, // 65535 pixels square, in 13 bytes
		ErrUnreadable: {nil, whole[:len(whole)-20], []byte("GIF89a\x00\x00\x00\x00\x00\x00\x00")},
	} {
		for i, file := range files {
			if _, err := Portrait(t.Context(), bytes.NewReader(file)); !errors.Is(err, want) {
				t.Errorf("file %d: got %v, want %v", i, err, want)
			}
		}
	}
	for end := range 40 {
		if got := orientation(whole[:end]); got != 1 {
			t.Errorf("cut at %d: orientation %d", end, got)
		}
	}
}
