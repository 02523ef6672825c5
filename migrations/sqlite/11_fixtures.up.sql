-- Who is sitting at a league game's table before it begins.
ALTER TABLE league_fixtures ADD COLUMN home_waits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE league_fixtures ADD COLUMN away_waits INTEGER NOT NULL DEFAULT 0;

-- A result that an arbiter awarded without play is no game.
DROP VIEW IF EXISTS stats_events;
CREATE VIEW stats_events AS
SELECT e.id, e.name, e.format, e.slot_id <> 0 AS official, o.nick AS organiser,
  e.variant AS game, e.opening, e.minutes, e.increment_s, e.rated, e.status, e.rounds,
  datetime(e.starts_at / 1000, 'unixepoch') AS starts_utc,
  datetime(NULLIF(e.ended_at, 0) / 1000, 'unixepoch') AS ended_utc,
  (SELECT COUNT(*) FROM event_entries n WHERE n.event_id = e.id AND (n.place > 0 OR n.state = 'entered' AND e.ended_at = 0))
    + (SELECT COUNT(*) FROM league_players p WHERE p.event_id = e.id) AS players,
  (SELECT COUNT(*) FROM league_teams t WHERE t.event_id = e.id) AS teams,
  (SELECT COUNT(*) FROM event_pairings p WHERE p.event_id = e.id AND p.game_code <> '' AND p.outcome IN ('1-0', '1/2', '0-1'))
    + (SELECT COUNT(*) FROM league_fixtures f WHERE f.event_id = e.id AND f.game_code <> '' AND f.outcome IN ('1-0', '1/2', '0-1')) AS games,
  (SELECT COUNT(*) FROM event_pairings p WHERE p.event_id = e.id AND p.outcome IN ('+/-', '-/+', '-/-'))
    + (SELECT COUNT(*) FROM league_fixtures f WHERE f.event_id = e.id AND f.outcome IN ('+/-', '-/+', '-/-')) AS forfeits
FROM events e LEFT JOIN accounts o ON o.id = e.organiser_id;
