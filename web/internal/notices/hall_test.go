package notices

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/web/internal/kit"
	"github.com/herna-hall/herna/web/internal/mailer"
	"github.com/herna-hall/herna/web/internal/sitetest"
)

const publicURL = "https://hall.test"

var check = sitetest.Check

// hall runs no background work: a test calls its couriers, and moves its clock.
type hall struct {
	*sitetest.Hall
	feature  *feature
	ann, bob *sitetest.Browser
	ahead    atomic.Int64
}

func newHall(t *testing.T, sender *mailer.Mailer) *hall {
	h := &hall{}
	h.Hall = sitetest.New(t, func(s *kit.Site) {
		s.PublicURL = publicURL
		s.Store.Config.Now = func() time.Time { return time.Now().Add(time.Duration(h.ahead.Load())) }
		h.feature = mount(s, sender)
	})
	h.ann, h.bob = h.Member("Ann"), h.Member("Bob")
	return h
}

func (h *hall) wait(d time.Duration) { h.ahead.Add(int64(d)) }

func (h *hall) post(n bell.Notice) {
	check(h.T, h.Store.Write(h.T.Context(), func(tx *store.Tx) error { return bell.Post(h.T.Context(), tx, n) }))
}

// turn tells Ann that she must move against Bob.
func (h *hall) turn(code string) {
	h.post(bell.Turn(h.ann.Account.ID, h.bob.Account.ID, code, 1, "/games/"+code))
}

func TestTheBellCountsUntilItsListIsSeen(t *testing.T) {
	h := newHall(t, nil)
	h.ann.Get("/notices").Want(http.StatusOK, "Nothing has happened yet")
	h.post(bell.Notice{Account: h.ann.Account.ID, Kind: "event.off", Link: "//elsewhere.test", Args: bell.Args{"name": "<b>{nick}"}})
	for i := range pageSize {
		h.turn(string(rune('A' + i)))
	}
	h.ann.Get(settingsPath).Want(http.StatusOK, `class="count">31<`)
	h.bob.Call(http.MethodPost, "/api/v1/notices/1/read", "").Want(http.StatusOK, `{"unread":0}`)
	h.ann.Post("/notices/latest").Want(http.StatusOK, "bell-new", "It is your turn against Bob.", `href="/games/A"`)
	h.ann.Post("/notices/latest").Without("bell-new")
	h.ann.Get("/api/v1/notices/unread").Want(http.StatusOK, `{"unread":1}`)
	h.ann.Get("/notices?page=2").Want(http.StatusOK, "“&lt;b&gt;{nick}” has been called off", `class="count" hidden>0<`).Without("elsewhere")
}
