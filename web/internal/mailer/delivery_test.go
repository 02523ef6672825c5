package mailer

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	netmail "net/mail"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/rs/zerolog"
	"github.com/wneessen/go-mail"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// patience bounds each wait for a mail, which takes milliseconds.
const patience = 15 * time.Second

// moody is a session of a server that answers each message with the next code of a script, and then takes them.
type moody struct {
	conn   *smtp.Conn
	script chan int
	heard  outcomes
}

func (*moody) Mail(string, *smtp.MailOptions) error { return nil }
func (*moody) Rcpt(string, *smtp.RcptOptions) error { return nil }
func (*moody) Logout() error                        { return nil }
func (*moody) Reset()                               {}

func (m *moody) Data(data io.Reader) error {
	message, err := netmail.ReadMessage(data)
	if err != nil {
		return err
	}
	select {
	case code := <-m.script:
		if code == 0 {
			return m.conn.Conn().Close()
		}
		return &smtp.SMTPError{Code: code, Message: "not this one"}
	default:
		_, domain, _ := strings.Cut(message.Header.Get("Message-ID"), "@")
		m.heard <- fmt.Sprintf("delivered by %s, with an id of <%s", m.conn.Hostname(), domain)
		return nil
	}
}

func TestWhatMaySucceedLaterIsTriedAgain(t *testing.T) {
	const delivered = "delivered by hall.example.org, with an id of <hall.example.org>"
	for name, c := range map[string]struct {
		script []int // 0 hangs up
		want   string
	}{
		"at once":           {nil, delivered},
		"after a 451":       {[]int{451}, delivered},
		"after a lost line": {[]int{0, 421}, delivered},
		"never after a 550": {[]int{550}, "lost"},
		"not for ever":      {[]int{451, 451, 451}, "lost"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			heard, script := make(outcomes, 10), make(chan int, 10)
			for _, code := range c.script {
				script <- code
			}
			listener, err := tls.Listen("tcp", "127.0.0.1:0", trusted)
			testenv.Check(t, err)
			server := smtp.NewServer(smtp.BackendFunc(func(conn *smtp.Conn) (smtp.Session, error) { return &moody{conn, script, heard}, nil }))
			// Port 465 chooses the security; a test may not listen there.
			mailer, err := New(Settings{Addr: "127.0.0.1:465", From: "hall@club.example"}, "https://hall.example.org:8443", zerolog.Nop())
			testenv.Check(t, err)
			if mailer.relay.security != "tls" { // or each end would wait for the other to speak
				t.Fatalf("port 465 has the security %s", mailer.relay.security)
			}
			mailer.relay.options = append(mailer.relay.options, mail.WithPort(listener.Addr().(*net.TCPAddr).Port))
			mailer.pauses = []time.Duration{time.Millisecond, time.Millisecond}
			serve(t, server, listener, mailer)

			testenv.Check(t, mailer.Send("jana@example.org", "Subject", "Text", func() { heard <- "lost" }))
			if got := next(t, heard); got != c.want || len(script) > 0 {
				t.Errorf("%s, with %d refusals to come", got, len(script))
			}
		})
	}
}

func serve(t *testing.T, server *smtp.Server, listener net.Listener, mailer *Mailer) {
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = server.Serve(listener) })
	running.Go(func() { mailer.Run(ctx) })
	t.Cleanup(func() {
		stop()
		_ = listener.Close()
		_ = server.Close()
		running.Wait()
	})
}

func next(t *testing.T, heard outcomes) string {
	t.Helper()
	select {
	case got := <-heard:
		return got
	case <-time.After(patience):
		t.Fatal("the mail was neither delivered nor reported")
		return ""
	}
}

func TestTheHallNamesItselfInFull(t *testing.T) {
	for site, want := range map[string]string{
		"https://piškvorky.example": "xn--pikvorky-6wb.example",
		"http://localhost:8080":     "club.example",
		"http://192.0.2.1":          "club.example",
		"http://[2001:db8::1]":      "club.example",
	} {
		if got := ownName(site, "hall@club.example"); got != want {
			t.Errorf("%s: %s", site, got)
		}
	}
}
