package store

import "github.com/herna-hall/herna/store/internal/owner"

// HandOver gives a file that root has made in the data folder to that folder's owner, the hall's user.
func (c Config) HandOver(path string) error { return owner.Hand(path, c.Dir) }
