-- Byo-yomi: so many periods, of so many seconds.
ALTER TABLE running_games ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE running_games ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE event_slots ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE event_slots ADD COLUMN period_s INT NOT NULL DEFAULT 0;

DROP VIEW IF EXISTS stats_games;
CREATE VIEW stats_games AS
SELECT CASE WHEN g.rated = 1 OR g.event_id <> 0 AND COALESCE(e.unlisted, 0) = 0 THEN g.code END AS code, g.ended_day AS day,
  DATE_ADD(TIMESTAMP '1970-01-01 00:00:00', INTERVAL g.ended_at DIV 1000 + g.utc_offset SECOND) AS ended,
  g.ladder_month, (g.ended_at - g.started_at) DIV 1000 AS seconds, g.room, g.variant AS game, g.opening,
  g.base_ms DIV 60000 AS minutes, g.increment_ms DIV 1000 AS increment,
  g.rated, g.annulled, g.with_program AS against_program, NULLIF(g.event_id, 0) AS event_id, g.official,
  g.opener_id, o.nick AS opener, g.other_id, p.nick AS other,
  CASE WHEN g.settled = 0 THEN NULL WHEN g.black = 0 THEN o.nick ELSE p.nick END AS black,
  CASE WHEN g.settled = 0 THEN NULL WHEN g.black = 0 THEN p.nick ELSE o.nick END AS white,
  CASE WHEN g.result NOT IN ('black', 'white') OR g.settled = 1 AND g.ending <> 'forfeit' AND g.move_count > 0 THEN NULLIF(g.result, '')
    WHEN (g.result = 'black') = (g.black = 0) THEN 'opener' ELSE 'other' END AS result,
  CASE WHEN g.result NOT IN ('black', 'white') THEN NULL WHEN (g.result = 'black') = (g.black = 0) THEN o.nick ELSE p.nick END AS winner,
  g.ending, g.move_count, CASE WHEN g.rated = 1 OR g.event_id <> 0 AND COALESCE(e.unlisted, 0) = 0 THEN r.moves END AS moves,
  g.result <> '' AND g.ending <> 'forfeit' AND g.move_count > 0 AS played, NULLIF(g.days, 0) AS days_a_move,
  CASE WHEN g.ending = 'count' THEN g.black_halves * 0.5 END AS black_score,
  CASE WHEN g.ending = 'count' THEN g.white_halves * 0.5 END AS white_score,
  g.id AS game_id, CASE WHEN g.ending = 'foul' THEN NULLIF(d.foul, '') END AS foul,
  CAST(JSON_UNQUOTE(JSON_EXTRACT(NULLIF(g.options, ''), '$.size')) AS SIGNED) AS size,
  JSON_UNQUOTE(JSON_EXTRACT(NULLIF(g.options, ''), '$.rules')) AS rules,
  CAST(JSON_UNQUOTE(JSON_EXTRACT(NULLIF(g.options, ''), '$.handicap')) AS SIGNED) AS handicap,
  CAST(JSON_UNQUOTE(JSON_EXTRACT(NULLIF(g.options, ''), '$.komi')) AS DECIMAL(4, 1)) AS komi,
  g.periods, g.period_s AS period
FROM games g
LEFT JOIN accounts o ON o.id = g.opener_id AND o.school_group = 0
LEFT JOIN accounts p ON p.id = g.other_id AND p.school_group = 0
LEFT JOIN game_records r ON r.game_id = g.id
LEFT JOIN events e ON e.id = g.event_id
LEFT JOIN game_digests d ON d.game_id = g.id;

DROP VIEW IF EXISTS stats_events;
CREATE VIEW stats_events AS
SELECT e.id, e.name, e.format, e.slot_id <> 0 OR e.endorsed <> 0 AS official, o.nick AS organiser,
  e.variant AS game, e.opening, e.minutes, e.increment_s, e.rated, e.status, e.rounds,
  TIMESTAMP '1970-01-01 00:00:00' + INTERVAL (e.starts_at DIV 1000) SECOND AS starts_utc,
  TIMESTAMP '1970-01-01 00:00:00' + INTERVAL (NULLIF(e.ended_at, 0) DIV 1000) SECOND AS ended_utc,
  (SELECT COUNT(*) FROM event_entries n WHERE n.event_id = e.id AND (n.place > 0 OR n.state = 'entered' AND e.ended_at = 0))
    + (SELECT COUNT(*) FROM league_players p WHERE p.event_id = e.id) AS players,
  (SELECT COUNT(*) FROM league_teams t WHERE t.event_id = e.id) AS teams,
  (SELECT COUNT(*) FROM event_pairings p WHERE p.event_id = e.id AND p.game_code <> '' AND p.outcome IN ('1-0', '1/2', '0-1'))
    + (SELECT COUNT(*) FROM league_fixtures f WHERE f.event_id = e.id AND f.game_code <> '' AND f.outcome IN ('1-0', '1/2', '0-1')) AS games,
  (SELECT COUNT(*) FROM event_pairings p WHERE p.event_id = e.id AND p.outcome IN ('+/-', '-/+', '-/-'))
    + (SELECT COUNT(*) FROM league_fixtures f WHERE f.event_id = e.id AND f.outcome IN ('+/-', '-/+', '-/-')) AS forfeits,
  NULLIF(e.days, 0) AS days_a_move, e.periods, e.period_s
FROM events e LEFT JOIN accounts o ON o.id = e.organiser_id
WHERE e.unlisted = 0;
