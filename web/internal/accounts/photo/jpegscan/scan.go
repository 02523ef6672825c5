package jpegscan

import (
	"context"
	"slices"
)

// scan reads the means from one pass over the picture.
type scan struct {
	bits
	parts       []scanPart
	progressive bool
	refining    bool // it adds one bit to each mean
	shift       byte // so many low bits are left to later scans
}

type scanPart struct {
	*plane
	meanCodes, detailCodes huffman
	previous               int32
}

// readScan reads the header of B.2.3, and then the data unless it is detail alone.
func (d *decoder) readScan(ctx context.Context, s segment) error {
	if len(s.body) < 6 || len(s.body) != 4+2*int(s.body[0]) || int(s.body[0]) > len(d.planes) {
		return ErrDamaged
	}
	specs, tail := s.body[1:len(s.body)-3], s.body[len(s.body)-3:]
	pass := scan{bits: bits{data: s.coded}, progressive: d.progressive}
	if d.progressive {
		if firstCoefficient := tail[0]; firstCoefficient != 0 {
			return nil
		}
		pass.refining, pass.shift = tail[2]>>4 != 0, tail[2]&15
	}
	for spec := range slices.Chunk(specs, 2) {
		i := slices.IndexFunc(d.planes, func(p plane) bool { return p.id == spec[0] })
		if i < 0 {
			return ErrDamaged
		}
		d.planes[i].step = d.steps[d.planes[i].quantTable]
		pass.parts = append(pass.parts, scanPart{plane: &d.planes[i], meanCodes: d.codes[spec[1]>>4], detailCodes: d.codes[0x10|spec[1]&15]})
	}
	across, down := d.units()
	if only := pass.parts[0]; len(pass.parts) == 1 { // A.2.2: its units are single blocks
		across, down = divideUp(d.width*only.h, 8*d.h), divideUp(d.height*only.v, 8*d.v)
	}
	for unit := range across * down {
		if d.restartEvery > 0 && unit > 0 && unit%d.restartEvery == 0 {
			pass.restart()
			for i := range pass.parts {
				pass.parts[i].previous = 0
			}
		}
		if pass.readUnit(unit%across, unit/across); pass.damaged {
			return ErrDamaged
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (s *scan) readUnit(x, y int) {
	if len(s.parts) == 1 {
		s.readBlock(&s.parts[0], x, y)
		return
	}
	for i := range s.parts {
		part := &s.parts[i]
		for block := range part.h * part.v {
			s.readBlock(part, x*part.h+block%part.h, y*part.v+block/part.h)
		}
	}
}

func (s *scan) readBlock(part *scanPart, x, y int) {
	mean := &part.means[y*part.stride+x]
	if s.refining {
		*mean |= s.bit() << s.shift
		return
	}
	part.previous += s.signed(s.symbol(part.meanCodes))
	*mean = part.previous << s.shift
	if !s.progressive {
		s.skipDetail(part.detailCodes)
	}
}
