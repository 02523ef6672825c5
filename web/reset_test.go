package web

import (
	"bytes"
	"context"
	"io"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/herna-hall/herna/store/moderation"
)

// postbox is an SMTP server's session that passes on what it is given.
type postbox struct {
	received chan<- envelope
	trouble  *mailTrouble
	to       []string
}

// mailTrouble is what the server refuses for the time being.
type mailTrouble struct{ senders, recipients atomic.Bool }

var errRefused = &smtp.SMTPError{Code: 550, Message: "refused"}

type envelope struct {
	to   []string
	data []byte
}

func (*postbox) Logout() error { return nil }
func (p *postbox) Reset()      { p.to = nil }

func (p *postbox) Mail(string, *smtp.MailOptions) error {
	if p.trouble.senders.Load() {
		return errRefused
	}
	return nil
}

func (p *postbox) Rcpt(to string, _ *smtp.RcptOptions) error {
	if p.trouble.recipients.Load() {
		p.received <- envelope{}
		return errRefused
	}
	p.to = append(p.to, to)
	return nil
}

func (p *postbox) Data(r io.Reader) error {
	data, err := io.ReadAll(r)
	p.received <- envelope{p.to, data}
	return err
}

func newMailingHall(t *testing.T) (*hall, <-chan envelope) {
	t.Helper()
	return newTroubledHall(t, &mailTrouble{})
}

func newTroubledHall(t *testing.T, trouble *mailTrouble) (*hall, <-chan envelope) {
	t.Helper()
	received := make(chan envelope, 10)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &postbox{received: received, trouble: trouble}, nil
	}))
	h := newHall(t, func(c *Config) {
		c.PublicURL = "http://hall.example"
		c.SMTP = SMTP{Addr: listener.Addr().String(), From: "Herna <hall@hall.example>", Security: "none"}
	})
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = server.Serve(listener) })
	running.Go(func() { h.server.Run(ctx) })
	t.Cleanup(func() {
		stop()
		_ = listener.Close()
		_ = server.Close()
		running.Wait()
	})
	return h, received
}

// nextMail waits for a mail to be sent or tried, which takes milliseconds.
func nextMail(t *testing.T, received <-chan envelope) (got envelope) {
	t.Helper()
	select {
	case got = <-received:
	case <-time.After(15 * time.Second):
		t.Fatal("no mail came")
	}
	return got
}

// nextLink returns the path in the next mail, which must be to this address and have this subject.
func nextLink(t *testing.T, received <-chan envelope, to, subject string) string {
	t.Helper()
	got := nextMail(t, received)
	message, err := mail.ReadMessage(bytes.NewReader(got.data))
	check(t, err)
	gotSubject, err := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	check(t, err)
	body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
	check(t, err)
	link := regexp.MustCompile(`http://hall\.example(/(?:reset|claim)/\w+)`).FindSubmatch(body)
	if len(got.to) != 1 || got.to[0] != to || gotSubject != subject || link == nil {
		t.Fatalf("mail to %v:\n%s", got.to, got.data)
	}
	return string(link[1])
}

func TestAPasswordIsResetOnceByAMailedLink(t *testing.T) {
	h, received := newMailingHall(t)
	ann := h.signUp("ann", "Ann@Club.example")
	ann.Post("/language", "language", "cs").Redirected()
	h.Member("bob") // who has no address

	visitor := h.Visitor()
	for _, who := range []string{"nobody", "bob", "nobody@club.example", "ANN@club.example"} {
		visitor.Get(visitor.Post("/reset", "who", who).Redirected()).Want(http.StatusOK, "If the account has an e-mail address")
	}
	link := nextLink(t, received, "ann@club.example", "Herna: nové heslo")
	visitor.Get(link).Want(http.StatusOK, `value="ann"`)
	visitor.Post(link, "password", "short", "password2", "short").Want(http.StatusBadRequest)
	visitor.Post(link, "password", "another horse", "password2", "another horse").Redirected()
	wantLoggedIn(t, visitor, true)
	wantLoggedIn(t, ann, false)
	h.Visitor().Post(link, "password", "a third horse", "password2", "a third horse").Want(http.StatusNotFound, "has been used")
	ann.Post("/login", "nick", "ann", "password", "another horse").Redirected()
}

func TestANewAddressVoidsLinksSentToTheOld(t *testing.T) {
	h, received := newMailingHall(t)
	const subject = "Your new password for Herna"
	ann := h.signUp("ann", "old@club.example")
	h.Visitor().Post("/reset", "who", "ann").Redirected()
	link := nextLink(t, received, "old@club.example", subject)

	ann.Post("/account/email", "current", "wrong horse", "email", "new@club.example").Want(http.StatusForbidden)
	ann.Post("/account/email", "current", secret, "email", "new@club.example").Redirected()
	h.Visitor().Get(link).Want(http.StatusNotFound)
	h.Visitor().Post("/reset", "who", "ann").Redirected()
	nextLink(t, received, "new@club.example", subject)
}

func TestWithoutSMTPAnAdminMakesTheLink(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	h.Visitor().Get("/reset").Want(http.StatusOK, "Ask one of its admins")
	link, err := moderation.GrantResetLink(t.Context(), h.Store, 0, ann.Account.ID)
	check(t, err)
	h.Visitor().Post("/reset/"+link, "password", secret, "password2", secret).Redirected()
	h.Visitor().Post("/login", "nick", "ann", "password", secret).Redirected()
}
