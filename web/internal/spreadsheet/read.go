package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Encodings are those in which spreadsheets save the hall's languages. The first is the default.
var Encodings = []string{"utf-8", "windows-1250", "windows-1251", "windows-1252", "gb18030"}

// Fault is why a file cannot be read. Its text is the message "sheet." + Cause.
type Fault struct {
	Line  int // 0 for the whole file
	Cause string
}

func (f Fault) Error() string { return f.Cause }

// Row is a row's cells, each one trimmed line of text.
type Row struct {
	Line  int
	Cells []string
}

// Decode returns a file's text, with \n line ends. A byte-order mark overrules the encoding.
func Decode(file []byte, encoding string) (string, error) {
	if bytes.HasPrefix(file, []byte("PK\x03\x04")) || bytes.HasPrefix(file, []byte("\xD0\xCF\x11\xE0")) {
		return "", Fault{Cause: "workbook"}
	}
	set, err := htmlindex.Get(encoding)
	if err != nil {
		return "", Fault{Cause: "no-such-encoding"}
	}
	decoded, _, err := transform.Bytes(textunicode.BOMOverride(set.NewDecoder()), file)
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	if at := strings.IndexAny(text, "\x00"+string(utf8.RuneError)); at >= 0 {
		return "", Fault{1 + strings.Count(text[:at], "\n"), "encoding"}
	}
	return text, err
}

// Table returns the first row that isHeader accepts, and the rows below it that are neither empty nor that row again.
// The cells are split by whichever of the usual separators makes such a header.
func Table(text string, isHeader func(cells []string) bool) (header Row, rows []Row, err error) {
	lines := strings.SplitAfter(text, "\n")
	for i, line := range lines[:min(len(lines), mostTitleLines)] {
		for _, separator := range ",;\t|" {
			cells, err := newReader(line, separator).Read()
			if header = (Row{i + 1, tidy(cells)}); err == nil && isHeader(header.Cells) {
				rows, err = readRows(strings.Join(lines[i+1:], ""), separator, header)
				return header, rows, err
			}
		}
	}
	return Row{}, nil, ErrNoHeader
}

// ErrNoHeader says that none of a file's first lines is the header asked for.
var ErrNoHeader = errors.New("no header")

const mostTitleLines = 50

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

func readRows(text string, separator rune, header Row) (rows []Row, err error) {
	for reader := newReader(text, separator); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		// Reading on leniently could take the rest of the file for one cell.
		if damage, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, Fault{header.Line + damage.StartLine, "quote"}
		}
		line, _ := reader.FieldPos(0)
		if cells = tidy(cells); len(cells) > 0 && !slices.Equal(cells, header.Cells) {
			rows = append(rows, Row{header.Line + line, cells})
		}
	}
}

// tidy also drops the empty cells at a row's end.
func tidy(cells []string) []string {
	for i, cell := range cells {
		cells[i] = Tidy(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// Tidy makes a cell one line, without invisible characters or the marks by which spreadsheets keep it text.
func Tidy(cell string) string {
	cell = strings.Join(strings.Fields(strings.Map(func(c rune) rune {
		if !unicode.IsSpace(c) && unicode.In(c, unicode.Cc, unicode.Cf) && !unicode.Is(unicode.Join_Control, c) {
			return -1
		}
		return c
	}, norm.NFC.String(cell))), " ")
	if inner, formula := strings.CutPrefix(cell, `="`); formula && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	return strings.TrimPrefix(cell, "'")
}
