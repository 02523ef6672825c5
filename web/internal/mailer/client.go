package mailer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/netip"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"
	"github.com/wneessen/go-mail/smtp"
	"golang.org/x/net/idna"
)

const (
	stepTime = 30 * time.Second
	// tlsPort speaks TLS from the first byte (RFC 8314).
	tlsPort = 465
)

// Settings say where and as whom to send.
type Settings struct {
	Addr     string
	From     string
	User     string
	Password string
	Security string
	Reread   func() string // if set, gives the password for each login
}

// relay is the way to the SMTP server.
type relay struct {
	host, security string
	options        []mail.Option
	password       func() string // may be nil
	sender         string        // in angle brackets
	name           string        // the hall's, in EHLO and Message-ID
}

func newRelay(s Settings, publicURL string) (*relay, error) {
	host, portText, err := net.SplitHostPort(s.Addr)
	port, portErr := strconv.ParseUint(portText, 10, 16)
	if err != nil || portErr != nil || host == "" || port == 0 {
		return nil, fmt.Errorf("the SMTP address %q must look like mail.example.org:587", s.Addr)
	}
	from, err := netmail.ParseAddress(s.From)
	if err != nil {
		return nil, fmt.Errorf("the SMTP sender %q must look like Herna <hall@example.org>", s.From)
	}
	r := &relay{host: host, security: cmp.Or(s.Security, "auto"), sender: (&netmail.Address{Address: from.Address}).String(), name: ownName(publicURL, from.Address)}
	r.options = []mail.Option{mail.WithPort(int(port)), mail.WithTimeout(stepTime), mail.WithHELO(r.name)}
	r.password = s.Reread
	if r.security == "auto" {
		if r.security = "starttls"; port == tlsPort {
			r.security = "tls"
		}
	}
	method := mail.SMTPAuthAutoDiscover
	switch r.security {
	case "starttls":
		r.options = append(r.options, mail.WithTLSPolicy(mail.TLSMandatory))
	case "tls":
		r.options = append(r.options, mail.WithSSL())
	case "none":
		r.options = append(r.options, mail.WithTLSPolicy(mail.NoTLS))
		method = mail.SMTPAuthPlainNoEnc // discovery would pass over PLAIN, all that most local relays offer
	default:
		return nil, fmt.Errorf("the SMTP security %q must be auto, starttls, tls or none", s.Security)
	}
	if s.User != "" {
		r.options = append(r.options, mail.WithSMTPAuth(method), mail.WithUsername(s.User), mail.WithPassword(s.Password))
	}
	return r, nil
}

// ownName is the site's domain, or else the sender's: servers refuse a name that is not fully qualified.
func ownName(publicURL, sender string) string {
	name := sender[strings.LastIndex(sender, "@")+1:]
	if site, err := url.Parse(publicURL); err == nil && strings.Contains(site.Hostname(), ".") {
		if _, err := netip.ParseAddr(site.Hostname()); err != nil {
			name = site.Hostname()
		}
	}
	ascii, _ := idna.ToASCII(name) // at worst the name as it was
	return ascii
}

// talk logs in and runs do. It returns as soon as ctx ends, which go-mail heeds only while it dials.
func (r *relay) talk(ctx context.Context, do func(*mail.Client, *smtp.Client) error) error {
	client, err := mail.NewClient(r.host, r.options...)
	if err != nil {
		return err
	}
	if r.password != nil {
		client.SetPassword(r.password())
	}
	done := make(chan error, 1)
	go func() {
		session, err := client.DialToSMTPClientWithContext(ctx)
		if err == nil {
			if err = ctx.Err(); err == nil { // or the caller, who has given up, would send it again
				err = do(client, session)
			}
			if session.Quit() != nil {
				_ = session.Close()
			}
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return fmt.Errorf("the server does not answer: %w", ctx.Err())
	}
}

func (r *relay) deliver(ctx context.Context, message *mail.Msg) error {
	return r.talk(ctx, func(client *mail.Client, session *smtp.Client) error {
		if err := client.SendWithSMTPClient(session, message); !message.IsDelivered() {
			return err
		}
		return nil // a failure after the server took it must not send it twice
	})
}

// replyClass is the first digit of the server's refusal: 4 for now, 5 for good. It is 0 if the server gave none.
func replyClass(err error) int {
	if refusal, ok := errors.AsType[*mail.SendError](err); ok {
		return refusal.ErrorCode() / 100
	}
	if refusal, ok := errors.AsType[*textproto.Error](err); ok {
		return refusal.Code / 100
	}
	return 0
}
