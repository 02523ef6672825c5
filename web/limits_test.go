package web

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestAClassOfFortyGetsInFromOneAddress(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	var class sync.WaitGroup
	for pupil := range 40 {
		class.Go(func() {
			body := fmt.Sprintf(`{"nick":"pupil-%c%c","password":%q}`, 'a'+pupil/8, 'a'+pupil%8, secret)
			signedUp := h.Visitor().Call(http.MethodPost, "/api/v1/accounts", body)
			loggedIn := h.Visitor().Call(http.MethodPost, "/api/v1/sessions", body)
			if signedUp.Status != http.StatusCreated || loggedIn.Status != http.StatusOK {
				t.Errorf("pupil %d: %s, then %s", pupil, signedUp.Body, loggedIn.Body)
			}
		})
	}
	class.Wait()
}

func TestGuessingIsStoppedWithoutLockingTheOwnerOut(t *testing.T) {
	h := newHall(t, func(c *Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")} })
	h.signUp("ann", "")
	guesser := h.Visitor()
	for try := range 10 {
		guesser.Header.Set("X-Forwarded-For", fmt.Sprintf("198.51.100.%d", try)) // not from a proxy, so not believed
		guesser.Post("/login", "nick", "ann", "password", "wrong horse").Want(http.StatusUnauthorized, "is wrong", `value="ann"`)
	}
	refused := guesser.Post("/login", "nick", "ann", "password", secret).Want(http.StatusTooManyRequests)
	if refused.Header.Get("Retry-After") == "" {
		t.Error("the refusal does not say when to try again")
	}

	proxied := h.Visitor()
	proxied.Addr = "10.0.0.1:4000"
	proxied.Header.Set("X-Forwarded-For", "192.0.2.1") // the guesser
	proxied.Post("/login", "nick", "ann", "password", secret).Want(http.StatusTooManyRequests)
	proxied.Header.Set("X-Forwarded-For", "203.0.113.5")
	proxied.Post("/login", "nick", "ann", "password", secret).Redirected()
}

func TestAPhotoOfThousandsOfScansIsRefusedWithItsReason(t *testing.T) {
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	scan, end := bytes.Index(file.Bytes(), []byte{0xff, 0xda}), file.Len()-2
	many := slices.Concat(file.Bytes()[:scan], bytes.Repeat(file.Bytes()[scan:end], 20_000), file.Bytes()[end:])
	upload(t, newHall(t).Member("ann"), many).Want(http.StatusBadRequest, "too much work")
}

func TestABodyOfUnstatedLengthIsCutOff(t *testing.T) {
	h := newHall(t)
	for _, path := range []string{"/login", "/api/v1/sessions"} {
		chunked := io.MultiReader(strings.NewReader("nick=" + strings.Repeat("x", 1<<20)))
		h.Visitor().Send(http.MethodPost, path, "application/x-www-form-urlencoded", chunked).Want(http.StatusRequestEntityTooLarge)
	}
}

func TestCookiesAndPolicy(t *testing.T) {
	for public, secure := range map[string]bool{"": false, "https://hall.example/": true} {
		h := newHall(t, func(c *Config) { c.PublicURL, c.BOSHURL = public, "https://jabber.example:5281/http-bind" })
		answer := h.Visitor().Post("/signup", "nick", "ann", "password", secret, "password2", secret)
		cookie, err := http.ParseSetCookie(answer.Header.Get("Set-Cookie"))
		check(t, err)
		if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure != secure {
			t.Errorf("at %q: %v", public, cookie)
		}
		policy := answer.Header.Get("Content-Security-Policy")
		for _, want := range []string{"default-src 'none'", "script-src 'self';", "connect-src 'self' https://jabber.example:5281;", "frame-ancestors 'none'"} {
			if !strings.Contains(policy, want) || strings.Contains(policy, "unsafe") {
				t.Errorf("the policy %q lacks %q or is unsafe", policy, want)
			}
		}
	}
}

func TestRedirectsStayOnTheSite(t *testing.T) {
	visitor := newHall(t).Visitor()
	for next, want := range map[string]string{
		"/play?table=3": "/play?table=3", "": "/", "https://elsewhere.example": "/", "//elsewhere.example": "/",
		`/\elsewhere.example`: "/", "/\t/elsewhere.example": "/", "javascript:alert(1)": "/", "/x\r\nSet-Cookie: a=b": "/",
	} {
		if got := visitor.Post("/theme", "theme", "dark", "next", next).Redirected(); got != want {
			t.Errorf("%q led to %q", next, got)
		}
	}
	if got := visitor.Get("/mail/sent?page=2").Redirected(); got != "/login?next=%2Fmail%2Fsent%3Fpage%3D2" {
		t.Errorf("a visitor is sent to %q", got)
	}
}
