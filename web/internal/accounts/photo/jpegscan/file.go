// Package jpegscan does for a JPEG what image/jpeg cannot: it tells what decoding
// would cost, and decodes at an eighth of the size in a sixty-fourth of the memory.
// Section numbers are those of ITU-T T.81.
package jpegscan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/color"
	"image/jpeg"
	"iter"
)

// ErrDamaged says that a file is not a whole JPEG.
var ErrDamaged = errors.New("a damaged JPEG")

// The markers of table B.1.
const (
	frameBaseline    = 0xc0
	frameExtended    = 0xc1
	frameProgressive = 0xc2
	huffmanTables    = 0xc4
	firstRestart     = 0xd0
	lastRestart      = 0xd7
	endOfImage       = 0xd9
	startOfScan      = 0xda
	quantTables      = 0xdb
	restartInterval  = 0xdd
	adobeHeader      = 0xee
)

// File is a JPEG whose outline is known.
type File struct {
	// Scans counts the passes over the picture. Each may take a few bytes, and as long as a whole picture.
	Scans int

	data          []byte
	width, height int
	model         color.Model
	progressive   bool
	components    []component
	h, v          int // the greatest of theirs
}

// component is one channel. It has h by v blocks of 8×8 samples in each unit of the picture.
type component struct {
	id, quantTable byte
	h, v           int
}

// segment is a marker's own data and, after a scan's header, the coded data.
type segment struct {
	marker      byte
	body, coded []byte
}

// Open reads the outline of a JPEG of a kind that image/jpeg supports.
func Open(data []byte) (*File, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return nil, ErrDamaged
	}
	f := &File{data: data, width: config.Width, height: config.Height, model: config.ColorModel}
	for s := range f.segments() {
		switch s.marker {
		case frameBaseline, frameExtended, frameProgressive:
			if f.components != nil {
				return nil, ErrDamaged
			}
			f.readFrame(s)
		case startOfScan:
			f.Scans++
		case endOfImage:
			if f.Scans > 0 && f.components != nil {
				return f, nil
			}
		}
	}
	return nil, ErrDamaged
}

// readFrame reads the header of B.2.2, which DecodeConfig has checked.
func (f *File) readFrame(s segment) {
	f.progressive = s.marker == frameProgressive
	for spec := s.body[6:]; len(spec) >= 3; spec = spec[3:] {
		f.components = append(f.components, component{id: spec[0], quantTable: spec[2], h: int(spec[1] >> 4), v: int(spec[1] & 15)})
	}
	if len(f.components) == 1 { // A.2.2: a lone component's factors mean nothing
		f.components[0].h, f.components[0].v = 1, 1
	}
	for _, c := range f.components {
		f.h, f.v = max(f.h, c.h), max(f.v, c.v)
	}
}

// Memory is about how many bytes image/jpeg would take for the whole picture.
func (f *File) Memory() (size int64) {
	across, down := f.units()
	for _, c := range f.components {
		size += int64(across*c.h) * int64(down*c.v) * 64
	}
	if f.progressive {
		size *= 5 // four bytes for each coefficient, until the last scan
	}
	if f.model != color.YCbCrModel && f.model != color.GrayModel {
		size += 4 * int64(f.width) * int64(f.height) // a converted copy
	}
	return size
}

// units measures the picture in its smallest repeating parts.
func (f *File) units() (across, down int) {
	return divideUp(f.width, 8*f.h), divideUp(f.height, 8*f.v)
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// segments ends at the end of the image, since phones put films and depth maps after it.
func (f *File) segments() iter.Seq[segment] {
	return func(yield func(segment) bool) {
		for _, rest := cutAtMarker(f.data[2:]); len(rest) >= 2; {
			s := segment{marker: rest[1]}
			if s.marker == endOfImage {
				yield(s)
				return
			}
			if len(rest) < 4 {
				return
			}
			end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
			if end < 4 || end > len(rest) {
				return
			}
			s.body = rest[4:end]
			if s.coded, rest = cutAtMarker(rest[end:]); !yield(s) {
				return
			}
		}
	}
}

// cutAtMarker passes over stuffed bytes, padding and restart markers, which belong to coded data.
func cutAtMarker(data []byte) (before, from []byte) {
	for i := range len(data) - 1 {
		if next := data[i+1]; data[i] == 0xff && next != 0 && next != 0xff && !isRestart(next) {
			return data[:i], data[i:]
		}
	}
	return data, nil
}

func isRestart(marker byte) bool { return firstRestart <= marker && marker <= lastRestart }
