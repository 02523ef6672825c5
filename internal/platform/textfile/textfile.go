// Package textfile reads the small text files that an operator writes.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 4 << 20

// Read returns a file's text in UTF-8 with \n line ends. It reads UTF-8, and UTF-16 with a
// byte-order mark; anything else is refused, since a damaged name or password would go unnoticed.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxBytes+1))
	if err != nil {
		return "", err
	}
	if len(text) > maxBytes {
		return "", fmt.Errorf("%s is larger than %d MiB", path, maxBytes>>20)
	}
	plain := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))
	for i, line := range strings.Split(plain, "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return "", fmt.Errorf("%s, line %d: this is not UTF-8; save the file as UTF-8", path, i+1)
		}
	}
	return plain, nil
}
