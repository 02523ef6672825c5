package web

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestATeacherMakesAccountsAndResetsTheirPasswords(t *testing.T) {
	h := newHall(t)
	teacher, other := h.Member("Teacher"), h.Member("Other")
	teacher.Post("/school", "name", "5B", "list", "Jana").Want(http.StatusConflict, "needs a teacher")
	storetest.Class(t, h.Store, teacher.Account)
	storetest.Class(t, h.Store, other.Account)
	slips := func(sheet sitetest.Answer) [][]string {
		return regexp.MustCompile(`<code>(.+?)</code>.*?<code>(.+?)</code>`).FindAllStringSubmatch(sheet.Want(http.StatusOK).Body, -1)
	}
	logIn := func(b *sitetest.Browser, slip []string) sitetest.Answer {
		return b.Call(http.MethodPost, "/api/v1/sessions", fmt.Sprintf(`{"nick":%q,"password":%q}`, slip[1], slip[2]))
	}
	teacher.Post("/school/1/pupils", "list", "Jana Malá\r\n\r\njana malá").Want(http.StatusBadRequest, "Line 3: This name is on the list twice")
	made := slips(teacher.Post("/school/1/pupils", "list", "1.\tJana\tMalá\r\n2) Jana Velká\r\nGuest"))
	if len(made) != 3 || !regexp.MustCompile(`^Jana\d{3} Jana\d{3} Pupil\d{3}$`).MatchString(made[0][1]+" "+made[1][1]+" "+made[2][1]) {
		t.Fatalf("the slips are %v", made)
	}
	teacher.Post("/school/1/pupils", "list", "Jana Malá").Want(http.StatusBadRequest, "not in the group already")
	jana := h.Visitor()
	logIn(jana, made[0]).Want(http.StatusOK)
	for _, outsider := range []*sitetest.Browser{other, jana} {
		outsider.Get("/school/1").Without("Malá").Want(http.StatusNotFound)
	}
	other.Post("/school/1/passwords", "pupil", "all").Want(http.StatusNotFound)
	other.Post("/school/2/passwords", "pupil", "3").Want(http.StatusNotFound)

	reset := slips(teacher.Post("/school/1/passwords", "pupil", "3"))
	jana.Get("/mail").Redirected()
	logIn(jana, made[0]).Want(http.StatusUnauthorized)
	logIn(jana, reset[0]).Want(http.StatusOK)
	logIn(h.Visitor(), made[1]).Want(http.StatusOK)
	teacher.Post("/school/1/remove", "pupil", "3", "sure", "on").Redirected()
	teacher.Get("/school/1").Want(http.StatusOK, "Velká").Without("Malá")
}

func TestNoAddressShowsAPupilToAnOutsider(t *testing.T) {
	h := newHall(t)
	teacher, stranger := h.Member("Teacher"), h.Member("Stranger")
	class := storetest.Class(t, h.Store, teacher.Account, "Anicka", "Bertik")
	pupil := h.LogIn(class[1])
	for _, path := range []string{"/players/%s", "/players/%s/games", "/players/%s/events", "/api/v1/players/%s", "/api/v1/players/%s/games"} {
		stranger.Get(fmt.Sprintf(path, "Teacher")).Want(http.StatusOK)
		stranger.Get(fmt.Sprintf(path, "anicka")).Want(http.StatusNotFound)
		h.Visitor().Get(fmt.Sprintf(path, "anicka")).Want(http.StatusNotFound)
	}
	pupil.Get("/players/Anicka").Want(http.StatusOK).Without("Surname")
	pupil.Post("/mail/new", "to", "Anicka", "subject", "Hi", "body", "Hi").Redirected()
	teacher.Post("/contacts/Anicka").Redirected()
	stranger.Post("/contacts/Anicka").Want(http.StatusNotFound)
	for _, path := range []string{"/account/email", "/account/jabber", "/account/bots", "/account/photo", "/forum/new", "/events/new"} {
		pupil.Post(path).Want(http.StatusForbidden, "Ask your teacher")
	}

	event := func(invited string) []string {
		return []string{
			"name", "Class cup", "starts", time.Now().AddDate(0, 0, 2).Format("2006-01-02T12:00"), "zone", "UTC", "game", "gomoku/none",
			"minutes", "5", "format", "swiss", "rounds", "1", "rated", "on", "invited", invited,
		}
	}
	stranger.Post("/events/new", event("Anicka")...).Want(http.StatusUnprocessableEntity)
	teacher.Post("/events/new", event("Anicka Stranger")...).Want(http.StatusUnprocessableEntity)
	open := stranger.Post("/events/new", append([]string{"name", "Open"}, event("")...)...).Redirected()
	cup := teacher.Post("/events/new", event("Anicka Bertik")...).Redirected()
	if e, err := contests.Find(t.Context(), h.Store, 2); err != nil || e.Rated || !e.Private() {
		t.Errorf("the class plays %+v, %v", e.Plan, err)
	}
	pupil.Post(open, "do", "enter").Want(http.StatusUnprocessableEntity)
	pupil.Post(cup, "do", "enter").Redirected()
	stranger.Get(cup).Want(http.StatusNotFound)
	for _, path := range []string{"/", "/events", open, "/ladders/overall?q=a", "/seeks", "/players/Teacher", "/players/Teacher/events"} {
		stranger.Get(path).Want(http.StatusOK).Without("Anicka", "Bertik", "Class cup")
	}
}
