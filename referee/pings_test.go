package referee

import (
	"testing"
	"time"
)

func TestPeopleWhoCameTogetherArePingedAFewAtATime(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		tabs := make([]*tab, 200)
		for i := range tabs {
			tabs[i] = w.guest()
		}
		for _, tab := range tabs {
			tab.must("ping") // so that all fall quiet at one moment
		}
		w.pass(time.Minute)
		w.server.with(func() {
			together := map[time.Time]int{}
			for _, tab := range tabs {
				together[tab.pinged]++
			}
			want(t, "the number never pinged", together[time.Time{}], 0)
			for _, count := range together {
				if count > 10 {
					t.Errorf("%d were pinged at one moment", count)
				}
			}
		})
	})
}
