package firstadmin

import (
	"net/http"
	"testing"

	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

func offered(t *testing.T) (hall *sitetest.Hall, link *Link, path string) {
	hall = sitetest.New(t, func(s *kit.Site) { link = Mount(s) })
	path, err := link.Offer(t.Context())
	sitetest.Check(t, err)
	return hall, link, path
}

func TestTheLinkMakesOneAdminOnce(t *testing.T) {
	hall, link, path := offered(t)
	ann, bob := hall.Member("Ann"), hall.Member("Bob")
	hall.Visitor().Get(path).Want(http.StatusOK, "/signup?next=")
	bob.Post(path + "x").Want(http.StatusNotFound)
	form := ann.Get(path).Want(http.StatusOK, "Ann").Form(path)
	for range 2 { // a double click
		if to := ann.Post(path, form...).Redirected(); to != "/admin" {
			t.Errorf("the new admin is sent to %s", to)
		}
	}
	staff, err := moderation.Staff(t.Context(), hall.Store)
	if err != nil || len(staff) != 1 || staff[0].Nick != "Ann" || staff[0].Role != users.Admin {
		t.Fatalf("the staff is %v, %v", staff, err)
	}
	if again, err := link.Offer(t.Context()); again != "" || err != nil {
		t.Errorf("a hall with an admin offers %q, %v", again, err)
	}
	sitetest.Check(t, moderation.Appoint(t.Context(), hall.Store, 0, ann.Account.ID, ""))
	bob.Post(path).Want(http.StatusNotFound, "no longer works")
}

func TestAnAdminFromTheCommandLineSpendsTheLink(t *testing.T) {
	hall, _, path := offered(t)
	sitetest.Check(t, moderation.Appoint(t.Context(), hall.Store, 0, hall.Member("Ann").Account.ID, users.Admin))
	hall.Member("Bob").Post(path).Want(http.StatusNotFound)
}
