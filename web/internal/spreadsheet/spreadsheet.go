// Package spreadsheet reads CSV as spreadsheets save it, and writes CSV that is safe to open in one.
package spreadsheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// ContentType is for the download.
const ContentType = "text/csv; charset=utf-8"

// Writer writes rows.
type Writer struct {
	out   io.Writer
	rows  *csv.Writer
	begun bool
}

// NewWriter returns a writer, which must be flushed.
func NewWriter(w io.Writer) *Writer {
	rows := csv.NewWriter(w)
	rows.UseCRLF = true
	return &Writer{out: w, rows: rows}
}

// Row writes strings, numbers, and nil for an empty cell.
func (w *Writer) Row(values ...any) error {
	if !w.begun {
		w.begun = true
		// Without this mark Excel reads the file in the system's code page.
		if _, err := io.WriteString(w.out, "\uFEFF"); err != nil {
			return err
		}
	}
	cells := make([]string, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case nil:
		case float64:
			cells[i] = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			cells[i] = defuse(fmt.Sprint(value))
		}
	}
	return w.rows.Write(cells)
}

// Flush writes what is buffered.
func (w *Writer) Flush() error {
	w.rows.Flush()
	return w.rows.Error()
}

var (
	negative = regexp.MustCompile(`^-\d+(\.\d+)?$`)
	// A spreadsheet set to Czech splits lines at semicolons, so a cell can begin after one.
	innerFormula = regexp.MustCompile(`([;\t\r\n][\s"]*)([=+\-@＝＋－＠])`)
)

// defuse puts an apostrophe before text that a spreadsheet would run as a formula.
func defuse(cell string) string {
	if strings.ContainsAny(cell, ";\t\r\n") {
		cell = innerFormula.ReplaceAllString(cell, "$1'$2")
	}
	if strings.IndexAny(strings.TrimLeftFunc(cell, unicode.IsSpace), "=+-@＝＋－＠") == 0 && !negative.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
