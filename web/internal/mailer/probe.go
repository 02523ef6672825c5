package mailer

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/textproto"
	"os"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"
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
		err := m.relay.try(context.WithoutCancel(ctx), m.relay.nameSender)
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

// Check goes as far as a mail to the sender does, but sends nothing. It says what worked, or why not and what to do.
func (m *Mailer) Check(ctx context.Context) (string, error) {
	r := m.relay
	if err := r.try(ctx, r.nameBothEnds); err != nil {
		return "", err
	}
	return fmt.Sprintf("%s (security %s) takes mail from %s, sent as %s", r.host, r.security, r.sender, r.name), nil
}

func (r *relay) try(ctx context.Context, steps func(*mail.Client, *smtp.Client) error) error {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	if err := r.talk(ctx, steps); err != nil {
		return fmt.Errorf("%s (security %s): %w; %s", r.host, r.security, err, remedy(err))
	}
	return nil
}

func (r *relay) nameSender(_ *mail.Client, session *smtp.Client) error { return session.Mail(r.sender) }

// nameBothEnds hears the refusals that Postfix keeps until the recipient. Only those of
// policy count (RFC 3463), since an address that only sends may well have no mailbox.
func (r *relay) nameBothEnds(_ *mail.Client, session *smtp.Client) error {
	if err := session.Mail(r.sender); err != nil {
		return err
	}
	if refusal, ok := errors.AsType[*textproto.Error](session.Rcpt(r.sender)); ok && strings.HasPrefix(refusal.Msg, "5.7.") {
		return refusal
	}
	return nil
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
