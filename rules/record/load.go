package record

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

const expected = "expected moves such as h8 i9, or a .psq, SGF, .lib, .pos, .rif, C5, PlayOK or pente.org file"

// load takes in a file and tells its format.
func load(from io.Reader, options Options) (*reader, error) {
	charset, trouble := characterSet(options.Charset)
	if trouble != nil {
		return nil, trouble
	}
	r := &reader{options: options, charset: charset, limit: min(cmp.Or(options.MaxMoves, maxMoves), maxMoves)}
	var err error
	switch r.content, err = readAll(from, min(max(r.limit*bytesPerMove, fewestBytes), maxBytes)); {
	case err != nil:
		return nil, err
	case isPos(r.content):
		r.file.Format = Pos
	case isLib(r.content):
		r.file.Format = Lib
	default:
		r.content, r.file.Format = unwrap(r.decodeFile(r.content))
	}
	if r.file.Format == "" {
		return nil, problem(CodeUnknownFormat, "", "not a game record: %s", expected)
	}
	return r, nil
}

// readAll asks a file for its size, so that its bytes are held once, or refused unread.
func readAll(from io.Reader, most int) (string, error) {
	tooLarge := problem(CodeTooLarge, "", "the file is larger than %d MiB", most>>20)
	var raw strings.Builder
	if file, ok := from.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			if info.Size() > int64(most) {
				return "", tooLarge
			}
			raw.Grow(int(info.Size()))
		}
	}
	if _, err := io.Copy(&raw, io.LimitReader(from, int64(most)+1)); err != nil {
		return "", fmt.Errorf("reading the record: %w", err)
	}
	if raw.Len() > most {
		return "", tooLarge
	}
	return raw.String(), nil
}
