package notices

import (
	"testing"

	"github.com/herna-hall/herna/store/identity"
)

func TestPushesComeUnderTheHallsName(t *testing.T) {
	h, service := newPushingHall(t)
	check(t, identity.Save(t.Context(), h.Store, 0, identity.Identity{OwnName: "Renju Club"}, nil))
	check(t, h.feature.RereadHall(t.Context()))
	service.subscribe(h.ann, "/phone")
	for title, games := range map[string][]string{"Renju Club": {"a"}, "2 notices from Renju Club": {"b", "c"}} {
		for _, code := range games {
			h.turn(code)
		}
		if push := service.decrypt(t, h.pushLater(service, 1).body); push.Title != title {
			t.Errorf("the title is %q, want %q", push.Title, title)
		}
	}
}
