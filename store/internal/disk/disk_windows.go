package disk

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

// Of measures the disk that holds a folder.
func Of(dir string) (Space, error) {
	var free, size uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, &size, nil)
	}
	if err != nil {
		return Space{}, &fs.PathError{Op: "measure the disk of", Path: dir, Err: err}
	}
	return Space{Free: int64(free), Size: int64(size)}, nil
}
