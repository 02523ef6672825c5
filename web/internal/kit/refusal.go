package kit

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store"
)

// Refusal is an answer other than success. Under /api/ it is sent as
// {"error": Code}; elsewhere as a page with the message "http." + Code.
type Refusal struct {
	Status     int
	Code       string
	RetryAfter time.Duration

	sanction *sanction
}

func (e *Refusal) Error() string { return e.Code }

// Refuse returns a refusal.
func Refuse(status int, code string) error { return &Refusal{Status: status, Code: code} }

// The common refusals.
var (
	ErrBadRequest = Refuse(http.StatusBadRequest, "bad-request")
	ErrForbidden  = Refuse(http.StatusForbidden, "forbidden")
	ErrNotFound   = Refuse(http.StatusNotFound, "not-found")
	ErrTooLarge   = Refuse(http.StatusRequestEntityTooLarge, "too-large")
	ErrTooLong    = Refuse(http.StatusBadRequest, "too-long")
)

// ErrBusy refuses work for which the queue is full.
var ErrBusy error = &Refusal{Status: http.StatusServiceUnavailable, Code: "busy", RetryAfter: 2 * time.Second}

// Explain words a refusal for a form that is about to be shown again, and sets
// the page's status. Any other error it hands back.
func (r *Request) Explain(err error) (string, error) {
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		return "", err
	}
	r.status = refusal.Status
	if refusal.RetryAfter > 0 {
		r.W.Header().Set("Retry-After", strconv.Itoa(int((refusal.RetryAfter+time.Second-1)/time.Second)))
	}
	key := "http." + refusal.Code
	switch {
	case !r.Locale.Has(key):
		return r.T("http.bad-request"), nil
	case refusal.sanction != nil:
		return r.T(key) + " " + r.wordSanction(refusal.sanction), nil
	}
	return r.T(key), nil
}

type errorView struct {
	Status  int
	Message string
	Back    string // the page whose form was posted
	Unsent  *Unsent
}

// Passing tells whether the same request may well succeed later.
func (v errorView) Passing() bool {
	return v.Status == http.StatusTooManyRequests || v.Status >= http.StatusInternalServerError
}

func (r *Request) fail(err error) {
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNotFound
	}
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		if r.Context().Err() == nil {
			// The pattern and not the path, which may hold a secret.
			r.site.Log.Error().Err(err).Str("route", r.Pattern).Msg("request failed")
		}
		refusal = &Refusal{Status: http.StatusInternalServerError, Code: "internal"}
	}
	if file, ok := r.W.(*download); ok && file.begun {
		panic(http.ErrAbortHandler) // cuts the connection, so that half a file is not taken for a whole one
	}
	r.W.Header().Del("Content-Disposition")
	message, _ := r.Explain(refusal)
	view := errorView{Status: refusal.Status, Message: message, Unsent: r.unsent()}
	if r.Method == http.MethodPost && r.Referer() != "" && refusal.Status != http.StatusNotFound {
		view.Back = r.here()
	}
	switch {
	case r.isAPI():
		err = r.JSON(refusal.Status, struct {
			Error string `json:"error"`
			*sanction
		}{refusal.Code, refusal.sanction})
	case refusal.Status != http.StatusUnauthorized:
		err = r.site.errorPage.Render(r, Head{Title: message, Width: Medium}, view)
	case view.Unsent != nil && r.site.AskToLogIn != nil:
		err = r.site.AskToLogIn(r, view.Unsent)
	default:
		err = r.Redirect("/login?next=" + url.QueryEscape(r.here()))
	}
	if err != nil {
		http.Error(r.W, message, refusal.Status)
	}
}

// here is the page to come back to: this one, or the one whose form was posted.
func (r *Request) here() string {
	if r.Method == http.MethodGet {
		return r.URL.RequestURI()
	}
	if from, err := url.Parse(cmp.Or(r.PostForm.Get(cameFromField), r.Referer())); err == nil {
		return LocalPath(from.RequestURI())
	}
	return "/"
}
