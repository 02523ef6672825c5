package kept_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store/analyses"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
	"github.com/herna-hall/herna/web/internal/admin"
	"github.com/herna-hall/herna/web/internal/kept"
	"github.com/herna-hall/herna/web/internal/schools"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const (
	own  = "/api/v1/analyses/k1"
	tree = `{"start":{"game":"renju","opening":"rif","size":15,"black":[],"white":[],"next":"black"},"about":{"black":"ann"},` +
		`"moves":["h8","h9","i9","choose:black","i9"],"depths":[0,1,2,3,1],"notes":{"-1":{"comment":"Přímé 花月"},"4":{"labels":[["a1","x"]]}}}`
)

func save(b *sitetest.Browser, revision int, name, tree string) sitetest.Answer {
	return b.Call(http.MethodPut, own, fmt.Sprintf(`{"name":%q,"revision":%d,"stamp":"s%[2]d","tree":%s}`, name, revision, tree))
}

// share returns the link's address, and that of its content.
func share(t *testing.T, b *sitetest.Browser) (page, content string) {
	t.Helper()
	var answer struct{ Link string }
	sitetest.Check(t, json.Unmarshal([]byte(b.Call(http.MethodPut, own+"/link", "").Want(http.StatusOK).Body), &answer))
	return answer.Link, strings.Replace(answer.Link, "/a/", "/api/v1/shared-analyses/", 1)
}

