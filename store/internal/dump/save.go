package dump

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/dbconn"
)

// Save writes a backup to a file, which appears only once it has been read back.
func Save(ctx context.Context, place dbconn.Place, path string, progress Progress) error {
	return SaveInSteps(ctx, place, path, progress, func(*os.File) error { return ctx.Err() })
}

// SaveInSteps is Save that calls between after each row that it writes or reads back. That may rest, or end the backup with an error.
func SaveInSteps(ctx context.Context, place dbconn.Place, path string, progress Progress, between func(part *os.File) error) error {
	part, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.part")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(part.Name())
	defer part.Close()
	var stopped error
	step := func() error {
		stopped = between(part)
		return stopped
	}
	rows, err := write(ctx, place, part, progress, step)
	if stopped != nil {
		return stopped
	} else if err != nil {
		return err
	}
	if err := part.Sync(); err != nil {
		return err
	}
	if written, err := archive.CheckInSteps(FromStart(part), step); stopped != nil {
		return stopped
	} else if err != nil || written.Rows != rows {
		return fmt.Errorf("%s does not read back as it was written; check its disk", path)
	}
	if err := part.Close(); err != nil {
		return err
	}
	if err := os.Rename(part.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close() // makes the name last, on the systems that need and allow it
	}
	return nil
}

// RemoveParts deletes what killed processes left of the backups whose names match a pattern. No such backup may be under way.
func RemoveParts(folder, pattern string) {
	parts, _ := fs.Glob(os.DirFS(folder), pattern+".*.part")
	for _, part := range parts {
		_ = os.Remove(filepath.Join(folder, part))
	}
}

// FromStart reads a file wherever its offset stands.
func FromStart(file *os.File) io.Reader { return io.NewSectionReader(file, 0, math.MaxInt64) }
