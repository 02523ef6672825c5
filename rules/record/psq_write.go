package record

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

func writePSQ(w *bufio.Writer, g *Game) {
	size := g.size()
	put(w, fmt.Sprintf("Piskvorky %dx%[1]d, 0:0, 0\r\n", size))
	for _, node := range g.bareMoves() {
		at := node.Action.At
		put(w, fmt.Sprintf("%d,%d,%d\r\n", at.X+1, size-at.Y, node.Spent.Milliseconds()))
	}
	group, known := psqGroups[g.Start.Variant]
	if !known && g.Black+g.White == "" {
		put(w, "-1\r\n")
		return
	}
	digit := map[string]int{"black": 1, "white": 2}[g.Result]
	put(w, psqName(g.Black, "1"), "\r\n", psqName(g.White, "2"), "\r\n-1\r\n", strconv.Itoa(digit), ",", cmp.Or(group, "Unknown"), "\r\n")
}

const (
	// psqPerson begins a person's name. Piskvork takes any other for the path of an engine to run.
	psqPerson = "homo-"
	// Piskvork would take the rest of a line of over 255 bytes for the next name.
	longestPSQName = 240
)

// psqName calls a player without a name by the seat, as Piskvork does, and puts "?" before a name that looks like that.
func psqName(name, seat string) string {
	name = strings.TrimSpace(oneLine(name))
	if name == "1" || name == "2" || strings.HasPrefix(name, "?") {
		name = "?" + name
	}
	return psqPerson + cmp.Or(strings.ToValidUTF8(name[:min(len(name), longestPSQName)], ""), seat)
}

func fromPSQName(line string) string {
	if len(line) >= len(psqPerson) && strings.EqualFold(line[:len(psqPerson)], psqPerson) {
		if line = line[len(psqPerson):]; line == "1" || line == "2" {
			return ""
		}
	}
	return strings.TrimPrefix(line, "?")
}
