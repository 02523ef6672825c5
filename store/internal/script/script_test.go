package script

import (
	"reflect"
	"testing"
)

func TestOnlyABareSemicolonEndsAStatement(t *testing.T) {
	got := Split("-- it's; a comment\nUPDATE a SET b = 'x;''--', `c;` = \"';\" /* ; */;;\nDROP VIEW v -- no end")
	if want := []Statement{"UPDATE a SET b = 'x;''--', `c;` = \"';\"", "DROP VIEW v"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAMigrationTellsWhatItCreates(t *testing.T) {
	got := Migration{Statements: Split(`CREATE TABLE a (
  id BIGINT, -- or else
  day TEXT,
  KEY by_day (day)
);
CREATE INDEX i ON a (id);
CREATE OR REPLACE SQL SECURITY INVOKER VIEW v AS SELECT
  id AS n FROM a;`)}.Creates()
	if want := []Object{{Name: "a", Columns: []string{"id", "day"}}, {Name: "v", View: true}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}
