package certificate

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
)

// shelf is one authority's folder, so that a trial authority's certificate is never served for a real one's.
type shelf struct {
	dir     string
	created func(string) error
}

// diskError is the shelf's failure, which is not the authority's.
type diskError struct{ cause error }

func (e diskError) Error() string {
	return fmt.Sprintf("%v; the hall's user needs that folder, and room on its disk", e.cause)
}

func onDisk(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return diskError{err}
		}
	}
	return nil
}

func openShelf(config Config) (shelf, error) {
	authority, err := url.Parse(config.Directory)
	if err != nil {
		return shelf{}, err
	}
	s := shelf{filepath.Join(config.Dir, url.QueryEscape(authority.Host+authority.Path)), config.Created}
	if s.created == nil {
		s.created = func(string) error { return nil }
	}
	return s, nil
}

// read gives nil for a file that does not exist.
func (s shelf) read(name string) ([]byte, error) {
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, onDisk(err)
}

// write replaces a file whole or not at all.
func (s shelf) write(name string, content []byte) error {
	if err := onDisk(os.MkdirAll(s.dir, 0o700), s.created(filepath.Dir(s.dir)), s.created(s.dir)); err != nil {
		return err
	}
	file, err := os.CreateTemp(s.dir, ".partial")
	if err != nil {
		return onDisk(err)
	}
	defer os.Remove(file.Name())
	_, err = file.Write(content)
	if err := onDisk(err, file.Sync(), file.Close(), s.created(file.Name())); err != nil {
		return err
	}
	return onDisk(os.Rename(file.Name(), filepath.Join(s.dir, name)))
}

// accountKey replaces a key that is missing or damaged: an account holds nothing of worth.
func (s shelf) accountKey() (crypto.Signer, error) {
	const name = "account.key"
	stored, err := s.read(name)
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(stored); block != nil {
		if key, err := x509.ParseECPrivateKey(block.Bytes); err == nil {
			return key, nil
		}
	}
	key, encoded, err := newKey()
	if err != nil {
		return nil, err
	}
	return key, s.write(name, encoded)
}

func newKey() (key *ecdsa.PrivateKey, encoded []byte, err error) {
	if key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
		return nil, nil, err
	}
	der, err := x509.MarshalECPrivateKey(key)
	return key, pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}), err
}
