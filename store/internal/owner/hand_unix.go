//go:build unix

package owner

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// Hand gives a file of root's, if it exists, to the owner of another file. It does nothing unless root calls it.
func Hand(path, like string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	model, modelErr := os.Stat(like)
	file, err := os.Lstat(path)
	if err = errors.Join(modelErr, err); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	from, to := file.Sys().(*syscall.Stat_t), model.Sys().(*syscall.Stat_t)
	// A link may lead to any file of root's.
	linked := !file.IsDir() && (!file.Mode().IsRegular() || from.Nlink > 1)
	if from.Uid != 0 || to.Uid == 0 || linked {
		return nil
	}
	// In a container, or on a disk without owners, even root may be refused, and has nobody to hand it to.
	if err := os.Lchown(path, int(to.Uid), int(to.Gid)); !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}
