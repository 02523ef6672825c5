package bot

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

var (
	word   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)
	quoted = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// Command reads a program's path and any arguments after it. The path may have spaces as it is, and any word within quotes.
func Command(text string) ([]string, error) {
	text = strings.TrimSpace(text)
	spans := word.FindAllStringIndex(text, -1)
	if spans == nil {
		return nil, errors.New("--engine is empty: name a program")
	}
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = quoted.ReplaceAllString(text[span[0]:span[1]], "$1$2")
	}
	for last, span := range slices.Backward(spans) {
		if path, err := exec.LookPath(text[:span[1]]); err == nil {
			return append([]string{path}, words[last+1:]...), nil
		}
	}
	path, err := exec.LookPath(words[0])
	if errors.Is(err, fs.ErrPermission) {
		return nil, fmt.Errorf("--engine: %q may not be run; make it executable, or name its interpreter before it", words[0])
	} else if err != nil {
		return nil, fmt.Errorf("--engine: %q names no program that can be run (%w); write ./NAME for one in this folder", text, errors.Unwrap(err))
	}
	return append([]string{path}, words[1:]...), nil
}
