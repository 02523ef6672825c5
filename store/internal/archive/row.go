package archive

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// decodeRow reads any row.
func decodeRow(line []byte) (values []any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&values); err != nil {
		return nil, err
	}
	for i, value := range values {
		switch value := value.(type) {
		case json.Number:
			if values[i], err = value.Int64(); err != nil {
				values[i], err = value.Float64()
			}
		case map[string]any:
			text, _ := value["base64"].(string)
			values[i], err = base64.StdEncoding.DecodeString(text)
		}
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// decodeUsualRow reads a row of integers and ordinary text, which nearly all are. With encoding/json,
// decoding alone takes longer than the whole backup did. It gives up on anything else.
func decodeUsualRow(line []byte, width int) (values []any, ok bool) {
	values = make([]any, width)
	opening := byte('[')
	for i := range values {
		if len(line) < 2 || line[0] != opening {
			return nil, false
		}
		if opening = ','; line[1] == '"' {
			values[i], line, ok = cutText(line[2:])
		} else {
			values[i], line, ok = cutInteger(line[1:])
		}
		if !ok {
			return nil, false
		}
	}
	return values, ok && string(line) == "]"
}

func cutInteger(line []byte) (n int64, rest []byte, ok bool) {
	const longest = 18 // digits that cannot overflow
	line, negative := bytes.CutPrefix(line, []byte("-"))
	digits := 0
	for ; digits < len(line) && line[digits]-'0' <= 9; digits++ {
		n = 10*n + int64(line[digits]-'0')
	}
	if negative {
		n = -n
	}
	return n, line[digits:], digits == 1 || digits > 1 && digits <= longest && line[0] != '0'
}

// cutText takes what follows an opening quote.
func cutText(line []byte) (text string, rest []byte, ok bool) {
	var unescaped strings.Builder
	plain := 0 // where the bytes begin that are yet to be copied
	for i := 0; i < len(line)-1; i++ {
		switch c := line[i]; {
		case c == '"' && plain == 0:
			return string(line[:i]), line[i+1:], utf8.Valid(line[:i])
		case c == '"':
			unescaped.Write(line[plain:i])
			return unescaped.String(), line[i+1:], utf8.Valid(line[:i])
		case c == '\\':
			if plain == 0 {
				unescaped.Grow(len(line))
			}
			unescaped.Write(line[plain:i])
			switch i++; line[i] {
			case '"', '\\':
				unescaped.WriteByte(line[i])
			case 'n':
				unescaped.WriteByte('\n')
			default:
				return "", nil, false
			}
			plain = i + 1
		case c < ' ':
			return "", nil, false
		}
	}
	return "", nil, false
}
