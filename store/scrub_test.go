package store

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// wantUnreadable searches SQLite's files. Another process reads them, since closing one here would drop the store's locks.
func wantUnreadable(t *testing.T, dir string, texts ...string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, sqliteFile+"*"))
	check(t, err)
	content, err := exec.CommandContext(t.Context(), "cat", files...).Output()
	check(t, err)
	for _, text := range texts {
		if strings.Contains(string(content), text) {
			t.Errorf("%q can be read in the files", text)
		}
	}
}

// newSecretive makes a member who has twice filled in a profile, and returns all that they have told.
func newSecretive(t *testing.T, s *Store, number int) (Account, []string) {
	secret := func(what string) string { return fmt.Sprintf("%s%dx", what, number) }
	account, err := s.CreateAccount(t.Context(), NewAccount{Nick: secret("nick"), Email: secret("mail")})
	check(t, err)
	check(t, s.SetProfile(t.Context(), account.ID, Profile{Name: secret("maiden")}))
	check(t, s.SetProfile(t.Context(), account.ID, Profile{Name: secret("name"), City: secret("city"), About: strings.Repeat("long ", number*7%400)}))
	return account, []string{secret("nick"), secret("mail"), secret("maiden"), secret("name"), secret("city")}
}

func TestUpkeepLeavesNothingOfDeletedAccountsInTheFile(t *testing.T) {
	s := openStore(t, Config{Dir: t.TempDir()})
	check(t, s.Maintain(t.Context(), time.Now()))
	accounts, secrets := make([]Account, 60), make([][]string, 60)
	for i := range accounts {
		accounts[i], secrets[i] = newSecretive(t, s, i)
	}
	var erased []string
	for i := 0; i < len(accounts); i += 3 {
		check(t, s.DeleteAccount(t.Context(), accounts[i].ID))
		erased = append(erased, secrets[i]...)
	}
	check(t, s.Maintain(t.Context(), time.Now()))
	wantUnreadable(t, s.config.Dir, erased...)
}

func TestADeletedAccountIsOverwrittenAtOnce(t *testing.T) {
	s := openStore(t, Config{Dir: t.TempDir()})
	account, secrets := newSecretive(t, s, 50)
	newSecretive(t, s, 51)
	check(t, s.DeleteAccount(t.Context(), account.ID))
	wantUnreadable(t, s.config.Dir, secrets...)
}
