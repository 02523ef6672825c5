package sitetest

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
)

var origin = &url.URL{Scheme: "http", Host: "example.com"} // httptest's own

// Browser keeps one person's cookies. It follows no redirects.
type Browser struct {
	Account users.Account
	Header  http.Header // sent with every request
	Addr    string      // host:port

	hall *Hall
	jar  *cookiejar.Jar
}

// Visitor returns a browser with no session.
func (h *Hall) Visitor() *Browser {
	jar, err := cookiejar.New(nil)
	Check(h.T, err)
	return &Browser{Header: http.Header{}, Addr: "192.0.2.1:1234", hall: h, jar: jar}
}

// Member returns the browser of a new member, who has no password.
func (h *Hall) Member(nick string) *Browser {
	h.T.Helper()
	return h.LogIn(storetest.Member(h.T, h.Store, nick))
}

// LogIn returns a browser with a new session of an account.
func (h *Hall) LogIn(account users.Account) *Browser {
	h.T.Helper()
	session, err := users.StartSession(h.T.Context(), h.Store, account, "")
	Check(h.T, err)
	b := h.Visitor()
	b.Account = account
	b.jar.SetCookies(origin, []*http.Cookie{{Name: kit.SessionCookie, Value: session.Secret}})
	return b
}

// Get fetches a path.
func (b *Browser) Get(path string) Answer { return b.Send(http.MethodGet, path, "", nil) }

// Post submits a form, given as pairs of names and values.
func (b *Browser) Post(path string, pairs ...string) Answer {
	form := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return b.Send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// Call sends JSON.
func (b *Browser) Call(method, path, body string) Answer {
	return b.Send(method, path, "application/json", strings.NewReader(body))
}

// Send makes any request.
func (b *Browser) Send(method, path, contentType string, body io.Reader) Answer {
	request := httptest.NewRequestWithContext(b.hall.T.Context(), method, path, body)
	request.Header, request.RemoteAddr = b.Header.Clone(), b.Addr
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	for _, cookie := range b.jar.Cookies(origin) {
		request.AddCookie(cookie)
	}
	recorder := httptest.NewRecorder()
	b.hall.Handler.ServeHTTP(recorder, request)
	answer := Answer{Status: recorder.Code, Header: recorder.Header(), Body: recorder.Body.String(), t: b.hall.T, asked: method + " " + path}
	b.jar.SetCookies(origin, (&http.Response{Header: answer.Header}).Cookies())
	answer.checkMessages()
	return answer
}
