//go:build unix

package disk

import (
	"io/fs"
	"syscall"
)

// Of measures the disk that holds a folder.
func Of(dir string) (Space, error) {
	var stat syscall.Statfs_t
	if err := syscall.Statfs(dir, &stat); err != nil {
		return Space{}, &fs.PathError{Op: "measure the disk of", Path: dir, Err: err}
	}
	block := int64(stat.Bsize) //nolint:unconvert // its type differs between systems
	return Space{Free: int64(stat.Bavail) * block, Size: int64(stat.Blocks) * block}, nil
}
