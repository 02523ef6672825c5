package notices

import (
	"bytes"
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/mail"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/mailer"
)

const hang = -1

// postOffice stands in for a mail server.
type postOffice struct {
	answer   atomic.Int32 // to a recipient: an SMTP code, hang, or 0 to take the mail
	tries    atomic.Int32
	received chan []byte
	closed   <-chan struct{}
}

func (*postOffice) Logout() error                        { return nil }
func (*postOffice) Reset()                               {}
func (*postOffice) Mail(string, *smtp.MailOptions) error { return nil }

func (p *postOffice) Rcpt(string, *smtp.RcptOptions) error {
	code := int(p.answer.Load())
	if code == hang {
		<-p.closed
		return io.EOF
	}
	if p.tries.Add(1); code == 0 {
		return nil
	}
	return &smtp.SMTPError{Code: code, Message: "no"}
}

func (p *postOffice) Data(r io.Reader) error {
	data, err := io.ReadAll(r)
	p.received <- data
	return err
}

func (p *postOffice) next(t *testing.T) (mail.Header, string) {
	t.Helper()
	select {
	case data := <-p.received:
		message, err := mail.ReadMessage(bytes.NewReader(data))
		check(t, err)
		body, err := io.ReadAll(quotedprintable.NewReader(message.Body))
		check(t, err)
		return message.Header, string(body)
	case <-time.After(time.Minute):
		t.Fatal("no mail came")
		return nil, ""
	}
}

// newMailingHall gives Ann an address, and returns the link that would confirm it.
func newMailingHall(t *testing.T) (h *hall, office *postOffice, link string) {
	office = &postOffice{received: make(chan []byte, 10), closed: t.Context().Done()}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return office, nil }))
	sender, err := mailer.New(mailer.Settings{Addr: listener.Addr().String(), From: "hall@hall.test", Security: "none"}, publicURL, zerolog.Nop())
	check(t, err)
	h = newHall(t, sender)
	var running sync.WaitGroup
	running.Go(func() { _ = server.Serve(listener) })
	running.Go(func() { sender.Run(t.Context()) })
	t.Cleanup(func() { _ = server.Close(); running.Wait() })

	check(t, users.SetEmail(t.Context(), h.Store, h.ann.Account.ID, "ann@home.test"))
	h.ann.Post(settingsPath + "/confirm").Redirected()
	_, body := office.next(t)
	return h, office, regexp.MustCompile(confirmPath + `\w+`).FindString(body)
}

// mailLater outwaits any pause, delivers from two processes at once, and checks how often the server was asked.
func (h *hall) mailLater(office *postOffice, want int32) {
	h.T.Helper()
	h.wait(5 * time.Hour)
	office.tries.Store(0)
	other := make(chan error)
	go func() { other <- h.feature.mailCourier().deliver(h.T.Context()) }()
	check(h.T, h.feature.mailCourier().deliver(h.T.Context()))
	if check(h.T, <-other); office.tries.Load() != want {
		h.T.Fatalf("the server was asked %d times, want %d", office.tries.Load(), want)
	}
}

func TestMailFromConfirmationToUnsubscription(t *testing.T) {
	h, office, link := newMailingHall(t)
	h.Visitor().Get(link).Want(http.StatusOK, "Send the notices of Ann to ann@home.test?")
	h.turn("early")
	h.mailLater(office, 0)
	h.Visitor().Post(link+"x").Want(http.StatusNotFound, "This link has expired")
	h.Visitor().Post(link).Want(http.StatusOK, "is confirmed")

	h.turn("a")
	h.turn("b")
	h.mailLater(office, 1)
	header, body := office.next(t)
	if header.Get("Subject") != "2 notices from Herna" || !strings.Contains(body, "against Bob.\r\n"+publicURL+"/games/b") || strings.Contains(body, "early") {
		t.Errorf("%v\n%s", header, body)
	}
	stop, found := strings.CutPrefix(strings.Trim(header.Get("List-Unsubscribe"), "<>"), publicURL)
	if !found || header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" || !strings.Contains(body, stop) {
		t.Fatalf("%v\n%s", header, body)
	}
	h.Visitor().Get(stop).Want(http.StatusOK, "Stop sending")
	check(t, users.SetLanguage(t.Context(), h.Store, h.ann.Account.ID, "cs"))
	h.turn("c")
	h.mailLater(office, 1)
	if header, _ := office.next(t); !strings.Contains(header.Get("Subject"), "Jste_na_tahu") {
		t.Errorf("in Czech: %v", header)
	}

	h.turn("d")
	const oneClick = "--x\r\nContent-Disposition: form-data; name=\"List-Unsubscribe\"\r\n\r\nOne-Click\r\n--x--\r\n"
	h.Visitor().Send(http.MethodPost, stop, "multipart/form-data; boundary=x", strings.NewReader(oneClick)).Want(http.StatusOK)
	h.mailLater(office, 0)
	h.Visitor().Post(stop, "List-Unsubscribe", "One-Click").Want(http.StatusOK)

	h.ann.Post(settingsPath, "shown", "mail", "mail", "turn").Redirected()
	h.ann.Get(settingsPath).Want(http.StatusOK, `name="mail" value="turn" checked`, `name="push" value="hurry" checked`).Without(`name="mail" value="hurry" checked`)
	h.turn("e")
	h.mailLater(office, 1)
}

func TestAMailServerThatRefusesFailsOrHangs(t *testing.T) {
	h, office, link := newMailingHall(t)
	h.Visitor().Post(link).Want(http.StatusOK)

	office.answer.Store(550)
	h.turn("refused")
	h.mailLater(office, 1)
	h.mailLater(office, 0)

	office.answer.Store(451)
	h.turn("put-off")
	for range bell.MaxAttempts {
		h.mailLater(office, 1)
	}
	h.mailLater(office, 0)

	office.answer.Store(hang)
	h.turn("late")
	h.wait(2 * bell.MailRest)
	impatient := h.feature.mailCourier()
	impatient.patience = 200 * time.Millisecond
	check(t, impatient.deliver(t.Context()))
	office.answer.Store(0)
	h.mailLater(office, 1)
	if _, body := office.next(t); !strings.Contains(body, "/games/late") || strings.Count(body, "/games/") != 1 {
		t.Error(body)
	}
}
