package privacy_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
)

// newSecretive makes a member who has twice filled in a profile, and returns all that they have told.
func newSecretive(t *testing.T, s *store.Store, number int) (users.Account, []string) {
	secret := func(what string) string { return fmt.Sprintf("%s%dx", what, number) }
	account, err := users.Create(t.Context(), s, users.NewAccount{Nick: secret("nick"), Email: secret("mail")})
	testenv.Check(t, err)
	testenv.Check(t, users.SetProfile(t.Context(), s, account.ID, users.Profile{Name: secret("maiden")}))
	testenv.Check(t, users.SetProfile(t.Context(), s, account.ID, users.Profile{Name: secret("name"), City: secret("city"), About: strings.Repeat("long ", number*7%400)}))
	return account, []string{secret("nick"), secret("mail"), secret("maiden"), secret("name"), secret("city")}
}

func TestUpkeepLeavesNothingOfDeletedAccountsInTheFile(t *testing.T) {
	s := dbtest.Open(t, store.Config{Dir: t.TempDir()})
	testenv.Check(t, upkeep.Run(t.Context(), s, time.Now()))
	accounts, secrets := make([]users.Account, 60), make([][]string, 60)
	for i := range accounts {
		accounts[i], secrets[i] = newSecretive(t, s, i)
	}
	var erased []string
	for i := 0; i < len(accounts); i += 3 {
		testenv.Check(t, privacy.DeleteAccount(t.Context(), s, accounts[i].ID))
		erased = append(erased, secrets[i]...)
	}
	testenv.Check(t, upkeep.Run(t.Context(), s, time.Now()))
	dbtest.WantUnreadable(t, s.Config.Dir, erased...)
}

func TestADeletedAccountIsOverwrittenAtOnce(t *testing.T) {
	s := dbtest.Open(t, store.Config{Dir: t.TempDir()})
	account, secrets := newSecretive(t, s, 50)
	newSecretive(t, s, 51)
	testenv.Check(t, privacy.DeleteAccount(t.Context(), s, account.ID))
	dbtest.WantUnreadable(t, s.Config.Dir, secrets...)
}
