package bell_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/users"
)

func TestMailGoesInBatchesToAConfirmedAddress(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx := h.Context()
		h.check(users.SetEmail(ctx, h.s, h.jana.ID, "jana@example.org"))
		secret, err := bell.NewConfirmation(ctx, h.s, h.jana.ID, "jana@example.org")
		h.check(err)
		h.post(h.turn("unconfirmed", 1))
		mailbox, err := bell.ByConfirmation(ctx, h.s, secret)
		h.check(errors.Join(err, bell.Confirm(ctx, h.s, mailbox), bell.Confirm(ctx, h.s, mailbox)))

		h.post(h.turn("a", 1))
		h.wait(bell.MailDelay - time.Second)
		h.post(h.turn("b", 1))
		h.claim(bell.Mail, "")
		h.wait(time.Second)
		h.deliver(bell.Mail, "a1 b1")
		h.post(h.turn("c", 1))
		h.wait(bell.MailRest - time.Second)
		h.claim(bell.Mail, "")
		h.post(bell.Hurry(h.jana.ID, h.karel.ID, "d", 1, "/", h.now))
		h.deliver(bell.Mail, "c1 d1")

		h.post(h.turn("e", 1))
		h.check(users.SetEmail(ctx, h.s, h.jana.ID, "other@example.org"))
		h.wait(bell.MailRest)
		h.claim(bell.Mail, "")
		if _, err := bell.ByConfirmation(ctx, h.s, secret); !errors.Is(err, store.ErrNotFound) {
			h.Errorf("the old address's link: %v", err)
		}
		for range bell.MaxConfirmations - 1 {
			_, err = bell.NewConfirmation(ctx, h.s, h.karel.ID, "JANA@example.org")
			h.check(err)
		}
		if _, err = bell.NewConfirmation(ctx, h.s, h.karel.ID, "jana@example.org"); !errors.Is(err, bell.ErrTooManyLinks) {
			h.Errorf("one link too many for an address: %v", err)
		}
	})
}

func TestABrowserGetsPushesWhileItsMemberIsLoggedIn(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx := h.Context()
		subscribe := func(account users.Account, endpoint string) int64 {
			session, err := users.StartSession(ctx, h.s, account, "")
			route := bell.Route{Account: account.ID, Address: endpoint}
			h.check(errors.Join(err, bell.Subscribe(ctx, h.s, session.ID, route), bell.Subscribe(ctx, h.s, session.ID, route)))
			return session.ID
		}
		session := subscribe(h.jana, "phone")
		h.post(h.turn("a", 1))
		h.deliver(bell.Push, "a1")
		h.post(h.turn("b", 1))
		h.check(users.EndSession(ctx, h.s, session))
		h.claim(bell.Push, "")

		subscribe(h.jana, "shared")
		h.post(h.turn("c", 1))
		subscribe(h.karel, "shared")
		h.claim(bell.Push, "")

		for i := range bell.MaxBrowsers {
			subscribe(h.karel, fmt.Sprint("browser", i))
		}
		if routes, err := bell.Routes(ctx, h.s, h.karel.ID); err != nil || len(routes) != bell.MaxBrowsers || routes[0].Address != "browser0" {
			h.Errorf("%+v, %v", routes, err)
		}
	})
}
