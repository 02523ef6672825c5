package notices

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
)

// The links in mail, each followed by its secret. They need no login.
const (
	confirmPath     = "/notices/confirm/"
	unsubscribePath = "/notices/unsubscribe/"
)

// linkView is the page of a link in mail. Its messages are under bell.Purpose.
type linkView struct {
	bell.Mailbox
	Purpose     string
	Done, Stale bool
}

// askToConfirm mails a link to the member's address. Nothing else goes there until it is followed.
func (f *feature) askToConfirm(r *kit.Request) error {
	if f.mailer == nil || r.Account.Email == "" {
		return r.Redirect(settingsPath)
	}
	if err := f.linksByAddress.Take(r.AddrKey()); err != nil {
		return err
	}
	if !f.mailer.Works(r.Context()) {
		r.Status(http.StatusServiceUnavailable)
		return f.renderSettings(r, r.T("bell.mail.down"))
	}
	secret, err := bell.NewConfirmation(r.Context(), f.Store, r.Account.ID, r.Account.Email)
	if errors.Is(err, bell.ErrTooManyLinks) {
		r.Status(http.StatusTooManyRequests)
		return f.renderSettings(r, r.T("bell.mail.too-many"))
	} else if err != nil {
		return err
	}
	lost := func() {
		ctx, cancel := context.WithTimeout(context.Background(), recordTime)
		defer cancel()
		_ = bell.CancelConfirmation(ctx, f.Store, secret) // or else it counts against the limit until it expires
	}
	body := r.T("bell.confirm.mail", "hall", f.Hall().Name(), "nick", r.Account.Nick, "link", f.PublicURL+confirmPath+secret, "hours", int(bell.ConfirmationLife/time.Hour))
	if err := f.mailer.Send(r.Account.Email, r.T("bell.confirm.title"), body, lost); err != nil {
		lost()
		return err
	}
	r.Flash("bell.mail.sent")
	return r.Redirect(settingsPath)
}

func (f *feature) confirm(r *kit.Request) error {
	return f.follow(r, "confirm", bell.ByConfirmation, func(m bell.Mailbox) error { return bell.Confirm(r.Context(), f.Store, m) })
}

// unsubscribe also answers a mail program's one click, which must not be redirected (RFC 8058).
func (f *feature) unsubscribe(r *kit.Request) error {
	return f.follow(r, "unsubscribe", bell.ByHandle, func(m bell.Mailbox) error {
		return bell.Choose(r.Context(), f.Store, m.Account, bell.Mail, nil)
	})
}

// follow acts only on a POST, since mail scanners open links too.
func (f *feature) follow(r *kit.Request, purpose string,
	find func(context.Context, *store.Store, string) (bell.Mailbox, error), act func(bell.Mailbox) error,
) error {
	mailbox, err := find(r.Context(), f.Store, r.PathValue("secret"))
	view := linkView{Mailbox: mailbox, Purpose: purpose, Done: r.Method == http.MethodPost}
	if err == nil && view.Done {
		err = act(mailbox)
	}
	if view.Stale = errors.Is(err, store.ErrNotFound); view.Stale {
		r.Status(http.StatusNotFound)
	} else if err != nil {
		return err
	}
	return f.linkPage.Render(r, kit.Head{Title: r.T("bell." + purpose + ".title"), Width: kit.Narrow}, view)
}
