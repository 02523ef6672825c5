package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestAPupilsGameOpensOnlyWithinTheGroup(t *testing.T) {
	h := newHall(t)
	teacher, stranger := h.Member("Teacher"), h.Member("Stranger")
	class := storetest.Class(t, h.Store, teacher.Account, "Anicka", "Bertik")
	pupil, classmate := h.LogIn(class[0]), h.LogIn(class[1])
	otherClass := h.LogIn(storetest.Class(t, h.Store, teacher.Account, "Cyril")[0])
	for _, code := range []string{h.play(pupil, teacher, friendly), h.play(teacher, pupil, friendly)} {
		page := "/games/" + code
		for _, path := range []string{page, page + "/timeline", page + "/download?format=sgf", page + "/picture.png", "/api/v1" + page} {
			for _, insider := range []*sitetest.Browser{pupil, classmate, teacher} {
				insider.Get(path).Want(http.StatusOK)
			}
			for _, outsider := range []*sitetest.Browser{h.Visitor(), stranger, otherClass} {
				outsider.Get(path).Want(http.StatusNotFound).Without("Anicka")
			}
		}
		stranger.Call(http.MethodPost, "/api/v1"+page+"/review", "").Want(http.StatusNotFound)
	}
	stranger.Get("/games/" + h.play(teacher, h.Member("Colleague"), friendly)).Want(http.StatusOK)
}

func TestAGameNamesAPrivateEventOnlyToItsOwnPeople(t *testing.T) {
	h := newHall(t)
	ann, bob := h.Member("ann"), h.Member("bob")
	plan := contests.Plan{Name: "Selection", Format: contests.Swiss, Spec: games.Usual, Unlisted: true, Invitational: true}
	id, err := contests.Create(t.Context(), h.Store, contests.Event{Plan: plan, Organiser: ann.Account.ID, Starts: time.Now().Add(time.Hour), Zone: "UTC"}, bob.Account.ID)
	sitetest.Check(t, err)
	page := "/games/" + h.play(ann, bob, func(g *played.Game) { g.Event = id })
	bob.Get(page).Want(http.StatusOK, "Selection")
	h.Visitor().Get(page).Want(http.StatusOK).Without("Selection")
}
