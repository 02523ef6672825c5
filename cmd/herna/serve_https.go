package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"path/filepath"
	"syscall"

	"github.com/herna-hall/herna/internal/platform/certificate"
	"github.com/herna-hall/herna/internal/platform/httpserve"
	"github.com/herna-hall/herna/store"
)

const noCertificate = "the hall has no valid certificate"

// listenForHTTPS takes both ports, and loads the certificate if there is one.
func (p *process) listenForHTTPS(ctx context.Context) error {
	roots, err := p.acmeRoots()
	if err != nil {
		return err
	}
	p.certificate, err = certificate.New(certificate.Config{
		Domain: p.Domain, Directory: p.ACMEDirectory, Roots: roots, Log: p.log, Health: &p.health,
		Dir: filepath.Join(p.Data, "certificates"), Created: store.Config{Dir: p.Data}.HandOver,
	})
	if err != nil {
		return err
	}
	secure, err := listenInPublic(ctx, "--listen", p.Listen)
	if err != nil {
		return err
	}
	if p.plain, err = listenInPublic(ctx, "--http-listen", p.HTTPListen); err != nil {
		return errors.Join(err, secure.Close())
	}
	if secure.Addr().(*net.TCPAddr).IP.IsLoopback() {
		p.log.Warn().Str("listen", p.Listen).Msg("only this machine can reach the hall; for a public one, leave the setting listen out")
	}
	p.listener = tls.NewListener(secure, p.certificate.TLS())
	return nil
}

func listenInPublic(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("%w; ports below 1024 need the packaged service (systemctl start herna), or sudo", err)
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%w; stop the hall or web server that has the port, or run behind that server without --domain", err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return listener, nil
}

// httpsJobs keep the certificate and serve the plain port, which has only the challenges, the probes and the way to HTTPS.
func (p *process) httpsJobs(site http.Handler, limits httpserve.Limits) []func(context.Context) error {
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", site)
	mux.Handle("GET /readyz", site)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if !p.certificate.Valid() {
			http.Error(w, "Not open: "+noCertificate+". Its log says why.", http.StatusServiceUnavailable)
			return
		}
		http.Redirect(w, r, p.PublicURL+r.URL.RequestURI(), http.StatusPermanentRedirect)
	})
	return []func(context.Context) error{p.certificate.Run, func(ctx context.Context) error {
		return httpserve.Serve(ctx, p.plain, p.certificate.AnswerChallenges(mux), limits, p.log)
	}}
}
