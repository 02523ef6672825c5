package users_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/users"
)

func TestLookAlikeNicknamesAreOneName(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ian := halltest.NewMember(t, s, " Ian_Morava ")
		for _, twin := range []string{"ian_morava", "lan_Morava", "Ian_M0rava", "Ian_rnorava", "Iаn_Моrava", "Ｉan_Morava"} {
			if _, err := users.Create(t.Context(), s, users.NewAccount{Nick: twin}); !errors.Is(err, users.ErrNickTaken) {
				t.Errorf("creating %q: %v", twin, err)
			}
			if found, err := users.ByNick(t.Context(), s, twin); err != nil || found != ian {
				t.Errorf("%q finds %+v, %v", twin, found, err)
			}
		}
		for _, other := range []string{"Ián_Morava", "五子棋", "Иван", "Šárka", "Sarka"} {
			halltest.NewMember(t, s, other)
		}
	})
}

func TestSessionsLastWhileTheyAreUsed(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		began := time.Now()
		guest, err := users.StartGuest(t.Context(), s, "cs", "192.0.2.1")
		testenv.Check(t, err)
		if err := users.CheckNick(t.Context(), s, guest.Account.Nick+"7"); !strings.HasPrefix(guest.Account.Nick, "Guest") || !errors.Is(err, users.ErrNickTaken) {
			t.Errorf("a member may look like the guest %q: %v", guest.Account.Nick, err)
		}
		for _, step := range []struct {
			day  int
			want error
		}{{80, nil}, {160, nil}, {251, store.ErrNotFound}} {
			dbtest.SetClock(s, began.AddDate(0, 0, step.day))
			if _, err := users.ResumeSession(t.Context(), s, guest.Secret); !errors.Is(err, step.want) {
				t.Errorf("day %d: %v, want %v", step.day, err, step.want)
			}
		}
	})
}

func TestOneRefusalInAGroupFailsNoOtherWrite(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		var crowd sync.WaitGroup
		errs := make([]error, 40)
		for i := range errs {
			crowd.Go(func() { _, errs[i] = users.Create(t.Context(), s, users.NewAccount{Nick: fmt.Sprint("Twin", i/2)}) })
		}
		crowd.Wait()
		for pair := range slices.Chunk(errs, 2) {
			if !slices.Contains(pair, nil) || !errors.Is(errors.Join(pair...), users.ErrNickTaken) {
				t.Errorf("one nickname twice: %v", pair)
			}
		}
	})
}
