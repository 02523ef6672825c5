package dump

import "slices"

// Derived are the tables that a running hall fills again by itself.
var Derived = []string{"explorer_pages", "explorer_spans", "job_leases"}

// copied ends a FROM clause so that it has the rows that belong in a backup.
func copied(table string) string {
	if slices.Contains(Derived, table) {
		return table + " WHERE 1 = 0"
	}
	return table
}
