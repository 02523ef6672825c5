package dump

import "slices"

// derived are the tables that a running hall fills again from the others.
var derived = []string{"explorer_leases", "explorer_pages", "explorer_spans"}

// copied ends a FROM clause so that it has the rows that belong in a backup.
func copied(table string) string {
	if slices.Contains(derived, table) {
		return table + " WHERE 1 = 0"
	}
	return table
}
