// Package certificate gets a domain's TLS certificate from an ACME authority, and keeps it fresh.
package certificate

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/mholt/acmez/v3"
	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/platform/health"
)

const (
	// An authority counts failed validations against the name: Let's Encrypt allows five an hour.
	firstRetryAfterRefusal = 10 * time.Minute
	firstRetry             = 2 * time.Second
	lastRetry              = time.Hour
	// glance is how often the wall clock is read, and a refused name looked up again.
	glance = 20 * time.Second
)

// Config says for which name, and from whom.
type Config struct {
	Domain    string         // as ParseDomain gives it
	Directory string         // the authority's URL
	Roots     *x509.CertPool // for that URL; the system's if nil
	Dir       string         // for keys and certificates
	// Created, if set, hears of each new file and folder.
	Created func(path string) error
	// Resolver, if set, replaces the system's in explaining a refusal.
	Resolver *net.Resolver
	Health   *health.Board
	Log      zerolog.Logger
}

// Keeper answers handshakes and the authority's challenges, while Run does the asking.
type Keeper struct {
	config     Config
	shelf      shelf
	challenges challenges
	current    atomic.Pointer[tls.Certificate]
	unsaved    []byte // the current certificate, while the disk refuses it
	nudges     chan struct{}
}

// New loads what an earlier run has left. It makes no connection.
func New(config Config) (*Keeper, error) {
	k := &Keeper{config: config, nudges: make(chan struct{}, 1)}
	var err error
	if k.shelf, err = openShelf(config); err != nil {
		return nil, err
	}
	stored, err := k.shelf.read(k.fileName())
	if err != nil {
		return nil, err
	}
	if pair, err := tls.X509KeyPair(stored, stored); err == nil {
		k.current.Store(&pair)
	} else if stored != nil {
		config.Log.Warn().Err(err).Msg("the stored certificate is damaged; asking for a new one")
	}
	return k, nil
}

func (k *Keeper) fileName() string { return k.config.Domain + ".pem" }

// Expires is zero until there is a certificate.
func (k *Keeper) Expires() time.Time {
	if pair := k.current.Load(); pair != nil {
		return pair.Leaf.NotAfter
	}
	return time.Time{}
}

// Valid tells whether a browser would accept the certificate now.
func (k *Keeper) Valid() bool { return time.Now().Before(k.Expires()) }

// due leaves a third of the certificate's life for failures.
func (k *Keeper) due() bool {
	pair := k.current.Load()
	return pair == nil || time.Until(pair.Leaf.NotAfter) <= pair.Leaf.NotAfter.Sub(pair.Leaf.NotBefore)/3
}

// TLS leaves HTTP/2 out, whose many streams would pass a limit on connections.
func (k *Keeper) TLS() *tls.Config {
	return &tls.Config{
		NextProtos: []string{"http/1.1", acmez.ACMETLS1Protocol},
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			if len(hello.SupportedProtos) == 1 && hello.SupportedProtos[0] == acmez.ACMETLS1Protocol {
				return k.challenges.certificate()
			}
			if pair := k.current.Load(); pair != nil {
				return pair, nil
			}
			return nil, errors.New("there is no certificate yet")
		},
	}
}

// Retry ends the wait after a failure.
func (k *Keeper) Retry() {
	select {
	case k.nudges <- struct{}{}:
	default:
	}
}

// Run asks for a certificate whenever one is due, until ctx ends. No failure stops it.
func (k *Keeper) Run(ctx context.Context) error {
	var rest time.Duration
	for ctx.Err() == nil {
		err := k.refresh(ctx)
		if ctx.Err() != nil {
			break
		}
		report := health.Report{Part: health.Certificate, Name: k.config.Domain, Time: k.Expires()}
		if err == nil {
			rest = 0
			k.config.Health.Post(report)
			k.await(ctx, min(time.Until(k.Expires())/10, lastRetry), func(context.Context) bool { return k.due() })
			continue
		}
		trouble := k.explain(ctx, err)
		rest = min(max(2*rest, trouble.rest), lastRetry)
		report.Problem = trouble.text
		k.config.Health.Post(report)
		k.config.Log.Error().Str("next_try", "in "+rest.String()+", or on SIGHUP").Msg(k.headline() + ": " + trouble.text)
		k.await(ctx, rest, trouble.mended)
	}
	return nil
}

func (k *Keeper) headline() string {
	switch {
	case !k.Valid():
		return "nobody can open the hall, which has no certificate"
	case k.unsaved != nil:
		return "the certificate would be lost in a restart"
	}
	return "the certificate, which ends on " + k.Expires().Format(time.DateOnly) + ", cannot be renewed"
}

func (k *Keeper) refresh(ctx context.Context) error {
	if k.due() {
		issued, err := k.order(ctx)
		if err != nil {
			return err
		}
		pair, err := tls.X509KeyPair(issued, issued)
		if err != nil {
			return fmt.Errorf("its certificate cannot be used: %w", err)
		}
		k.current.Store(&pair)
		k.unsaved = issued
		k.config.Log.Info().Str("domain", k.config.Domain).Time("expires", k.Expires()).Msg("got a certificate")
	}
	var err error
	if k.unsaved != nil {
		if err = k.shelf.write(k.fileName(), k.unsaved); err == nil {
			k.unsaved = nil
		}
	}
	if k.due() {
		return errClock
	}
	return err
}

// await returns after the rest, or sooner if it is no longer needed. Enough may be nil.
func (k *Keeper) await(ctx context.Context, rest time.Duration, enough func(context.Context) bool) {
	end := time.After(rest)
	for {
		select {
		case <-time.After(glance):
			if enough == nil || !enough(ctx) {
				continue
			}
		case <-end:
		case <-k.nudges:
		case <-ctx.Done():
		}
		return
	}
}
