package correspondence

import (
	"testing"

	"github.com/herna-hall/herna/web/internal/sitetest"
)

func TestLeaveIsTakenWithinTheYearsDaysAndEndedEarly(t *testing.T) {
	h := sitetest.New(t, Mount)
	ann := h.Member("Ann")
	after := func(path, days string, words ...string) {
		t.Helper()
		ann.Get(ann.Post(path, "days", days).Redirected()).Want(200, words...)
	}
	for _, days := range []string{"", "0", "-1", "31", "1.5", "many", "99999999999999999999"} {
		after("/my/leave", days, "Choose from one day", "30 of 30")
	}
	after("/my/leave", "10", "You are on leave until", "20 of 30")
	after("/my/leave", "5", "on leave already", "20 of 30")
	after("/my/leave/end", "", "Begin leave")
	h.Visitor().Get("/my/leave").Redirected()
}
