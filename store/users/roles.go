package users

import (
	"slices"
)

// Role is what an account may do beyond playing; empty for most.
type Role string

// The roles.
const (
	Admin     Role = "admin"
	Moderator Role = "moderator"
	Arbiter   Role = "arbiter"
)

func (r Role) rank() int { return slices.Index([]Role{Moderator, Admin}, r) }

// Outranks reports whether one account may sanction another: a moderator anybody but
// moderators and admins, an admin anybody but admins.
func (a Account) Outranks(other Account) bool { return a.Role.rank() > other.Role.rank() }
