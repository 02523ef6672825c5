-- A pupil's row has their group's teacher too, so that two rows tell whether two accounts may meet.
ALTER TABLE accounts ADD COLUMN school_group INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN teacher_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN teaches INTEGER NOT NULL DEFAULT 0;
CREATE INDEX accounts_by_school_group ON accounts (school_group);
CREATE INDEX accounts_by_teaching ON accounts (teaches);

CREATE TABLE school_groups (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  teacher_id INTEGER NOT NULL -- 0 while it has none
) STRICT;
CREATE INDEX school_groups_by_teacher ON school_groups (teacher_id);

-- Apart from profiles, so that no page but the teacher's can show the name.
CREATE TABLE pupils (
  account_id INTEGER NOT NULL PRIMARY KEY,
  full_name TEXT NOT NULL
) STRICT;
