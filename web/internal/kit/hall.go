package kit

import (
	"cmp"
	"context"
	"strconv"

	"github.com/herna-hall/herna/store/identity"
)

// Hall is the hall's identity as pages use it.
type Hall struct{ identity.Identity }

// Hall returns the identity as it was last read, which an outage of the database does not change.
func (s *Site) Hall() Hall {
	if hall := s.hall.Load(); hall != nil {
		return *hall
	}
	return Hall{}
}

// RereadHall brings Hall up to date.
func (s *Site) RereadHall(ctx context.Context) error {
	s.rereading.Lock() // or a slow read could replace a later one
	defer s.rereading.Unlock()
	stored, err := identity.Read(ctx, s.Store.Reader)
	if err == nil {
		s.hall.Store(&Hall{stored})
	}
	return err
}

// File is the address of one of the files that follow the identity.
func (h Hall) File(name string) string {
	return "/hall/" + name + "?v=" + strconv.FormatInt(h.Revision, 10)
}

// Signs tells whether a nickname is the reserved one under which the hall writes letters.
func (Hall) Signs(nick string) bool { return nick == identity.Identity{}.Name() }

// BeamColour is that of the bar over every page.
func (h Hall) BeamColour() string { return cmp.Or(h.Colour, "#35241a") }

// OwesTerms tells whether the sender is a member who has yet to accept the terms in force.
func (r *Request) OwesTerms() bool {
	version := r.site.Hall().Terms
	if version == 0 || !r.Has(Member) || r.Account.Pupil() { // a school answers for its pupils
		return false
	}
	at, err := identity.Accepted(r.Context(), r.site.Store, r.Account.ID, version)
	return err == nil && at.IsZero() // the error page must still be drawn
}
