package dbconn

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// sslOptions are the parameters of --db that MySQL's own clients have for TLS.
type sslOptions struct{ mode, ca, cert, key string }

// driverModes gives the ssl-mode that each value of the driver's tls parameter stands for.
var driverModes = map[string]string{"false": "DISABLED", "preferred": "PREFERRED", "skip-verify": "REQUIRED", "true": "VERIFY_IDENTITY"}

// modeFor has the defaults of MySQL's clients. An authority that is named is always checked.
func (o sslOptions) modeFor(config *mysql.Config) (string, error) {
	mode := cmp.Or(strings.ToUpper(o.mode), driverModes[config.TLSConfig])
	switch {
	case o.mode != "" && config.TLSConfig != "":
		return "", errors.New("--db has both tls and ssl-mode; remove tls")
	case o.ca != "" && (mode == "" || mode == "REQUIRED"):
		return "VERIFY_CA", nil
	case o.ca == "" && mode == "VERIFY_CA":
		return "", errors.New("--db: ssl-mode=VERIFY_CA needs the authority's certificate; add ssl-ca=FILE, or use VERIFY_IDENTITY")
	case o.ca != "" && mode == "PREFERRED", o.ca+o.cert+o.key != "" && mode == "DISABLED":
		return "", fmt.Errorf("--db names a certificate that the mode %s would not use; remove one or the other", mode)
	case mode == "" && config.Net == "unix":
		return "DISABLED", nil
	}
	return cmp.Or(mode, "PREFERRED"), nil
}

func (o sslOptions) apply(config *mysql.Config) error {
	mode, err := o.modeFor(config)
	if err != nil || mode == "DISABLED" {
		return err
	}
	host, _, _ := net.SplitHostPort(config.Addr)                                              // a socket has no name to check
	config.TLS = &tls.Config{ServerName: host, InsecureSkipVerify: mode != "VERIFY_IDENTITY"} //nolint:gosec // the meaning of the other modes
	switch mode {
	case "PREFERRED":
		config.AllowFallbackToPlaintext = true
	case "VERIFY_CA":
		config.TLS.VerifyConnection = signedByRoots(config.TLS)
	case "REQUIRED", "VERIFY_IDENTITY":
	default:
		return fmt.Errorf("--db: ssl-mode cannot be %q; give DISABLED, PREFERRED, REQUIRED, VERIFY_CA or VERIFY_IDENTITY", o.mode)
	}
	if config.AllowFallbackToPlaintext && mode != "PREFERRED" {
		return fmt.Errorf("--db: allowFallbackToPlaintext undoes the mode %s; remove it, or give ssl-mode=PREFERRED", mode)
	}
	return o.loadFiles(config.TLS)
}

func (o sslOptions) loadFiles(into *tls.Config) error {
	if o.ca != "" {
		authorities, err := os.ReadFile(o.ca)
		if err != nil {
			return fmt.Errorf("--db: ssl-ca: %w", err)
		}
		if into.RootCAs = x509.NewCertPool(); !into.RootCAs.AppendCertsFromPEM(authorities) {
			return fmt.Errorf("--db: ssl-ca: %s holds no PEM certificate", o.ca)
		}
	}
	if o.cert != "" || o.key != "" {
		pair, err := tls.LoadX509KeyPair(o.cert, o.key)
		if err != nil {
			return fmt.Errorf("--db: ssl-cert and ssl-key must name a PEM certificate and its key: %w", err)
		}
		into.Certificates = []tls.Certificate{pair}
	}
	return nil
}

// signedByRoots checks the chain and not the name, which the certificate that MySQL makes for itself lacks.
func signedByRoots(config *tls.Config) func(tls.ConnectionState) error {
	return func(state tls.ConnectionState) error {
		options := x509.VerifyOptions{Roots: config.RootCAs, Intermediates: x509.NewCertPool()}
		for _, certificate := range state.PeerCertificates[1:] {
			options.Intermediates.AddCert(certificate)
		}
		if _, err := state.PeerCertificates[0].Verify(options); err != nil {
			return &tls.CertificateVerificationError{UnverifiedCertificates: state.PeerCertificates, Err: err}
		}
		return nil
	}
}
