package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/herna-hall/herna/rules/reversi"
)

const wthorHeader, wthorGame = 16, 68

// isWTHOR looks for the date with which the header begins, and an 8×8 board.
func isWTHOR(data []byte) bool {
	return len(data) >= wthorHeader && (data[0] == 19 || data[0] == 20) && data[1] < 100 && data[2] <= 12 && data[3] <= 31 &&
		data[7]|data[8]|data[9] == 0 && (data[12] == 0 || data[12] == reversi.Size)
}

// readWTHOR gives players and tournaments by number, since their names are in other files.
func readWTHOR(data []byte) iter.Seq[*draft] {
	number := func(at []byte) string { return strconv.Itoa(int(binary.LittleEndian.Uint16(at))) }
	return func(yield func(*draft) bool) {
		left := int(binary.LittleEndian.Uint32(data[4:]))
		for entry := range slices.Chunk(data[wthorHeader:], wthorGame) {
			if len(entry) < wthorGame {
				break
			}
			d := newDraft()
			d.Date, d.Event, d.Black, d.White = number(data[10:]), "#"+number(entry), "#"+number(entry[2:]), "#"+number(entry[4:])
			d.decide(2*float64(entry[6]) - reversi.Size*reversi.Size)
			for _, move := range bytes.TrimRight(entry[8:], "\x00") {
				d.play(0, reversi.None, fmt.Sprintf("%c%d", 'a'-1+move%10, move/10))
			}
			if left--; !yield(d) {
				return
			}
		}
		if left > 0 || (len(data)-wthorHeader)%wthorGame != 0 {
			d := newDraft()
			d.refuse(0, "syntax", "", "the file is cut short")
			yield(d)
		}
	}
}
