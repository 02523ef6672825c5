package jpegscan

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/color"
)

// plane holds a component's first coefficient of each block, which is the block's mean.
type plane struct {
	component
	means  []int32
	stride int
	step   int32 // by which they were quantised
}

// decoder holds the tables in force, which may change between scans.
type decoder struct {
	*File
	planes       []plane
	codes        [256]huffman // by class and number
	steps        [256]int32
	restartEvery int
	inksAsYCbCr  bool
}

// Eighth decodes one pixel for each 8×8, their mean. It stops when ctx ends.
func (f *File) Eighth(ctx context.Context) (image.Image, error) {
	d := &decoder{File: f}
	across, down := f.units()
	for _, c := range f.components {
		d.planes = append(d.planes, plane{component: c, means: make([]int32, across*c.h*down*c.v), stride: across * c.h})
	}
	for s := range f.segments() {
		if err := d.read(ctx, s); err != nil {
			return nil, err
		}
	}
	picture := image.NewRGBA(image.Rect(0, 0, divideUp(f.width, 8), divideUp(f.height, 8)))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			picture.Set(x, y, d.colourAt(x, y))
		}
	}
	return picture, nil
}

func (d *decoder) read(ctx context.Context, s segment) error {
	switch s.marker {
	case startOfScan:
		return d.readScan(ctx, s)
	case huffmanTables:
		return d.readCodes(s.body)
	case quantTables:
		return d.readSteps(s.body)
	case restartInterval:
		if len(s.body) != 2 {
			return ErrDamaged
		}
		d.restartEvery = int(binary.BigEndian.Uint16(s.body))
	case adobeHeader:
		if len(s.body) >= 12 && bytes.HasPrefix(s.body, []byte("Adobe")) {
			d.inksAsYCbCr = s.body[11] != 0
		}
	}
	return nil
}

// readCodes reads the tables of B.2.4.2.
func (d *decoder) readCodes(body []byte) error {
	const header = 17
	for len(body) > 0 {
		end := header
		for _, count := range body[1:min(header, len(body))] {
			end += int(count)
		}
		if end > len(body) {
			return ErrDamaged
		}
		d.codes[body[0]], body = huffman{counts: body[1:header], values: body[header:end]}, body[end:]
	}
	return nil
}

// readSteps keeps the first entry of each table of B.2.4.1.
func (d *decoder) readSteps(body []byte) error {
	for len(body) > 0 {
		width := 1 + int(body[0]>>4)
		if width > 2 || len(body) <= 64*width {
			return ErrDamaged
		}
		step := int32(body[1])
		if width == 2 {
			step = step<<8 | int32(body[2])
		}
		d.steps[body[0]&15], body = step, body[1+64*width:]
	}
	return nil
}

func (d *decoder) colourAt(x, y int) color.Color {
	var s [4]uint8
	for i, p := range d.planes {
		mean := p.means[y*p.v/d.v*p.stride+x*p.h/d.h]
		s[i] = uint8(max(0, min(255, 128+(mean*p.step+4)>>3)))
	}
	switch {
	case d.model == color.GrayModel:
		return color.Gray{Y: s[0]}
	case d.model == color.YCbCrModel:
		return color.YCbCr{Y: s[0], Cb: s[1], Cr: s[2]}
	case d.model == color.RGBAModel:
		return color.RGBA{R: s[0], G: s[1], B: s[2], A: 255}
	case d.inksAsYCbCr:
		c, m, y := color.YCbCrToRGB(s[0], s[1], s[2])
		return color.CMYK{C: c, M: m, Y: y, K: ^s[3]}
	}
	return color.CMYK{C: ^s[0], M: ^s[1], Y: ^s[2], K: ^s[3]} // Adobe stores inks inverted
}
