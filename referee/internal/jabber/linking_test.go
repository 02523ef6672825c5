package jabber

import (
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/protocol/chat"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
)

type roster struct {
	chat.Connection
	jids []string
}

func (r *roster) Contacts() ([]string, error) { return slices.Clone(r.jids), nil }

func (r *roster) Forget(jid string) error {
	r.jids = slices.DeleteFunc(r.jids, func(other string) bool { return other == jid })
	return nil
}

func TestAContactHasOneRoundToLink(t *testing.T) {
	s, contacts := storetest.Open(t, store.Config{Dir: t.TempDir()}), &roster{jids: []string{"ann@example.org", "eve@example.org"}}
	sweeper := newTerm(t.Context(), Config{Store: s, Connection: contacts}, nil).newSweeper()
	testenv.Check(t, sweeper.round())

	code, err := gateway.NewCode(t.Context(), s, storetest.Member(t, s, "Ann").ID)
	testenv.Check(t, err)
	_, err = gateway.Link(t.Context(), s, code, "ann@example.org")
	testenv.Check(t, err)
	contacts.jids = append(contacts.jids, "new@example.org")
	testenv.Check(t, sweeper.round())
	if want := []string{"ann@example.org", "new@example.org"}; !slices.Equal(contacts.jids, want) {
		t.Errorf("the roster is %v, want %v", contacts.jids, want)
	}
}
