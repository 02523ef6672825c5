package web

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/presses"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func wantTimes(t *testing.T, answer sitetest.Answer, text string, want int) {
	t.Helper()
	if got := strings.Count(answer.Body, text); got != want {
		t.Fatalf("%q is shown %d times, want %d", text, got, want)
	}
}

func TestASecondPressGetsTheFirstOnesAnswerFromAnyProcess(t *testing.T) {
	h := newHall(t)
	other := newHall(t, func(c *Config) { c.Store = h.Store })
	ann, bob, mod := h.Member("ann"), h.Member("bob"), h.staff("mod", users.Moderator)
	browsers := []*sitetest.Browser{ann, other.LogIn(ann.Account), ann, other.LogIn(ann.Account)}
	for _, form := range []struct {
		path, action string
		typed        []string
		reader       *sitetest.Browser
		list         string
	}{
		{"/mail/new", "/mail/new", []string{"to", "bob", "subject", "Zebra", "body", "x"}, bob, "/mail"},
		{"/forum/new", "/forum/new", []string{"subject", "Zebra", "body", "x"}, bob, "/forum"},
		{"/report/bob", "", []string{"reason", "Zebra"}, mod, "/admin/reports"},
	} {
		fields := ann.Get(form.path).Form(form.action, form.typed...)
		answers := make([]sitetest.Answer, len(browsers))
		var clicks sync.WaitGroup
		for i, b := range browsers {
			clicks.Go(func() { answers[i] = b.Post(form.path, fields...) })
		}
		clicks.Wait()
		for _, answer := range answers {
			if answer.Redirected() != answers[0].Redirected() {
				t.Errorf("%s leads to both %s and %s", form.path, answer.Redirected(), answers[0].Redirected())
			}
		}
		wantTimes(t, form.reader.Get(form.list), "Zebra", 1)
		ann.Post(form.path, ann.Get(form.path).Form(form.action, form.typed...)...).Redirected()
		wantTimes(t, form.reader.Get(form.list), "Zebra", 2)
	}
}

func TestOnlyWhatWasDoneCountsAsAPress(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	page := ann.Get("/mail/new")
	letter := page.Form("/mail/new", "to", "bob", "subject", "Zebra", "body", "x")
	ann.Post("/mail/new", letter...).Want(http.StatusBadRequest)
	bob := h.Member("bob")
	ann.Post("/mail/new", letter...).Redirected()
	ann.Post("/mail/new", page.Form("/mail/new", "to", "bob", "subject", "Zebra", "body", "another text")...).Redirected()
	for range 2 { // a program sends no stamp
		ann.Post("/mail/new", "to", "bob", "subject", "Zebra", "body", "x").Redirected()
	}
	wantTimes(t, bob.Get("/mail"), "Zebra", 4)
}

func TestASecondPressAtSignUpLogsIn(t *testing.T) {
	h := newHall(t)
	fields := h.Visitor().Get("/signup").Form("/signup", "nick", "ann", "password", secret, "password2", secret)
	h.Visitor().Post("/signup", fields...).Redirected() // the browser drops this answer, with its cookie
	ann := h.Visitor()
	ann.Post("/signup", fields...).Redirected()
	wantLoggedIn(t, ann, true)
}

func TestReloadingABotsNewKeyIssuesNoOther(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	fields := ann.Get("/account/bots").Form("/account/bots", "nick", "Golem")
	key := regexp.MustCompile(`herna_\w+`).FindString(ann.Post("/account/bots", fields...).Body)
	ann.Post("/account/bots", fields...).Want(http.StatusOK, key)
	var stored []byte
	check(t, h.Store.Reader.QueryRowContext(t.Context(), `SELECT answer FROM presses`).Scan(&stored))
	if bytes.Contains(stored, []byte("Body")) {
		t.Error("the page with the key is stored unsealed")
	}
	check(t, presses.Purge(t.Context(), h.Store, time.Now().Add(time.Hour)))
	ann.Post("/account/bots", fields...).Want(http.StatusConflict, "already been sent").Without(key)
	_, err := bots.Session(t.Context(), h.Store, key)
	check(t, err)
}

func TestAFormOutlivesItsSession(t *testing.T) {
	h := newHall(t)
	ann, bob := h.signUp("ann", ""), h.Member("bob")
	letter := ann.Get("/mail/new").Form("/mail/new", "to", "bob", "subject", "Zebra", "body", "A <long> letter\nof two lines")
	password := ann.Get("/account/security").Form("/account/password", "current", secret, "password", "another horse")
	check(t, users.EndSessions(t.Context(), h.Store, ann.Account.ID, 0))
	ann.Post("/account/password", password...).Want(http.StatusSeeOther).Without("horse")

	login := ann.Post("/mail/new", letter...).Want(http.StatusUnauthorized, "not logged in any more", "A &lt;long&gt; letter")
	login = ann.Post("/login", login.Form("/login", "nick", "ann", "password", "wrong horse")...).Want(http.StatusUnauthorized)
	offer := ann.Post("/login", login.Form("/login", "nick", "ann", "password", secret)...).Want(http.StatusOK, "Send it now")
	bob.Get("/mail").Without("Zebra")
	ann.Post("/mail/new", offer.Form("/mail/new")...).Redirected()
	bob.Get("/mail/1").Want(http.StatusOK, "Zebra", "A &lt;long&gt; letter\nof two lines")
}

func TestAnErrorPageGivesTheTextBack(t *testing.T) {
	h := newHall(t)
	ann, bob := h.Member("ann"), h.Member("bob")
	ann.Post("/forum/new", "subject", "Zebra", "body", "x").Redirected()
	answer := bob.Get("/forum/1").Form("/forum/1?page=1#answer", "body", "A careful answer")
	ann.Post("/forum/posts/1/delete").Redirected()
	bob.Post("/forum/1", answer...).Want(http.StatusNotFound, "A careful answer").Without("Send it now")
}

func TestAPhotoLosesNoTypedField(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	send := func(path, city string, file []byte) sitetest.Answer {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		part, err := form.CreateFormFile("photo", "me.png")
		check(t, err)
		_, err = part.Write(file)
		check(t, err)
		check(t, form.WriteField("city", city))
		check(t, form.Close())
		return ann.Send(http.MethodPost, path, form.FormDataContentType(), &body)
	}
	send("/account/photo", "Brno", make([]byte, 9<<20)).Want(http.StatusRequestEntityTooLarge, "at most 8 MB", `value="Brno"`)
	send("/account/photo", strings.Repeat("x", 200<<10), nil).Want(http.StatusRequestEntityTooLarge)
	send("/account/photo/delete", "Cheb", nil).Redirected()
	ann.Get("/account").Want(http.StatusOK, `value="Cheb"`)
}

func TestALanguageChosenBeforeLoggingInIsKept(t *testing.T) {
	h := newHall(t)
	h.signUp("ann", "")
	h.signUp("bob", "")
	b := h.Visitor()
	b.Post("/language", "language", "cs").Redirected()
	b.Post("/login", "nick", "ann", "password", secret).Redirected()
	b.Get("/").Want(http.StatusOK, `<html lang="cs"`)
	b.Post("/logout").Redirected()
	b.Post("/login", "nick", "bob", "password", secret).Redirected()
	b.Get("/").Want(http.StatusOK, `<html lang="en"`)
}
