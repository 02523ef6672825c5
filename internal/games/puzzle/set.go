package puzzle

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/herna-hall/herna/internal/game"
)

// Unpack reads a set that Save has written.
func Unpack(file []byte) (set []game.Puzzle, err error) {
	var text []byte
	reader, err := gzip.NewReader(bytes.NewReader(file))
	if err == nil {
		text, err = io.ReadAll(reader)
	}
	if err == nil {
		err = json.Unmarshal(text, &set)
	}
	if err != nil {
		return nil, fmt.Errorf("a set of puzzles: %w", err)
	}
	return set, nil
}

// Save writes a set as compressed JSON.
func Save(path string, set []game.Puzzle) error {
	var file bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&file, gzip.BestCompression) // the level is valid
	if err := json.NewEncoder(writer).Encode(set); err != nil {
		return err
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644) //nolint:gosec // a file of the repository
}
