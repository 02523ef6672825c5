package certificate

import (
	"crypto/x509"
	"fmt"

	"github.com/herna-hall/herna/internal/platform/textfile"
)

// ReadRoots reads the authorities to trust from a PEM file. With no path it gives nil, which means the system's.
func ReadRoots(path string) (*x509.CertPool, error) {
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM([]byte(text)) {
		return nil, fmt.Errorf("%s holds no certificate; it must be PEM, with a BEGIN CERTIFICATE line", path)
	}
	return roots, nil
}
