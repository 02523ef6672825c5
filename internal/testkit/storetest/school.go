package storetest

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/schools"
	"github.com/herna-hall/herna/store/users"
)

// Class makes a member a teacher, with a new group of pupils who have these nicknames and no passwords.
func Class(t testing.TB, s *store.Store, teacher users.Account, nicks ...string) (accounts []users.Account) {
	t.Helper()
	testenv.Check(t, schools.Appoint(t.Context(), s, 0, teacher.ID, true))
	var pupils []schools.Pupil
	for _, nick := range nicks {
		pupils = append(pupils, schools.Pupil{Nick: nick, Name: nick + " Surname"})
	}
	_, err := schools.Enrol(t.Context(), s, schools.Group{Name: "5B", Teacher: teacher.ID}, pupils, "en")
	testenv.Check(t, err)
	for _, nick := range nicks {
		account, err := users.ByNick(t.Context(), s, nick)
		testenv.Check(t, err)
		accounts = append(accounts, account)
	}
	return accounts
}