func TestAnAnalysisIsItsAuthorsAlone(t *testing.T) {
	h := sitetest.New(t, kept.Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	save(h.Visitor(), 0, "Mine", tree).Want(http.StatusUnauthorized)
	save(ann, 0, " <b>My\n opening ", tree).Want(http.StatusOK, `"revision":1`)
	save(ann, 0, "Pressed twice", tree).Want(http.StatusConflict, "analysis-changed")
	ann.Get(own+"?stamp=s0").Want(http.StatusOK, `"revision":1,"stamped":1`, tree)
	ann.Get("/analyses").Want(http.StatusOK, "&lt;b&gt;My opening", `href="/analysis?kept=k1"`).Without("Pressed twice")

	bob.Get(own).Want(http.StatusNotFound)
	save(bob, 1, "", tree).Want(http.StatusNotFound)
	bob.Call(http.MethodPut, own+"/link", "").Want(http.StatusNotFound)
	bob.Post("/analyses/k1/name", "name", "Stolen").Want(http.StatusNotFound)
	bob.Post("/analyses/k1/delete").Redirected()
	bob.Get("/analyses").Want(http.StatusOK).Without("opening")

	ann.Post("/analyses/k1/name", "name", "Renamed").Redirected()
	ann.Post("/analyses/k1/name", "name", " ").Want(http.StatusBadRequest, "1 to 100")
	save(ann, 1, "The old name", `{"start":{"game":"go","size":26,"black":[],"white":[],"next":"black","options":{"size":9}},"moves":[],"depths":[],"notes":{}}`).
		Want(http.StatusOK, `"revision":2`)
	ann.Get(own+"?stamp=s0").Want(http.StatusOK, `"revision":2,"stamped":1`)
	ann.Get(own + "?stamp=lost").Want(http.StatusOK).Without("stamped")
	ann.Get("/analyses").Want(http.StatusOK, "Renamed", `href="/analysis/go?kept=k1"`)
	ann.Post("/analyses/k1/delete").Redirected()
	save(ann, 2, "", tree).Want(http.StatusNotFound)
}

func TestAPageSavesNothingIntoTheNextMembersAccount(t *testing.T) {
	h := sitetest.New(t, kept.Mount)
	ann, bob := h.Member("ann"), h.Member("bob")
	anns, body := fmt.Sprintf("%s?owner=%d", own, ann.Account.ID), `{"name":"Secret","stamp":"s","tree":`+tree+`}`
	bob.Call(http.MethodPut, anns, body).Want(http.StatusForbidden, "other-member")
	bob.Get(anns).Want(http.StatusForbidden, "other-member")
	bob.Get(own).Want(http.StatusNotFound)
	ann.Call(http.MethodPut, anns, body).Want(http.StatusOK, fmt.Sprintf(`"owner":"%d"`, ann.Account.ID))
}

func TestWhatABoardCouldNotOpenIsRefused(t *testing.T) {
	ann := sitetest.New(t, kept.Mount).Member("ann")
	for good, bad := range map[string]string{
		`"renju"`: `"chess"`, `"rif"`: `"pro"`, `"size":15`: `"size":1000`, `"black":[]`: `"black":null`, `"h9"`: `"<b>"`,
		`2,3,1]`: `2,4,1]`, `3,1]`: `3]`, `"4":`: `"5":`, `"a1"`: `""`, `"next":"black"`: `"next":"black","options":[1]`,
	} {
		save(ann, 0, "Name", strings.Replace(tree, good, bad, 1)).Want(http.StatusBadRequest, "bad-analysis")
	}
	save(ann, 0, strings.Repeat("ř", analyses.LongestName+1), tree).Want(http.StatusBadRequest, "bad-analysis-name")
	save(ann, 0, "Name", strings.Replace(tree, "Přímé", strings.Repeat("<", analyses.MostBytes), 1)).Want(http.StatusRequestEntityTooLarge)
	save(ann, 0, "Name", strings.Replace(tree, "Přímé", strings.Repeat("<", analyses.MostBytes-len(tree)), 1)).Want(http.StatusOK)
}

func TestALinkLastsUntilItIsWithdrawn(t *testing.T) {
	h := sitetest.New(t, kept.Mount)
	ann, visitor := h.Member("ann"), h.Visitor()
	save(ann, 0, "Mine", tree).Want(http.StatusOK)
	page, content := share(t, ann)
	if again, _ := share(t, ann); again != page {
		t.Errorf("a second press turned %s into %s", page, again)
	}
	if to := visitor.Get(page).Redirected(); to != "/analysis?shared="+page[len("/a/"):] {
		t.Errorf("it leads to %s", to)
	}
	visitor.Get(content).Want(http.StatusOK, `"author":"ann"`, tree).Without("k1")
	ann.Get(content).Want(http.StatusOK, `"key":"k1"`)
	h.Member("bob").Call(http.MethodDelete, content, "").Want(http.StatusForbidden)

	ann.Post("/analyses/k1/link", "withdraw", "1").Redirected()
	share(t, ann)
	visitor.Get(page).Want(http.StatusNotFound)
	visitor.Get(content).Want(http.StatusNotFound)
}

func TestModeratorsDealWithASharedAnalysis(t *testing.T) {
	h := sitetest.New(t, kept.Mount, admin.Mount)
	ann, bob, mod := h.Member("ann"), h.Member("bob"), h.Member("mod")
	sitetest.Check(t, moderation.Appoint(t.Context(), h.Store, 0, mod.Account.ID, users.Moderator))
	save(ann, 0, "Rude name", tree).Want(http.StatusOK)
	page, content := share(t, ann)
	query := "?analysis=" + page[len("/a/"):]
	bob.Get("/report/mod" + query).Want(http.StatusNotFound)
	bob.Post("/report/ann"+query, "reason", "Look").Redirected()
	mod.Get("/admin/reports").Want(http.StatusOK, page, "Rude name", "Přímé 花月")

	sitetest.Check(t, moderation.Mute(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID, Until: time.Now().Add(time.Hour)}))
	bob.Get(content).Want(http.StatusNotFound)
	save(ann, 1, "", tree).Want(http.StatusOK)
	ann.Call(http.MethodPut, own+"/link", "").Want(http.StatusForbidden, "muted")
	mod.Get(content).Want(http.StatusOK, `"moderated":true`)
	sitetest.Check(t, moderation.Mute(t.Context(), h.Store, moderation.Sanction{Account: ann.Account.ID}))
	bob.Get(content).Want(http.StatusOK)

	mod.Call(http.MethodDelete, content, "").Want(http.StatusOK)
	bob.Get(content).Want(http.StatusNotFound)
	mod.Get("/admin/audit").Want(http.StatusOK, "Withdrew a shared analysis", "Rude name")
	ann.Call(http.MethodPut, own+"/link", "").Want(http.StatusForbidden, "analysis-barred")
	ann.Get(own).Want(http.StatusOK, tree)
}

func TestAPupilKeepsAnalysesButSharesNone(t *testing.T) {
	h := sitetest.New(t, kept.Mount, schools.Mount)
	pupil := h.LogIn(storetest.Class(t, h.Store, h.Member("Teacher").Account, "Anicka")[0])
	save(pupil, 0, "Homework", tree).Want(http.StatusOK)
	pupil.Post("/analyses/k1/name", "name", "Done").Redirected()
	pupil.Get("/analyses").Want(http.StatusOK, "Done").Without("/link")
	pupil.Call(http.MethodPut, own+"/link", "").Want(http.StatusForbidden, "pupil")
	pupil.Post("/analyses/k1/link").Want(http.StatusForbidden)
	pupil.Post("/analyses/k1/delete").Redirected()
}
