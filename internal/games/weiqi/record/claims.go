package record

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	sgf "github.com/herna-hall/herna/rules/record"
	"github.com/herna-hall/herna/rules/weiqi"
)

// Claims tells whether a file that begins so is of Go. GM[1] alone does not say so:
// many programs write it over games of five-in-a-row.
func Claims(head []byte) bool {
	_, is := weigh(head)
	return is
}

// MayBe tells whether nothing in the file's beginning speaks against Go.
func MayBe(head []byte) bool {
	may, _ := weigh(head)
	return may
}

func weigh(head []byte) (may, is bool) {
	if bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \r\n\t"), []byte(`[Game "go"]`)) {
		return true, true
	}
	trees, err := sgf.ReadSGF(bytes.NewReader(head), "")
	if err != nil {
		return false, false
	}
	for root := range trees {
		return weighTree(root)
	}
	return false, false
}

func weighTree(root *sgf.SGFNode) (may, is bool) {
	said, last, stones := map[string]string{}, weiqi.Pass, map[weiqi.Point]string{}
	for _, p := range mainLine(root) {
		said[p.Name] = strings.TrimSpace(p.Value)
		if at, err := parseLetters(said[p.Name], usualSize); err == nil && (p.Name == "B" || p.Name == "W") {
			last, stones[at] = at, p.Name
		}
	}
	rules, _ := rulesOf(said["RU"])
	size, _, _ := strings.Cut(said["SZ"], ":")
	if said["GM"] != "1" && said["GM"] != "" || !slices.Contains([]string{"", "9", "13", "19"}, size) || said["RU"] != "" && rules == "" {
		return false, false
	}
	komi, _ := komiOf(said["KM"])
	handicap, _ := strconv.Atoi(said["HA"])
	lead, _ := strconv.ParseFloat(strings.TrimLeft(said["RE"], "BW+"), 64)
	counted := math.Mod(lead, 1) != 0 || said["TB"]+said["TW"] != ""
	// An editor for Go writes its rules and komi over whatever is played on its board.
	is = handicap > 1 || counted || rules != "" && said["AP"] == application || (rules != "" || komi != 0) && !makesFive(stones, last)
	return is || said["GM"] == "1", is
}

func makesFive(stones map[weiqi.Point]string, last weiqi.Point) bool {
	run := func(x, y int) (n int) {
		for p := last; stones[p] == stones[last]; p = (weiqi.Point{X: p.X + x, Y: p.Y + y}) {
			n++
		}
		return n
	}
	return last != weiqi.Pass && slices.ContainsFunc([][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}, func(d [2]int) bool {
		return run(d[0], d[1])+run(-d[0], -d[1]) > 5
	})
}
