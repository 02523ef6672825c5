package kit

import (
	"slices"

	"github.com/herna-hall/herna/store/presence"
	"github.com/herna-hall/herna/store/users"
)

// Person is an account and where it is. {{template "seen" .}} shows that.
type Person struct {
	users.Account
	Room string // empty if offline, and for a child
}

// WithPresence takes what a query for accounts returned, and puts those online first.
func (r *Request) WithPresence(accounts []users.Account, err error) ([]Person, error) {
	if err != nil {
		return nil, err
	}
	ids := make([]int64, len(accounts))
	for i, account := range accounts {
		ids[i] = account.ID
	}
	rooms, err := presence.Online(r.Context(), r.site.Store, ids)
	var online, offline []Person
	for _, account := range accounts {
		if room := rooms[account.ID]; room != "" && !account.Child {
			online = append(online, Person{account, room})
		} else {
			offline = append(offline, Person{Account: account})
		}
	}
	return slices.Concat(online, offline), err
}
