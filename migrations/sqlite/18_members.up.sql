-- An imported rating counts as earned before any game. Its line in the ledger has neither a game nor a month.
ALTER TABLE ratings ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;

-- The row outlives its account's deletion, emptied, so that the same file does not bring the member back.
CREATE TABLE imported_members (
  account_id INTEGER NOT NULL PRIMARY KEY,
  rating INTEGER NOT NULL, -- as the file had it; 0 for none
  revision INTEGER NOT NULL, -- rises with each correction
  full_name TEXT NOT NULL, -- kept off the profile until the member claims the account
  imported_at INTEGER NOT NULL,
  mail_due_at INTEGER NOT NULL DEFAULT 0,
  mailed_at INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX imported_members_by_mail ON imported_members (mail_due_at);

CREATE TABLE claim_links (
  secret_hash TEXT NOT NULL PRIMARY KEY,
  account_id INTEGER NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX claim_links_by_account ON claim_links (account_id);

DROP VIEW IF EXISTS stats_players;
CREATE VIEW stats_players AS
SELECT a.id AS player_id, a.nick, a.kind, NULLIF(a.country, '') AS country, NULLIF(a.language, '') AS language,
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

DROP VIEW IF EXISTS stats_rating_changes;
CREATE VIEW stats_rating_changes AS
SELECT c.id AS change_id,
  datetime(c.created_at / 1000 + c.utc_offset, 'unixepoch') AS changed,
  NULLIF(c.ladder_month, '') AS ladder_month, a.id AS player_id, a.nick, c.ladder,
  CASE WHEN c.game_id = 0 AND c.ladder_month = '' THEN 'import' WHEN c.game_id = 0 THEN 'decay' WHEN c.revision = 0 THEN 'game' ELSE 'correction' END AS cause,
  g.code, c.rating_before, c.rating_after, c.rating_after - c.rating_before AS points
FROM accounts a
JOIN rating_changes c ON c.account_id = a.id
LEFT JOIN games g ON g.id = c.game_id;
