package mailer

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	probeTime = 10 * time.Second
	// probeTrust keeps visitors from making the hall log in to the server over and over.
	probeTrust = 10 * time.Second
)

// probe's fields belong to whichever call is in flight.
type probe struct {
	flight  singleflight.Group
	passed  time.Time
	failing bool
}

// Works tells whether the server takes the hall's mail, now or after a pause. It asks the server
// and ignores how earlier mail fared, so the answer says nothing about anybody's address.
func (m *Mailer) Works(ctx context.Context) bool {
	works, _, _ := m.probe.flight.Do("", func() (any, error) {
		if time.Since(m.probe.passed) < probeTrust {
			return true, nil
		}
		_, err := m.Check(context.WithoutCancel(ctx))
		failing := err != nil && replyClass(err) != 4
		if !failing {
			m.probe.passed = time.Now()
		} else if !m.probe.failing { // one line for each outage
			m.log.Error().Err(err).Msg("mail cannot be sent, so passwords cannot be reset")
		}
		m.probe.failing = failing
		return !failing, nil
	})
	return works == true && len(m.queue) < longestQueue
}

// Check connects, logs in and names the sender, but sends nothing. It says what worked, or why not and what to do.
func (m *Mailer) Check(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	r := m.relay
	if err := r.try(ctx); err != nil {
		return "", fmt.Errorf("%s (security %s): %w; %s", r.host, r.security, err, remedy(err))
	}
	return fmt.Sprintf("%s (security %s) takes mail from %s, sent as %s", r.host, r.security, r.sender, r.name), nil
}

func remedy(err error) string {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case untrusted:
		return "give --smtp-addr the name in the server's certificate, or add its authority to the system's"
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, os.ErrDeadlineExceeded):
		return "check --smtp-addr and the firewall; a port that speaks TLS at once needs --smtp-security tls"
	case replyClass(err) == 4:
		return "the server asks to try again later"
	case replyClass(err) == 5:
		return "check --smtp-user, --smtp-password and --smtp-from"
	}
	return "check --smtp-addr and --smtp-security"
}
