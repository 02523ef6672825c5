package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func wantLasting(t *testing.T, answer sitetest.Answer, want bool) {
	t.Helper()
	for _, cookie := range (&http.Response{Header: answer.Header}).Cookies() {
		if cookie.Name == kit.SessionCookie && (cookie.MaxAge > 0) == want {
			return
		}
	}
	t.Errorf("want a login that outlasts the browser: %v; got %q", want, answer.Header.Values("Set-Cookie"))
}

func TestALoginOutlastsTheBrowserOnlyOnRequest(t *testing.T) {
	h := newHall(t)
	for _, path := range []string{"/signup", "/login"} {
		h.Visitor().Get(path).Want(http.StatusOK, `name="stay">`)
		wantLasting(t, h.Visitor().Post(path, "nick", "ann", "password", secret, "password2", secret), false)
		wantLasting(t, h.Visitor().Post(path, "nick", "bob", "password", secret, "password2", secret, "stay", "on"), true)
	}
	link, err := users.NewResetLink(t.Context(), h.Store, h.Member("eve").Account.ID)
	check(t, err)
	wantLasting(t, h.Visitor().Post("/reset/"+link, "password", secret, "password2", secret), false)
	for _, path := range []string{"/api/v1/accounts", "/api/v1/sessions"} {
		wantLasting(t, h.Visitor().Call(http.MethodPost, path, `{"nick":"cyd","password":"`+secret+`"}`), false)
		wantLasting(t, h.Visitor().Call(http.MethodPost, path, `{"nick":"dan","password":"`+secret+`","stay":true}`), true)
	}
}

func TestABannedPlayersBrowserGetsNoNewAccount(t *testing.T) {
	h := newHall(t)
	h.referee()
	ann, guest, phone := h.signUp("ann", ""), h.Visitor(), h.Visitor()
	for _, id := range []int64{ann.Account.ID, h.redeem(guest).Person.ID} {
		check(t, moderation.Ban(t.Context(), h.Store, moderation.Sanction{Account: id, Until: users.Forever}))
	}
	phone.Post("/login", "nick", "ann", "password", secret).Want(http.StatusForbidden)
	for _, b := range []*sitetest.Browser{ann, guest, phone} {
		b.Post("/logout").Redirected()
		b.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusForbidden, "banned")
		b.Post("/signup", "nick", "anew", "password", secret, "password2", secret).Want(http.StatusForbidden, "banned")
	}

	// The rest of the school has the same address, and may use the same computer.
	if classmate := h.redeem(h.Visitor()).Person; !classmate.MutedUntil.IsZero() {
		t.Errorf("another browser's guest is %+v", classmate)
	}
	h.signUp("bob", "")
	phone.Post("/login", "nick", "bob", "password", secret).Redirected()

	check(t, moderation.Ban(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID}))
	wantLoggedIn(t, ann, false)
	ann.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusOK)
}

func TestABanOutlastsTheClosingOfItsBrowser(t *testing.T) {
	h := newHall(t)
	h.referee()
	ann := h.signUp("ann", "")
	check(t, moderation.Ban(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID, Until: users.Forever}))
	refused := ann.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusForbidden, "banned")
	if cookie, err := http.ParseSetCookie(refused.Header.Get("Set-Cookie")); err != nil || cookie.MaxAge != int(users.TraceLife.Seconds()) {
		t.Errorf("the refusal sets the cookie %v (%v)", cookie, err)
	}
	ann.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusForbidden, "banned")
}

func TestAMuteFollowsItsBrowser(t *testing.T) {
	h := newHall(t)
	h.referee()
	wantMuted := func(b *sitetest.Browser, want bool) {
		t.Helper()
		if person := h.redeem(b).Person; person.MutedUntil.After(time.Now()) != want {
			t.Errorf("%s is muted until %v", person.Nick, person.MutedUntil)
		}
	}
	ann, bob := h.signUp("ann", ""), h.signUp("bob", "")
	phone := h.LogIn(ann.Account)
	for _, b := range []*sitetest.Browser{ann, bob} {
		check(t, moderation.Mute(t.Context(), h.Store, moderation.Sanction{Account: b.Account.ID, Until: time.Now().Add(time.Hour)}))
	}
	ann.Post("/account/logout").Redirected()
	wantMuted(phone, true)
	wantMuted(ann, true)
	ann.Post("/signup", "nick", "anew", "password", secret, "password2", secret).Redirected()
	wantMuted(ann, true)
	check(t, moderation.Mute(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID}))
	wantMuted(phone, false)
	wantMuted(ann, false)

	bob.Post("/account/delete", "current", secret).Redirected()
	bob.Post("/signup", "nick", "B0B", "password", secret, "password2", secret).Want(http.StatusConflict)
	bob.Post("/signup", "nick", "robert", "password", secret, "password2", secret).Redirected()
	wantMuted(bob, true)
}
