package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

const longestLine = 64 << 20 // far above the largest row

// Why a file is refused.
var (
	ErrForeign = errors.New("the file is not a backup made by herna")
	ErrNewer   = errors.New("the backup was made by a newer herna; restore it with that one")
	ErrDamaged = errors.New("the backup is cut off or damaged; copy it again, or use another")
)

// Summary describes a whole backup.
type Summary struct {
	Header
	Rows int64
}

// Check reads a backup to its end, to see that it is whole.
func Check(r io.Reader) (Summary, error) {
	return CheckInSteps(r, func() error { return nil })
}

// CheckInSteps is Check that calls between after each row, and ends with its error.
func CheckInSteps(r io.Reader, between func() error) (Summary, error) {
	return walk(r, func(Table) error { return nil }, func([]byte) error { return between() })
}

// Read calls table at the start of each table, and row with each of its rows, as Writer.Row got them.
func Read(r io.Reader, table func(Table) error, row func([]any) error) error {
	var width int
	_, err := walk(r, func(t Table) error {
		width = len(t.Columns)
		return table(t)
	}, func(line []byte) error {
		if values, ok := decodeUsualRow(line, width); ok {
			return row(values)
		}
		values, err := decodeRow(line)
		if err != nil || len(values) != width || width == 0 {
			return ErrDamaged
		}
		return row(values)
	})
	return err
}

func walk(r io.Reader, table func(Table) error, row func([]byte) error) (summary Summary, err error) {
	lines, err := open(r, &summary.Header)
	if err != nil {
		return summary, err
	}
	for lines.Scan() {
		if bytes.HasPrefix(lines.Bytes(), []byte("[")) {
			summary.Rows++
			if err := row(lines.Bytes()); err != nil {
				return summary, err
			}
			continue
		}
		var line struct {
			Table
			trailer
		}
		if json.Unmarshal(lines.Bytes(), &line) != nil {
			break
		}
		if line.Rows != nil {
			// Reading on to the end is what checks gzip's sum.
			if *line.Rows != summary.Rows || lines.Scan() || lines.Err() != nil {
				break
			}
			return summary, nil
		}
		if err := table(line.Table); err != nil {
			return summary, err
		}
	}
	if lines.Err() != nil {
		return summary, fmt.Errorf("%w (%w)", ErrDamaged, lines.Err())
	}
	return summary, ErrDamaged
}

// open also takes a backup that a browser or an archiver has unzipped.
func open(r io.Reader, header *Header) (*bufio.Scanner, error) {
	buffered := bufio.NewReaderSize(r, 1<<16)
	magic, err := buffered.Peek(3)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	zipped := bytes.HasPrefix(magic, []byte("\x1f\x8b"))
	if r = buffered; zipped {
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, ErrDamaged
		}
	}
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 1<<16), longestLine)
	lines.Scan()
	err = json.Unmarshal(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")), header)
	switch {
	case err != nil && zipped && lines.Err() != nil:
		return nil, ErrDamaged
	case err != nil || header.Format != formatName:
		return nil, ErrForeign
	case header.Version > formatVersion:
		return nil, ErrNewer
	}
	return lines, nil
}
