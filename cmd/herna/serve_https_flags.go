package main

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/herna-hall/herna/internal/platform/certificate"
)

// httpsFlags make the hall its own HTTPS server.
type httpsFlags struct {
	Domain        string `env:"HERNA_DOMAIN" group:"HTTPS" placeholder:"NAME" help:"Serve HTTPS for this name on port 443, with certificates from Let's Encrypt, whose terms this accepts."`
	HTTPListen    string `name:"http-listen" env:"HERNA_HTTP_LISTEN" group:"HTTPS" placeholder:"HOST:PORT" help:"Address that redirects to HTTPS; port 80 beside --listen if empty."`
	ACMEDirectory string `name:"acme-directory" env:"HERNA_ACME_DIRECTORY" group:"HTTPS" placeholder:"URL" help:"Directory of another ACME authority."`
	ACMECA        string `name:"acme-ca" env:"HERNA_ACME_CA" group:"HTTPS" placeholder:"FILE" help:"PEM certificates to trust for that directory."`
}

// settleHTTPS checks --domain, and fills in the flags that follow from it.
func (f *serverFlags) settleHTTPS(parsed *kong.Context) (err error) {
	if f.Domain == "" {
		if f.httpsFlags != (httpsFlags{}) {
			return errors.New("--http-listen, --acme-directory and --acme-ca need --domain; give the hall's name")
		}
		return nil
	}
	if f.Domain, err = certificate.ParseDomain(f.Domain); err != nil {
		return fmt.Errorf("--domain: %w", err)
	}
	if f.ACMEDirectory == "" && !certificate.IsPublic(f.Domain) {
		return fmt.Errorf("--domain: no public authority certifies %s; give a name that you have registered, or your own authority with --acme-directory", f.Domain)
	}
	f.ACMEDirectory = cmp.Or(f.ACMEDirectory, certificate.LetsEncrypt)
	if directory, err := url.Parse(f.ACMEDirectory); err != nil || directory.Scheme != "https" || directory.Host == "" {
		return fmt.Errorf("--acme-directory: %q is not an HTTPS address; write it like %s", f.ACMEDirectory, certificate.LetsEncrypt)
	}
	if os.Getenv("HERNA_LISTEN") == "" && !slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == "listen" }) {
		f.Listen = ":443"
	}
	host, port, err := net.SplitHostPort(f.Listen)
	if err != nil {
		return fmt.Errorf("--listen: %w; write it like :443, or leave it out", err)
	}
	f.HTTPListen = cmp.Or(f.HTTPListen, net.JoinHostPort(host, "80"))
	f.PublicURL = strings.TrimSuffix(cmp.Or(f.PublicURL, "https://"+strings.TrimSuffix(f.Domain+":"+port, ":443")), "/")
	if site, err := url.Parse(f.PublicURL); err == nil && site.Scheme == "https" {
		if name, _ := certificate.ParseDomain(site.Hostname()); name == f.Domain {
			return nil
		}
	}
	return fmt.Errorf("--public-url: %s is not an HTTPS address of --domain %s; leave it out", f.PublicURL, f.Domain)
}

// acmeRoots is nil for the system's.
func (f *httpsFlags) acmeRoots() (*x509.CertPool, error) {
	roots, err := certificate.ReadRoots(f.ACMECA)
	if err != nil {
		return nil, fmt.Errorf("--acme-ca: %w", err)
	}
	return roots, nil
}
