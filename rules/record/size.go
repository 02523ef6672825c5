package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/herna-hall/herna/rules"
)

var sizeText = regexp.MustCompile(`^(?i)\s*(\d+)\s*(?:[:x×х*]\s*(\d+)\s*)?$`)

// parseSize reads "15", "15x15" or SGF's "15:15".
func parseSize(text string) (int, *Problem) {
	match := sizeText.FindStringSubmatch(latinise(text))
	if match == nil {
		return 0, problem(rules.CodeBadSize, text, "%.20q is not a board size such as 15", text)
	}
	columns, _ := strconv.Atoi(match[1])
	rows, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
	return rows, checkSize(columns, rows)
}

func checkSize(columns, rows int) *Problem {
	value := fmt.Sprintf("%d×%d", columns, rows)
	if columns != rows || rows < rules.MinSize || rows > rules.MaxSize {
		return problem(rules.CodeBadSize, value, "the board is %s, but must be a square of %d to %d lines", value, rules.MinSize, rules.MaxSize)
	}
	return nil
}
