-- A game's options are one JSON object, or empty for a game that has none.
ALTER TABLE running_games ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE events ADD COLUMN options TEXT NOT NULL DEFAULT '';
ALTER TABLE event_slots ADD COLUMN options TEXT NOT NULL DEFAULT '';

-- A rated game moves its own ladder, and those that its family shares.
ALTER TABLE games ADD COLUMN family TEXT NOT NULL DEFAULT 'five';
ALTER TABLE games ADD COLUMN ladder TEXT NOT NULL DEFAULT 'gomoku';
UPDATE games SET ladder = variant WHERE variant IN ('renju', 'pente');
ALTER TABLE running_games ADD COLUMN family TEXT NOT NULL DEFAULT 'five';
ALTER TABLE running_games ADD COLUMN ladder TEXT NOT NULL DEFAULT 'gomoku';
UPDATE running_games SET ladder = variant WHERE variant IN ('renju', 'pente');
ALTER TABLE results ADD COLUMN family TEXT NOT NULL DEFAULT 'five';

-- Every rated game is on exactly one ladder that is not shared.
DROP VIEW IF EXISTS stats_players;
CREATE VIEW stats_players AS
SELECT a.id AS player_id, a.nick, a.kind, NULLIF(a.country, '') AS country, NULLIF(a.language, '') AS language,
  NULLIF(a.created_day, '') AS joined, NULLIF(a.seen_day, '') AS last_seen,
  CASE WHEN o.won + o.drawn + o.lost > 0 THEN o.rating END AS rating,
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
