package scratch

import (
	"context"
	"fmt"
	"time"
)

// Pebble is Let's Encrypt's small ACME authority for tests. Ask it only for localhost, which needs no DNS.
type Pebble struct {
	*Process
	Directory string
	CAFile    string // of the directory's own certificate
	// HTTPAddr and TLSAddr stand for ports 80 and 443: there it looks for the answers to its challenges.
	HTTPAddr, TLSAddr string
	ManagementAddr    string
}

// StartPebble starts an authority whose certificates last so long.
func StartPebble(ctx context.Context, life time.Duration) (*Pebble, error) {
	program, err := Program("pebble")
	if err != nil {
		return nil, err
	}
	addr := FreeAddr()
	a := &Pebble{Directory: "https://" + addr + "/dir", HTTPAddr: FreeAddr(), TLSAddr: FreeAddr(), ManagementAddr: FreeAddr()}
	a.Process, err = Start(ctx, "pebble", func(p *Process) (err error) {
		var keyFile string
		if a.CAFile, keyFile, err = WriteCertificate(p.Dir); err != nil {
			return err
		}
		p.Argv = []string{program, "-config", "pebble.json"}
		p.Env = []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}
		p.Ready = func(ctx context.Context) error { return Listening(ctx, addr, a.ManagementAddr) }
		return WriteFiles(p.Dir, map[string]string{"pebble.json": fmt.Sprintf(`{"pebble": {
			"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q,
			"httpPort": %s, "tlsPort": %s, "certificateValidityPeriod": %d}}`,
			addr, a.ManagementAddr, a.CAFile, keyFile, PortOf(a.HTTPAddr), PortOf(a.TLSAddr), int(life.Seconds()))})
	})
	return a, err
}

// StartHerna runs herna serve --domain in an empty folder, with this authority. It does not wait for the certificate.
func (a *Pebble) StartHerna(ctx context.Context, binary, tlsAddr, httpAddr string, flags ...string) (*Process, error) {
	return Start(ctx, "herna-https", func(p *Process) error {
		p.Argv = append([]string{
			binary, "serve", "--domain=localhost", "--acme-directory=" + a.Directory, "--acme-ca=" + a.CAFile,
			"--listen=" + tlsAddr, "--http-listen=" + httpAddr,
		}, flags...)
		p.Ready = func(ctx context.Context) error { return Listening(ctx, httpAddr) }
		return nil
	})
}
