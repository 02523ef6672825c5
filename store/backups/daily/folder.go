package daily

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	prefix = "daily-"
	stamp  = "2006-01-02T150405Z"
)

// Backup is one of the hall's own.
type Backup struct {
	Path string
	Made time.Time
	Size int64
}

// folder sees only the files that this hall named. An operator's, another hall's, and those made before upgrades are not its business.
type folder struct{ dir, hall string }

func (f folder) suffix() string  { return "-" + f.hall + ".backup" }
func (f folder) pattern() string { return prefix + "*" + f.suffix() }

func (f folder) path(made time.Time) string {
	return filepath.Join(f.dir, prefix+made.UTC().Format(stamp)+f.suffix())
}

// describe returns fs.ErrNotExist for a file that is not the hall's.
func (f folder) describe(name string) (Backup, error) {
	path := filepath.Join(f.dir, name)
	made, err := time.Parse(stamp, strings.TrimSuffix(strings.TrimPrefix(name, prefix), f.suffix()))
	if err != nil || f.path(made) != path {
		return Backup{}, fs.ErrNotExist
	}
	info, err := os.Lstat(path)
	if err != nil {
		return Backup{}, err
	}
	if !info.Mode().IsRegular() {
		return Backup{}, fs.ErrNotExist
	}
	// A copy makes a file look newer, and a clock that ran ahead its name; neither is ever too old.
	if written := info.ModTime().UTC(); written.Before(made) {
		made = written
	}
	return Backup{Path: path, Made: made, Size: info.Size()}, nil
}

// list gives the newest first.
func (f folder) list() (all []Backup, err error) {
	entries, err := os.ReadDir(f.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if backup, err := f.describe(entry.Name()); err == nil {
			all = append(all, backup)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	slices.SortFunc(all, func(a, b Backup) int { return b.Made.Compare(a.Made) })
	return all, nil
}
