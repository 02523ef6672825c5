package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/mholt/acmez/v3"
	"github.com/mholt/acmez/v3/acme"
)

// LetsEncrypt is the directory of the authority that is asked unless another is named.
const LetsEncrypt = "https://acme-v02.api.letsencrypt.org/directory"

const orderTime = 5 * time.Minute

// order gives a new key and its chain of certificates, in PEM.
func (k *Keeper) order(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, orderTime)
	defer cancel()
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = &tls.Config{RootCAs: k.config.Roots}
	defer transport.CloseIdleConnections()
	client := acmez.Client{
		Client: &acme.Client{Directory: k.config.Directory, HTTPClient: &http.Client{Transport: transport, Timeout: 30 * time.Second}, UserAgent: "herna"},
		// Either port is enough.
		ChallengeSolvers: map[string]acmez.Solver{acme.ChallengeTypeHTTP01: &k.challenges, acme.ChallengeTypeTLSALPN01: &k.challenges},
	}
	accountKey, err := k.shelf.accountKey()
	if err != nil {
		return nil, err
	}
	// A key that the authority knows gives its account back.
	account, err := client.NewAccount(ctx, acme.Account{PrivateKey: accountKey, TermsOfServiceAgreed: true})
	if err != nil {
		return nil, err
	}
	key, keyPEM, err := newKey()
	if err != nil {
		return nil, err
	}
	chains, err := client.ObtainCertificateForSANs(ctx, account, key, []string{k.config.Domain})
	if err != nil {
		return nil, err
	}
	if len(chains) == 0 {
		return nil, errors.New("it sent no certificate")
	}
	return append(keyPEM, chains[0].ChainPEM...), nil
}

// challenges holds the one challenge that an order for one name has open.
type challenges struct {
	open atomic.Pointer[acme.Challenge]
}

func (c *challenges) Present(_ context.Context, challenge acme.Challenge) error {
	c.open.Store(&challenge)
	return nil
}

func (c *challenges) CleanUp(context.Context, acme.Challenge) error {
	c.open.Store(nil)
	return nil
}

func (c *challenges) certificate() (*tls.Certificate, error) {
	open := c.open.Load()
	if open == nil || open.Type != acme.ChallengeTypeTLSALPN01 {
		return nil, errors.New("no challenge is open")
	}
	return acmez.TLSALPN01ChallengeCert(*open)
}

// AnswerChallenges is for the plain HTTP port. Any request but the authority's goes to next.
func (k *Keeper) AnswerChallenges(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if open := k.challenges.open.Load(); open != nil && r.URL.Path == open.HTTP01ResourcePath() {
			_, _ = io.WriteString(w, open.KeyAuthorization)
			return
		}
		next.ServeHTTP(w, r)
	})
}
