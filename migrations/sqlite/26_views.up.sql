-- The views of the first release that change with the migrations since.

-- The views are handed to other people, and a pupil's nickname is their first name.
-- Every rated game is on exactly one ladder that is not shared.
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

-- A friendly game's code is the key to it, so the view has neither that nor its moves.
-- An unrated game of an unlisted event is as private. No pupil is named.
DROP VIEW IF EXISTS stats_games;
CREATE VIEW stats_games AS
SELECT CASE WHEN g.rated = 1 OR g.event_id <> 0 AND COALESCE(e.unlisted, 0) = 0 THEN g.code END AS code, g.ended_day AS day,
  datetime(g.ended_at / 1000 + g.utc_offset, 'unixepoch') AS ended,
  g.ladder_month, (g.ended_at - g.started_at) / 1000 AS seconds, g.room, g.variant AS game, g.opening,
  g.base_ms / 60000 AS minutes, g.increment_ms / 1000 AS increment,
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
  JSON_EXTRACT(NULLIF(g.options, ''), '$.size') AS size,
  JSON_EXTRACT(NULLIF(g.options, ''), '$.rules') AS rules,
  JSON_EXTRACT(NULLIF(g.options, ''), '$.handicap') AS handicap,
  JSON_EXTRACT(NULLIF(g.options, ''), '$.komi') * 1.0 AS komi,
  g.periods, g.period_s AS period
FROM games g
LEFT JOIN accounts o ON o.id = g.opener_id AND o.school_group = 0
LEFT JOIN accounts p ON p.id = g.other_id AND p.school_group = 0
LEFT JOIN game_records r ON r.game_id = g.id
LEFT JOIN events e ON e.id = g.event_id
LEFT JOIN game_digests d ON d.game_id = g.id;

-- Queries rely on one row for each opening, so the days are a view of their own.
DROP VIEW IF EXISTS stats_openings;
CREATE VIEW stats_openings AS
SELECT variant AS game, opening, rated, COUNT(*) AS games,
  SUM(result = 'black' AND settled = 1) AS black_wins, SUM(result = 'white' AND settled = 1) AS white_wins, SUM(result = 'draw') AS draws,
  SUM(result <> 'draw' AND (result = 'black') = (black = 0)) AS opener_wins,
  ROUND(AVG(move_count), 1) AS average_moves, SUM(result <> 'draw' AND settled = 0) AS won_before_colours,
  MIN(ended_day) AS first_day, MAX(ended_day) AS last_day
FROM games
WHERE result <> '' AND ending <> 'forfeit' AND move_count > 0 AND annulled = 0 AND with_program = 0
GROUP BY variant, opening, rated;

DROP VIEW IF EXISTS day_totals;
CREATE VIEW day_totals AS
SELECT day, SUM(games) AS games, SUM(rated_games) AS rated_games, SUM(event_games) AS event_games,
  SUM(program_games) AS program_games, SUM(new_members) AS new_members
FROM (
  SELECT ended_day AS day, COUNT(*) AS games, SUM(rated) AS rated_games, SUM(event_id <> 0) AS event_games,
    SUM(with_program) AS program_games, 0 AS new_members
  FROM games WHERE result <> '' AND ending <> 'forfeit' AND move_count > 0 AND annulled = 0 GROUP BY ended_day
  UNION ALL
  SELECT created_day, 0, 0, 0, 0, COUNT(*) FROM accounts WHERE kind = 'member' GROUP BY created_day
) parts
GROUP BY day;

-- A result that an arbiter awarded without play is no game.
DROP VIEW IF EXISTS stats_events;
CREATE VIEW stats_events AS
SELECT e.id, e.name, e.format, e.slot_id <> 0 OR e.endorsed <> 0 AS official, o.nick AS organiser,
  e.variant AS game, e.opening, e.minutes, e.increment_s, e.rated, e.status, e.rounds,
  datetime(e.starts_at / 1000, 'unixepoch') AS starts_utc,
  datetime(NULLIF(e.ended_at, 0) / 1000, 'unixepoch') AS ended_utc,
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
