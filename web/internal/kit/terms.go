package kit

import (
	"net/http"
	"strconv"

	"github.com/herna-hall/herna/store/identity"
)

// CheckTerms refuses unless a version, as somebody has accepted it, is the one in force. It asks
// the database, so that no form is refused for being newer than this process's copy.
func (r *Request) CheckTerms(accepted int) (version int, err error) {
	stored, err := identity.Read(r.Context(), r.site.Store.Reader)
	if err != nil || stored.Terms == 0 || stored.Terms == accepted {
		return stored.Terms, err
	}
	if err := r.site.RereadHall(r.Context()); err != nil { // for the form that is shown again
		return 0, err
	}
	if accepted == 0 {
		return 0, Refuse(http.StatusBadRequest, "terms-required")
	}
	return 0, Refuse(http.StatusConflict, "terms-changed")
}

// TickedTerms is the version that a form's "accept-terms" box names, or 0.
func (r *Request) TickedTerms() int {
	version, _ := strconv.Atoi(r.PostFormValue("terms"))
	return version
}
