package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestAccountsAndSessionsByJSON(t *testing.T) {
	h := newHall(t)
	post := func(path, body string) sitetest.Answer {
		return h.Visitor().Call(http.MethodPost, "/api/v1/"+path, body)
	}
	post("accounts", `{"nick":"Ann","password":"correct horse"}`).Want(http.StatusCreated, `"Ann"`)
	for _, c := range []struct {
		path, body string
		status     int
		code       string
	}{
		{"accounts", `{"nick":"aNN","password":"correct horse"}`, http.StatusConflict, "nick-taken"},
		{"accounts", `{"nick":"Аnn","password":"correct horse"}`, http.StatusConflict, "nick-taken"}, // Cyrillic А
		{"accounts", `{"nick":"<b>","password":"correct horse"}`, http.StatusBadRequest, "bad-nick"},
		{"accounts", `{"nick":"bob","password":"short"}`, http.StatusBadRequest, "bad-password"},
		{"accounts", `{"nick":"bob","password":"correct horse","email":"a@b.cz\r\nBcc: c@d.cz"}`, http.StatusBadRequest, "bad-email"},
		{"accounts", `{"nick":7}`, http.StatusBadRequest, "bad-request"},
		{"accounts", `{"nick":"` + strings.Repeat("x", 200_000) + `"}`, http.StatusRequestEntityTooLarge, "too-large"},
		{"sessions", `{"nick":"ann","password":"wrong horse"}`, http.StatusUnauthorized, "bad-login"},
		{"sessions", `{"nick":"nobody","password":"correct horse"}`, http.StatusUnauthorized, "bad-login"},
		{"sessions", ``, http.StatusUnauthorized, "bad-login"},
		{"tokens", `{"room":"cellar"}`, http.StatusNotFound, "no-such-room"},
		{"nothing", ``, http.StatusNotFound, "not-found"},
		{"contacts", ``, http.StatusMethodNotAllowed, "method-not-allowed"},
	} {
		post(c.path, c.body).Want(c.status, `{"error":"`+c.code+`"}`)
	}

	ann := h.Visitor()
	// As curl sends it when given no type.
	ann.Send(http.MethodPost, "/api/v1/sessions", "application/x-www-form-urlencoded",
		strings.NewReader(`{"nick":"ann","password":"correct horse"}`)).Want(http.StatusOK)
	wantLoggedIn(t, ann, true)
	ann.Call(http.MethodDelete, "/api/v1/sessions", "").Want(http.StatusOK)
	wantLoggedIn(t, ann, false)
}

// redeem fetches a token and hands it to the referee.
func (h *hall) redeem(b *sitetest.Browser) leases.Admission {
	h.T.Helper()
	var ticket struct{ Token string }
	answer := b.Call(http.MethodPost, "/api/v1/tokens", `{"room":"main"}`).Want(http.StatusOK,
		`"domain":"players.test"`, `"referee":"referee@test/1"`, `"room":"main@rooms.test"`, `"bosh":"/bosh"`)
	check(h.T, json.Unmarshal([]byte(answer.Body), &ticket))
	admitted, err := h.referee().Redeem(h.T.Context(), []string{ticket.Token})
	check(h.T, err)
	return admitted[ticket.Token]
}

func TestTokensWaitForAReadyReferee(t *testing.T) {
	h := newHall(t)
	visitor := h.Visitor()
	visitor.Get("/healthz").Want(http.StatusOK)
	visitor.Get("/readyz").Want(http.StatusServiceUnavailable)
	refused := visitor.Call(http.MethodPost, "/api/v1/tokens", "").Want(http.StatusServiceUnavailable, "not-ready")
	if refused.Header.Get("Retry-After") != "1" || refused.Header.Get("Set-Cookie") != "" {
		t.Errorf("headers %v", refused.Header)
	}

	h.referee()
	visitor.Get("/readyz").Want(http.StatusOK)
	first, second := h.redeem(visitor), h.redeem(visitor)
	if first.Person.Kind != users.Guest || second.Person.ID != first.Person.ID {
		t.Errorf("a visitor came in as %+v, and then as %+v", first.Person, second.Person)
	}
	visitor.Get("/play").Want(http.StatusOK, `data-kind="guest"`, `data-transport="auto"`, `data-room="main"`)

	check(t, h.lease.Release(t.Context()))
	visitor.Get("/readyz").Want(http.StatusServiceUnavailable)
}

func TestTheRefereeHearsOfALogout(t *testing.T) {
	h := newHall(t)
	h.referee()
	ann := h.Member("ann")
	admission := h.redeem(ann)
	ann.Post("/logout").Redirected()
	notices, _, err := h.lease.Poll(t.Context())
	if want := (store.Notice{Kind: store.NoticeSessionEnded, Subject: admission.Session}); err != nil || len(notices) != 1 || notices[0] != want {
		t.Errorf("got %v, %v; want %v", notices, err, want)
	}
}

func TestAWrongConfigurationIsNamed(t *testing.T) {
	s := sitetest.NewStore(t)
	const public = "https://hall.example"
	for want, config := range map[string]Config{
		"must be auto, bosh or websocket": {Transport: "pigeon"},
		"--xmpp-websocket-url":            {Transport: "websocket"},
		"must look like https://":         {PublicURL: "hall.example"},
		"--public-url":                    {SMTP: SMTP{Addr: "127.0.0.1:25", From: "hall@hall.example"}},
		"mail.example.org:587":            {PublicURL: public, SMTP: SMTP{Addr: "127.0.0.1", From: "hall@hall.example"}},
		"SMTP sender":                     {PublicURL: public, SMTP: SMTP{Addr: "127.0.0.1:25"}},
	} {
		config.Store, config.Rooms = s, []Room{{Name: "main"}}
		if _, err := New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}
