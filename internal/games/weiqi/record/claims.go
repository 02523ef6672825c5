package record

import (
	"bytes"
	"errors"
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
	said := map[string]string{}
	for _, p := range mainLine(root) {
		said[p.Name] = strings.TrimSpace(p.Value)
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
	hinted := rules != "" || komi != 0
	is = handicap > 1 || counted || rules != "" && said["AP"] == application || hinted && unfitForFive(root)
	return is || hinted || said["GM"] == "1", is
}

// unfitForFive tells whether a game cannot be read as five-in-a-row, because a stone is
// played where one was captured, or outside the board that such a file has if it names none.
func unfitForFive(root *sgf.SGFNode) bool {
	file, err := sgf.Read(strings.NewReader(root.String()), sgf.Options{Charset: "utf-8"}) // written anew, since a head is cut short
	problem, _ := errors.AsType[*sgf.Problem](err)
	if err == nil && len(file.Problems) > 0 {
		problem = file.Problems[0]
	}
	return problem != nil && (problem.Code == weiqi.CodeOccupied || problem.Code == weiqi.CodeOffBoard)
}
