package gameimport

import (
	"bufio"
	"errors"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/herna-hall/herna/internal/games"
)

// ErrRenjuNet refuses a .rif file.
var ErrRenjuNet = errors.New("this is RenjuNet's database (.rif), whose licence allows only offline, non-commercial use, " +
	"and a hall's explorer would put it online; nothing of it was imported")

var renjuNet = regexp.MustCompile(`^\x{feff}?\s*(?:<[?!][^<]*)*<database[\s>]`)

// File is one to be read.
type File struct {
	io.Reader
	Name string
	Size int64 // 0 if it is not known
}

// decodeByMark turns a file that has a byte-order mark into UTF-8, which can be cut into pieces.
func (f *File) decodeByMark() (marked bool) {
	buffered := bufio.NewReader(f.Reader)
	head, _ := buffered.Peek(3) // a failure comes again to whoever reads on
	f.Reader = buffered
	switch {
	case string(head) == "\ufeff":
	case len(head) == 3 && slices.Contains([]string{"\xff\xfe", "\xfe\xff"}, string(head[:2])):
		f.Reader, f.Size = transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), 0
	default:
		return false
	}
	return true
}

func (o Options) readerFor(name string, head, sample []byte, note func(string)) (reader, error) {
	if strings.EqualFold(filepath.Ext(name), ".rif") || renjuNet.Match(head) {
		return nil, ErrRenjuNet
	}
	module := games.WithFiles(o.Game)
	if o.Game == "" {
		module = games.Claimant(head)
	}
	if module != nil {
		return o.byModule(module, note)
	}
	return o.ofFive(sample, note)
}
