package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func readBack(t *testing.T, content string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestEveryEditorsFileReadsAlike(t *testing.T) {
	for _, content := range []string{"é\n", "é\r\n", "é\r", "\ufeffé\n", "\xff\xfe\xe9\x00\r\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if text, err := readBack(t, content); text != "é\n" || err != nil {
			t.Errorf("%q reads as %q, %v", content, text, err)
		}
	}
}

func TestALargeFileIsRefusedAndNotCutShort(t *testing.T) {
	if _, err := readBack(t, strings.Repeat("x", maxBytes+1)); err == nil || !strings.Contains(err.Error(), "larger than 4 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAnOldCodePageIsRefusedAndNotGarbled(t *testing.T) {
	for _, content := range []string{"a = 1\r\nname = \"Pi\x9akvorky\"", "\ufeff\n\xe9", "\n\x00a\x00"} {
		if text, err := readBack(t, content); err == nil || !strings.Contains(err.Error(), "line 2: this is not UTF-8") {
			t.Errorf("%q reads as %q, %v", content, text, err)
		}
	}
}
