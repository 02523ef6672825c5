package contests

import "github.com/herna-hall/herna/store/users"

// ShutsOut tells whether an account's school keeps it from the event: a pupil plays only in their teacher's private, unrated ones.
func (e Event) ShutsOut(school users.School) bool {
	return school.Pupil() && (!e.Private() || e.Rated || e.Organiser != school.Teacher)
}
