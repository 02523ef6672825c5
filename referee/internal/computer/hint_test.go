package computer

import (
	"errors"
	"testing"

	"github.com/herna-hall/herna/internal/platform/fair"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/users"
)

func TestGuestsFromOneAddressHaveOneShareOfTheEngines(t *testing.T) {
	db, oneEach := storetest.Open(t, store.Config{Dir: t.TempDir()}), fair.NewQueue(fair.Limits{Places: 9, PerAddress: 1})
	for _, guest := range []struct {
		address string
		want    error
	}{{"192.0.2.1", nil}, {"192.0.2.1", fair.ErrBusy}, {"192.0.2.2", nil}, {"2001:db8::1", nil}, {"2001:db8::2", fair.ErrBusy}} {
		session, err := users.StartGuest(t.Context(), db, "en", guest.address)
		if err != nil {
			t.Fatal(err)
		}
		if _, err = oneEach.Enter(onBehalfOf(t.Context(), db, session.Account.ID)); !errors.Is(err, guest.want) {
			t.Errorf("%s gets %v, want %v", guest.address, err, guest.want)
		}
	}
}
