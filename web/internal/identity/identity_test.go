package identity

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/herna-hall/herna/store/identity"
	"github.com/herna-hall/herna/store/imports"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/accounts"
	"github.com/herna-hall/herna/web/internal/api"
	"github.com/herna-hall/herna/web/internal/front"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/ladders"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func newHall(t *testing.T) (hall *sitetest.Hall, admin *sitetest.Browser) {
	hall = sitetest.New(t, Mount, front.Mount, ladders.Mount, api.Mount, func(s *kit.Site) { accounts.Mount(s, nil) })
	admin = hall.Member("Secretary")
	sitetest.Check(t, moderation.Appoint(t.Context(), hall.Store, 0, admin.Account.ID, users.Admin))
	return hall, admin
}

func TestTheHallTakesItsOwnNameLookAndGames(t *testing.T) {
	hall, admin := newHall(t)
	visitor := hall.Visitor()
	form := []string{"name", "Renju <Club>", "colour", "#FFDD00", "introduction", "We **meet**<script>x</script>", "contact", "Room 7"}
	hall.Member("Ann").Post("/admin/hall", form...).Want(http.StatusForbidden)
	admin.Post("/admin/hall", form...).Want(http.StatusBadRequest, "at least one game", "Room 7")
	admin.Post("/admin/hall", "game", "renju", "colour", "red;}").Want(http.StatusBadRequest, "#1a2b3c")
	visitor.Get("/").Want(http.StatusOK, "<title>Herna</title>").Without("colours.css")

	admin.Post("/admin/hall", append(form, "game", "renju")...).Redirected()
	visitor.Get("/").Want(http.StatusOK, "<title>Renju &lt;Club&gt;</title>", "<strong>meet</strong>", "/hall/colours.css?v=1").Without("Herna", "<script>x")
	visitor.Get("/hall/colours.css").Want(http.StatusOK, "--beam: #ffdd00; --on-beam: #000000")
	visitor.Get("/hall/manifest.webmanifest").Want(http.StatusOK, `"name":"Renju \u003cClub\u003e"`, `"theme_color":"#ffdd00"`)
	visitor.Get("/contact").Want(http.StatusOK, "Room 7")
	visitor.Get("/api/v1/catalogue").Want(http.StatusOK, "renju").Without("pente")
	first, more, _ := strings.Cut(visitor.Get("/ladders").Want(http.StatusOK, `/ladders/renju" aria-current`).Body, "<details")
	if strings.Count(first, `"/ladders/`) != 1 || !strings.Contains(more, "/ladders/overall") {
		t.Errorf("the ladders shown first are in\n%s", first)
	}
}

func TestALogoKeepsItsShapeUntilItIsRemoved(t *testing.T) {
	hall, admin := newHall(t)
	upload := func(file []byte) sitetest.Answer {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		sitetest.Check(t, form.WriteField("game", "renju"))
		part, err := form.CreateFormFile("logo", "logo.png")
		sitetest.Check(t, err)
		_, _ = part.Write(file)
		sitetest.Check(t, form.Close())
		return admin.Send(http.MethodPost, "/admin/hall", form.FormDataContentType(), &body)
	}
	var file bytes.Buffer
	wide := image.NewRGBA(image.Rect(0, 0, 40, 10))
	draw.Draw(wide, wide.Bounds(), image.Black, image.Point{}, draw.Src)
	sitetest.Check(t, png.Encode(&file, wide))
	upload([]byte("<svg/>")).Want(http.StatusBadRequest, "not a JPEG")
	upload(file.Bytes()).Redirected()
	admin.Post("/admin/hall", "game", "renju").Redirected()
	logo, err := png.Decode(strings.NewReader(hall.Visitor().Get("/hall/icon-192.png").Want(http.StatusOK).Body))
	sitetest.Check(t, err)
	if logo.At(96, 10) != (color.NRGBA{}) || logo.At(1, 96) != (color.NRGBA{A: 255}) {
		t.Errorf("the logo has %v above and %v at its edge", logo.At(96, 10), logo.At(1, 96))
	}
	admin.Post("/admin/hall", "game", "renju", "remove-logo", "on").Redirected()
	if to := hall.Visitor().Get("/hall/icon-192.png").Redirected(); to != "/static/icon-192.png" {
		t.Errorf("without a logo the icon is %s", to)
	}
}

func TestTheVersionThatEachMemberAcceptedIsRecorded(t *testing.T) {
	hall, admin := newHall(t)
	wantAccepted := func(nick string, version int, want bool) {
		t.Helper()
		account, err := users.ByNick(t.Context(), hall.Store, nick)
		sitetest.Check(t, err)
		if at, err := identity.Accepted(t.Context(), hall.Store, account.ID, version); err != nil || at.IsZero() == want {
			t.Errorf("%s accepted version %d at %v, %v", nick, version, at, err)
		}
	}
	for _, text := range []string{"First rules", "Second rules", "Second rules"} {
		admin.Post("/admin/hall/terms", "text", text, "privacy", "We keep games").Redirected()
	}
	ann, form := hall.Visitor(), []string{"nick", "Ann", "password", "long enough", "password2", "long enough"}
	ann.Get("/terms?version=1").Want(http.StatusOK, "First rules")
	ann.Post("/signup", form...).Want(http.StatusBadRequest, "Please accept", `name="terms" value="2"`)
	ann.Post("/signup", append(form, "terms", "1")...).Want(http.StatusConflict, "have just changed")
	ann.Post("/signup", append(form, "terms", "2")...).Redirected()
	ann.Get("/").Without("yet to accept")
	wantAccepted("Ann", 2, true)

	steps, err := imports.Run(t.Context(), hall.Store, 0, []imports.Member{{Line: 2, Nick: "Jana"}}, false)
	sitetest.Check(t, err)
	hall.Visitor().Post("/claim/"+steps[0].Secret, form...).Want(http.StatusBadRequest, "Please accept")
	hall.Visitor().Post("/claim/"+steps[0].Secret, append(form, "terms", "2")...).Redirected()
	wantAccepted("Jana", 2, true)

	hall.Visitor().Call(http.MethodPost, "/api/v1/accounts", `{"nick":"Bob","password":"long enough"}`).Want(http.StatusCreated)
	wantAccepted("Bob", 2, false)
	bob := hall.Visitor()
	asked := bob.Post("/login", "nick", "Bob", "password", "long enough", "next", "/play").Redirected()
	bob.Get("/").Want(http.StatusOK, "yet to accept")
	if to := bob.Post("/terms", bob.Get(asked).Want(http.StatusOK, "Second rules").Form("/terms")...).Redirected(); to != "/play" {
		t.Errorf("after the terms comes %s", to)
	}
	wantAccepted("Bob", 2, true)

	admin.Post("/admin/hall/terms", "text", "Third rules").Redirected()
	ann.Get("/").Want(http.StatusOK, "yet to accept")
	admin.Post("/admin/hall/terms").Redirected()
	ann.Get("/").Without("yet to accept", "/terms")
}
