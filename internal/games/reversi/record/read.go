package record

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/herna-hall/herna/internal/game"
)

// MaxBytes is the size of the largest file: some 900,000 games of WTHOR, or 50,000 of GGF.
const MaxBytes = 64 << 20

var (
	treeStart = regexp.MustCompile(`\(\s*;\s*[A-Za-z]+\s*\[`)
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func isReversi(name string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	return name == "2" || name == "othello" || name == "reversi"
}

// Read yields each game of a file in any format, with its *game.Fault if it has one.
func Read(file io.Reader, charset string) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		drafts, err := open(file, charset)
		if err != nil {
			yield(Game{}, err)
			return
		}
		number := 0
		for d := range drafts {
			number++
			g, fault := d.finish()
			if strings.ContainsRune(g.Black+g.White+g.Event+g.Site+fmt.Sprint(g.Comments), '\ufffd') {
				g.Unread = append(g.Unread, "letters")
			}
			if err = nil; fault != nil {
				fault.Game, err = number, fault
			}
			if !yield(g, err) {
				return
			}
		}
		if number == 0 {
			yield(Game{}, &game.Fault{Code: "no-games", Reason: "no game was found: a transcript looks like f5d6c3"})
		}
	}
}

func open(file io.Reader, charset string) (iter.Seq[*draft], error) {
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxBytes:
		return nil, &game.Fault{Code: "too-large", Reason: fmt.Sprintf("the file is larger than %d MiB", MaxBytes>>20)}
	case isWTHOR(data):
		return readWTHOR(data), nil
	}
	text, err := decode(data, charset)
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(text, "\x00"):
		return nil, &game.Fault{Code: "unknown-format", Reason: "this is no transcript, GGF, SGF or 8×8 WTHOR; save a text as UTF-8"}
	case treeStart.MatchString(text):
		return readTrees(text), nil
	}
	return readTranscripts(text), nil
}

func decode(data []byte, charset string) (string, error) {
	encoding, err := htmlindex.Get(cmp.Or(charset, "utf-8"))
	if err != nil {
		return "", fmt.Errorf("%q is no known character set", charset)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	return lineEnds.Replace(string(text)), err
}
