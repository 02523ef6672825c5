package web

import (
	"bytes"
	"encoding/json"
	"image"
	"image/jpeg"
	"image/png"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestARefusedSignUpKeepsWhatWasTyped(t *testing.T) {
	newHall(t).Visitor().Post("/signup", "nick", "ann", "password", secret, "password2", "other horse", "email", "ann@club.example").
		Want(http.StatusBadRequest, "passwords differ", `value="ann"`, `value="ann@club.example"`).Without(secret)
}

func TestChangingThePasswordLogsOtherDevicesOut(t *testing.T) {
	h := newHall(t)
	ann := h.signUp("ann", "")
	phone := h.LogIn(ann.Account)
	change := func(current string) sitetest.Answer {
		return ann.Post("/account/password", "current", current, "password", "another horse", "password2", "another horse")
	}
	change("wrong horse").Want(http.StatusForbidden, "not your current password")
	wantLoggedIn(t, phone, true)
	change(secret).Redirected()
	wantLoggedIn(t, phone, false)
	wantLoggedIn(t, ann, true)
	phone.Post("/login", "nick", "ann", "password", secret).Want(http.StatusUnauthorized)
	phone.Post("/login", "nick", "ann", "password", "another horse").Redirected()

	ann.Post("/account/logout").Redirected()
	wantLoggedIn(t, phone, false)
	wantLoggedIn(t, ann, false)
}

func TestABannedAccountCannotLogIn(t *testing.T) {
	h := newHall(t)
	ann := h.signUp("ann", "")
	check(t, moderation.Ban(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID, Until: users.Forever}))
	wantLoggedIn(t, ann, false)
	ann.Post("/login", "nick", "ann", "password", secret).Want(http.StatusForbidden, "banned")
}

func TestTheLanguageFollowsTheBrowserAndThenTheAccount(t *testing.T) {
	h := newHall(t)
	visitor := h.Visitor()
	visitor.Header.Set("Accept-Language", "cs-CZ,cs;q=0.9")
	visitor.Get("/nowhere").Want(http.StatusNotFound, `lang="cs"`, "Taková stránka neexistuje.")
	visitor.Post("/language", "language", "en").Redirected()
	visitor.Get("/nowhere").Want(http.StatusNotFound, "There is no such page.")
	visitor.Post("/language", "language", "xx").Want(http.StatusBadRequest)

	ann := h.Member("ann")
	ann.Post("/language", "language", "cs").Redirected()
	h.LogIn(ann.Account).Get("/ladders").Want(http.StatusOK, "Žebříčky")
}

func TestAProfileShowsTextAsTextAndNeverAChildsAge(t *testing.T) {
	h := newHall(t)
	ann, visitor := h.Member("ann"), h.Visitor()
	born := func(years, days int) string { return time.Now().UTC().AddDate(-years, 0, days).Format(time.DateOnly) }
	ann.Post("/account", "name", "<script>x</script>", "born", born(30, -2), "country", "CZ", "city", "Brno",
		"link", "club.example/ann", "about", "one\r\n<i>two</i>").Redirected()
	visitor.Get("/players/ANN").
		Want(http.StatusOK, "&lt;script&gt;x", "30 years old", "Czechia", "Brno", `href="https://club.example/ann"`, "one\n&lt;i&gt;two").
		Without("<script>x", born(30, -2))

	ann.Post("/account", "born", born(18, 2)).Redirected()
	visitor.Get("/players/ann").Want(http.StatusOK).Without("years old", "Brno")

	for field, value := range map[string]string{
		"link": "javascript:alert(1)", "born": born(0, 2), "country": "ZZ", "city": strings.Repeat("ř", users.LongestName+1),
	} {
		ann.Post("/account", field, value, "about", "worth keeping").Want(http.StatusBadRequest, `role="alert"`, "worth keeping")
	}
}

func upload(t *testing.T, b *sitetest.Browser, file []byte) sitetest.Answer {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("photo", "me.png")
	check(t, err)
	_, err = part.Write(file)
	check(t, err)
	check(t, form.Close())
	return b.Send(http.MethodPost, "/account/photo", form.FormDataContentType(), &body)
}

func TestAPhotoIsReEncoded(t *testing.T) {
	h := newHall(t)
	ann := h.Member("ann")
	upload(t, ann, []byte("<svg onload='x'/>")).Want(http.StatusBadRequest, "not a JPEG")
	upload(t, ann, make([]byte, 9<<20)).Want(http.StatusRequestEntityTooLarge)

	var file bytes.Buffer
	check(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 60, 40))))
	upload(t, ann, append(file.Bytes(), "a stowaway"...)).Redirected()
	served := h.Visitor().Get("/players/ann/photo").Want(http.StatusOK).Without("a stowaway")
	if size, err := jpeg.DecodeConfig(strings.NewReader(served.Body)); err != nil || size.Width != 320 || size.Height != 320 {
		t.Errorf("served %+v, %v", size, err)
	}
	ann.Post("/account/photo/delete").Redirected()
	ann.Get("/players/ann/photo").Want(http.StatusNotFound)
}

func TestDownloadingAndDeletingAnAccount(t *testing.T) {
	h := newHall(t)
	ann, bob := h.signUp("annika", "annika@club.example"), h.Member("bob")
	game := h.play(ann, bob)
	ann.Post("/account", "city", "Brno").Redirected()
	bob.Post("/contacts/annika").Redirected()
	bob.Post("/mail/new", "to", "annika", "subject", "Rematch", "body", "Tomorrow?").Redirected()

	data := ann.Get("/account/data.json").Want(http.StatusOK, "annika@club.example", "Brno", "Tomorrow?", game, "192.0.2.1").Without("argon2")
	if !json.Valid([]byte(data.Body)) {
		t.Errorf("not JSON:\n%s", data.Body)
	}

	ann.Post("/account/delete", "current", "wrong horse").Want(http.StatusForbidden)
	ann.Post("/account/delete", "current", secret).Redirected()
	wantLoggedIn(t, ann, false)
	bob.Get("/players/annika").Want(http.StatusNotFound)
	bob.Get("/players/bob/games").Want(http.StatusOK, game, "Deleted-1")
	for _, path := range []string{"/", "/ladders", "/contacts", "/mail/sent", "/players/bob/games", "/players/bob/opponents", "/players/Deleted-1"} {
		bob.Get(path).Want(http.StatusOK).Without("annika", "Brno")
	}
}

func TestTheLastAdminCannotDeleteTheirAccount(t *testing.T) {
	h := newHall(t)
	ann := h.signUp("annika", "")
	sitetest.Check(t, moderation.Appoint(t.Context(), h.Store, 0, ann.Account.ID, users.Admin))
	ann.Post("/account/delete", "current", secret).Want(http.StatusConflict, "Appoint another first")
	wantLoggedIn(t, ann, true)
	h.staff("bob", users.Admin)
	ann.Post("/account/delete", "current", secret).Redirected()
}
