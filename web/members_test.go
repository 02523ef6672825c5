package web

import (
	"bytes"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestImportedMembersAreMailedTheirLinksInTheHallsName(t *testing.T) {
	h, received := newMailingHall(t)
	admin := h.staff("secretary", users.Admin)
	admin.Post("/admin/hall", "name", "Klub", "game", "renju").Redirected()
	const file = "nick,rating,email,name\nJana,2000,jana@club.example,=Jana Malá\n"
	var links, notes bytes.Buffer
	shell := MemberImport{Store: h.Store, Encoding: "utf-8", Out: &links, Notes: &notes}
	if err := shell.Run(t.Context(), strings.NewReader(file+"secretary,many\n")); err == nil || strings.Count(err.Error(), "\nLine 3: ") != 2 {
		t.Errorf("a bad file gives %v", err)
	}
	h.Visitor().Get("/api/v1/players/Jana").Want(http.StatusNotFound)
	sitetest.Check(t, shell.Run(t.Context(), strings.NewReader(file)))
	printed := regexp.MustCompile(`Jana,'=Jana Malá,jana@club.example,(/claim/\w+)`).FindStringSubmatch(links.String())
	if printed == nil {
		t.Fatalf("the links are %q", links.String())
	}
	h.Visitor().Get("/api/v1/players/Jana").Want(http.StatusOK, `"overall":2000`)

	admin.Post("/admin/members/mail").Redirected()
	mailed := nextLink(t, received, "jana@club.example", "Klub: Claim your account")
	jana := h.Visitor()
	jana.Get(printed[1]).Want(http.StatusOK, "Jana Malá")
	jana.Post(mailed, "password", "long enough", "password2", "long enough").Redirected()
	wantLoggedIn(t, jana, true)
	h.Visitor().Get("/players/Jana").Want(http.StatusOK, "2000").Without("Malá")
	h.Visitor().Get(printed[1]).Want(http.StatusNotFound)
}
