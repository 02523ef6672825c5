package jpegscan

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// samples are one drawing of 83×53 pixels, encoded by libjpeg in each way that the names say.
func samples(t testing.TB) map[string][]byte {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.jpg")
	files := map[string][]byte{}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files[filepath.Base(name)] = data
	}
	return files
}

func eighth(ctx context.Context, data []byte) (image.Image, error) {
	file, err := Open(data)
	if err != nil {
		return nil, err
	}
	return file.Eighth(ctx)
}

// meanOf averages a square of a picture, as red, green, blue and brightness.
func meanOf(picture image.Image, x, y, side int) (mean [4]float64) {
	for i := range side * side {
		at := picture.At(x*side+i%side, y*side+i/side)
		r, g, b, _ := at.RGBA()
		grey, _, _, _ := color.GrayModel.Convert(at).RGBA()
		for channel, value := range [...]uint32{r, g, b, grey} {
			mean[channel] += float64(value>>8) / float64(side*side)
		}
	}
	return mean
}

func TestAnEighthIsTheWholePictureReduced(t *testing.T) {
	files := samples(t)
	if len(files) < 8 {
		t.Fatalf("only %d samples", len(files))
	}
	for name, data := range files {
		whole, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(name, err)
		}
		small, err := eighth(t.Context(), data)
		if err != nil || small.Bounds().Size() != image.Pt(11, 7) {
			t.Fatalf("%s: %v", name, err)
		}
		near := func(got, want []float64) bool {
			return slices.EqualFunc(got, want, func(a, b float64) bool { return a-b < 2.5 && b-a < 2.5 })
		}
		for i := range 10 * 6 {
			x, y := i%10, i/10
			if got, want := meanOf(small, x, y, 1), meanOf(whole, x, y, 8); !near(got[3:], want[3:]) {
				t.Errorf("%s: the brightness at %d,%d is %.1f, want %.1f", name, x, y, got[3], want[3])
			}
			// Colour may be stored for 16×16 pixels at a time.
			if got, want := meanOf(small, x/2, y/2, 2), meanOf(whole, x/2, y/2, 16); !near(got[:3], want[:3]) {
				t.Errorf("%s: the colour at %d,%d is %.1f, want %.1f", name, x, y, got, want)
			}
		}
	}
}

func TestOnlyThePicturesOwnScansCount(t *testing.T) {
	data := samples(t)["444-progressive.jpg"]
	thumbnail := slices.Concat([]byte{0xff, 0xe1, byte((len(data) + 2) >> 8), byte(len(data) + 2)}, data)
	file, err := Open(slices.Concat(data[:2], thumbnail, data[2:], data))
	if err != nil || file.Scans != 10 || file.Memory() != 88*56*3*5 {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestACutFileIsRefusedAndAnAbandonedOneDropped(t *testing.T) {
	data := samples(t)["420.jpg"]
	for _, cut := range [][]byte{data[:len(data)-2], slices.Concat(data[:len(data)-100], data[len(data)-2:])} {
		if _, err := eighth(t.Context(), cut); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d bytes: %v", len(cut), err)
		}
	}
	gone, leave := context.WithCancel(t.Context())
	leave()
	if _, err := eighth(gone, data); !errors.Is(err, context.Canceled) {
		t.Errorf("after its asker has gone: %v", err)
	}
}

func FuzzEighth(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(data)
		if err != nil || file.Memory() > 1<<24 {
			return
		}
		if picture, err := file.Eighth(t.Context()); err == nil && picture.Bounds().Empty() {
			t.Error("an empty picture")
		}
	})
}
