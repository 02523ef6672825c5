package mailer

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

const user, password = "hall", "pošta:heslo"

var trusted *tls.Config

// The system's authorities are read once, so ours is named before any test runs.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "herna-mailer")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	var file string
	trusted, file = newCertificate(dir)
	_ = os.Setenv("SSL_CERT_FILE", file)
	m.Run()
}

func newCertificate(dir string) (config *tls.Config, file string) {
	file, keyFile, written := scratch.WriteCertificate(dir)
	certificate, err := tls.LoadX509KeyPair(file, keyFile)
	if err := errors.Join(written, err); err != nil {
		panic(err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, file
}

// outcomes hears what the server took, and what the mailer logged.
type outcomes chan string

func (o outcomes) Write(line []byte) (int, error) {
	o <- string(line)
	return len(line), nil
}

// guarded is a session of a server that takes mail only after a login.
type guarded struct {
	conn     *smtp.Conn
	outcomes outcomes
	loggedIn bool
}

func (*guarded) AuthMechanisms() []string             { return []string{sasl.Plain} }
func (*guarded) Mail(string, *smtp.MailOptions) error { return nil }
func (*guarded) Logout() error                        { return nil }
func (*guarded) Reset()                               {}

func (r *guarded) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, name, secret string) error {
		if r.loggedIn = name == user && secret == password; !r.loggedIn {
			return smtp.ErrAuthFailed
		}
		return nil
	}), nil
}

// Rcpt is where Postfix, too, first refuses a stranger.
func (r *guarded) Rcpt(string, *smtp.RcptOptions) error {
	if !r.loggedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (r *guarded) Data(data io.Reader) error {
	_, err := io.Copy(io.Discard, data)
	_, encrypted := r.conn.TLSConnectionState()
	r.outcomes <- fmt.Sprint("delivered, encrypted: ", encrypted)
	return err
}

func TestSecurityAndLogin(t *testing.T) {
	untrusted, _ := newCertificate(t.TempDir())
	for name, c := range map[string]struct {
		security, password string
		server             *tls.Config
		want               string
	}{
		"STARTTLS by default":     {"", password, trusted, "delivered, encrypted: true"},
		"TLS from the first byte": {"tls", password, trusted, "delivered, encrypted: true"},
		"a local relay":           {"none", password, nil, "delivered, encrypted: false"},
		"no login":                {"starttls", "", trusted, "Please authenticate"},
		"a wrong password":        {"starttls", "wrong", trusted, "Authentication failed"},
		"no STARTTLS on offer":    {"starttls", password, nil, "does not support STARTTLS"},
		"an untrusted STARTTLS":   {"starttls", password, untrusted, "failed to verify certificate"},
		"an untrusted TLS":        {"tls", password, untrusted, "failed to verify certificate"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			heard := make(outcomes, 10)
			server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) { return &guarded{conn: conn, outcomes: heard}, nil }))
			server.TLSConfig, server.AllowInsecureAuth, server.ErrorLog = c.server, true, log.New(io.Discard, "", 0)
			listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
			testenv.Check(t, err)
			if c.security == "tls" {
				listener = tls.NewListener(listener, c.server)
			}
			settings := Settings{Addr: listener.Addr().String(), From: "hall@hall.example", Password: c.password, Security: c.security}
			if c.password != "" {
				settings.User = user
			}
			if c.security == "tls" { // and a password that has changed since the start
				settings.Password, settings.Reread = "old", func() string { return c.password }
			}
			mailer, err := New(settings, "https://hall.example", zerolog.New(heard))
			testenv.Check(t, err)
			serve(t, server, listener, mailer)

			sound := strings.HasPrefix(c.want, "delivered")
			if _, err := mailer.Check(t.Context()); sound != (err == nil) || !sound && !strings.Contains(err.Error(), c.want) || len(heard) > 0 {
				t.Errorf("the check says %v, and sent %d mails", err, len(heard))
			}
			testenv.Check(t, mailer.Send("jana@example.org", "Subject", "Text", func() {}))
			if got := next(t, heard); !strings.Contains(got, c.want) || strings.Contains(got, password) {
				t.Errorf("got %s, want %s and no password", got, c.want)
			}
		})
	}
}
