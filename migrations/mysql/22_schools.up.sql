-- A pupil's row has their group's teacher too, so that two rows tell whether two accounts may meet.
ALTER TABLE accounts ADD COLUMN school_group BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN teacher_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD COLUMN teaches BOOLEAN NOT NULL DEFAULT 0;
CREATE INDEX accounts_by_school_group ON accounts (school_group);
CREATE INDEX accounts_by_teaching ON accounts (teaches);

CREATE TABLE school_groups (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(80) NOT NULL,
  teacher_id BIGINT NOT NULL -- 0 while it has none
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX school_groups_by_teacher ON school_groups (teacher_id);

-- Apart from profiles, so that no page but the teacher's can show the name.
CREATE TABLE pupils (
  account_id BIGINT NOT NULL PRIMARY KEY,
  full_name VARCHAR(80) NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
