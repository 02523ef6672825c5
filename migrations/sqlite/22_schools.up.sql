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

-- The views are handed to other people, and a pupil's nickname is their first name.
DROP VIEW IF EXISTS stats_players;
CREATE VIEW stats_players AS
SELECT a.id AS player_id, CASE WHEN a.school_group = 0 THEN a.nick END AS nick, a.kind, NULLIF(a.country, '') AS country, NULLIF(a.language, '') AS language,
  NULLIF(a.created_day, '') AS joined, NULLIF(a.seen_day, '') AS last_seen,
  CASE WHEN o.won + o.drawn + o.lost + o.imported > 0 THEN o.rating END AS rating,
  CASE WHEN t.won + t.drawn + t.lost > 0 THEN t.rating END AS tournament_rating,
  (SELECT COALESCE(SUM(won + drawn + lost), 0) FROM ratings WHERE account_id = a.id AND ladder NOT IN ('overall', 'monthly', 'tournament')) AS games,
  (SELECT COALESCE(SUM(won), 0) FROM ratings WHERE account_id = a.id AND ladder NOT IN ('overall', 'monthly', 'tournament')) AS won,
  (SELECT COALESCE(SUM(drawn), 0) FROM ratings WHERE account_id = a.id AND ladder NOT IN ('overall', 'monthly', 'tournament')) AS drawn,
  (SELECT COALESCE(SUM(lost), 0) FROM ratings WHERE account_id = a.id AND ladder NOT IN ('overall', 'monthly', 'tournament')) AS lost,
  a.banned_until <> 0 AS banned, a.deleted_at <> 0 AS deleted
FROM accounts a
LEFT JOIN ratings o ON o.account_id = a.id AND o.ladder = 'overall' AND o.ladder_month = ''
LEFT JOIN ratings t ON t.account_id = a.id AND t.ladder = 'tournament' AND t.ladder_month = ''
WHERE a.kind <> 'guest';
