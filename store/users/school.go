package users

// School is an account's place in the school groups. Most have none.
type School struct {
	Group   int64 // a pupil's
	Teacher int64 // that group's; 0 while it has none
	Teaches bool  // may make groups
}

// Pupil tells whether the account is a pupil's, which only its group and its teacher may meet.
func (s School) Pupil() bool { return s.Group != 0 }

const schoolColumns = `a.school_group, a.teacher_id, a.teaches`

// Apart tells whether two accounts must not meet: one is a pupil, and the other neither of their group, nor their teacher, nor the computer.
func (p Person) Apart(other Person) bool {
	return p.Group != other.Group && p.Teacher != other.ID && other.Teacher != p.ID && p.Kind != Computer && other.Kind != Computer
}

// Apart is Person.Apart.
func (a Account) Apart(other Account) bool {
	return Person{ID: a.ID, Kind: a.Kind, School: a.School}.Apart(Person{ID: other.ID, Kind: other.Kind, School: other.School})
}

// apartSQL is Person.Apart for the table of accounts under the names p and q.
const apartSQL = `(p.school_group <> q.school_group AND p.teacher_id <> q.id AND q.teacher_id <> p.id
	AND p.kind <> 'computer' AND q.kind <> 'computer')`

// Hears reports whether another may whisper to this person or invite them, as far as age and school go.
func (p Person) Hears(other Person) bool {
	if p.Pupil() || other.Pupil() {
		return !p.Apart(other)
	}
	return p.OpenTo(other.ID)
}

// ShutOffSQL tells whether the accounts p and q are apart, or either blocks the other.
const ShutOffSQL = `(` + apartSQL + ` OR EXISTS (SELECT 1 FROM blocks WHERE account_id = p.id AND blocked_id = q.id)
	OR EXISTS (SELECT 1 FROM blocks WHERE account_id = q.id AND blocked_id = p.id))`
