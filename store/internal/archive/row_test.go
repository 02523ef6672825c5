package archive

import (
	"reflect"
	"testing"
)

func FuzzUsualRowsDecodeAsAnyOther(f *testing.F) {
	usual := []string{`[1,"a"]`, `[-0,""]`, `[-999999999999999999,"1 \"h8\"\n\\n 五"]`}
	for _, line := range usual {
		if _, ok := decodeUsualRow([]byte(line), 2); !ok {
			f.Errorf("%s takes the slow way", line)
		}
	}
	for _, line := range append(usual, `[01,2]`, `[1.5,2]`, `[1e3,2]`, `[-,2]`, `[9223372036854775808,2]`, `[null,{"base64":"AA=="}]`,
		`[1,"\u2028\t"]`, "[1,\"\xff\"]", "[1,\"\t\"]", `[1,"a\"]`, `[1,"a`, `[1,2,3]`, `[1]`, `[1,]`, `[1,2`) {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		if got, ok := decodeUsualRow(line, 2); ok {
			if want, err := decodeRow(line); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives %#v, want %#v, %v", line, got, want, err)
			}
		}
	})
}
