-- The member agrees that organisers' exports have their name.
ALTER TABLE profiles ADD COLUMN name_in_exports INTEGER NOT NULL DEFAULT 0;

-- What only a replay tells of a finished game, written in the background. A log never changes,
-- and these tables hold no result and no account, so no correction or deletion concerns them.
CREATE TABLE game_digests (
  game_id INTEGER NOT NULL PRIMARY KEY,
  replayed INTEGER NOT NULL, -- 0 if the log has no action that replays
  foul TEXT NOT NULL,
  opener_ms INTEGER NOT NULL,
  other_ms INTEGER NOT NULL
) STRICT;

-- Only of rated games and those of events. A player is 0 for the opener, 1 for the other and -1 for the hall.
CREATE TABLE game_moves (
  game_id INTEGER NOT NULL,
  move_no INTEGER NOT NULL,
  player INTEGER NOT NULL,
  point TEXT NOT NULL,
  colour TEXT NOT NULL,
  spent_ms INTEGER NOT NULL,
  clock_ms INTEGER NOT NULL,
  PRIMARY KEY (game_id, move_no)
) STRICT, WITHOUT ROWID;

CREATE TABLE game_choices (
  game_id INTEGER NOT NULL,
  choice_no INTEGER NOT NULL,
  after_moves INTEGER NOT NULL,
  player INTEGER NOT NULL,
  kind TEXT NOT NULL,
  choice TEXT NOT NULL,
  spent_ms INTEGER NOT NULL,
  PRIMARY KEY (game_id, choice_no)
) STRICT, WITHOUT ROWID;

-- The games of the views below, which is no part of the promise: those with a result that stands,
-- rated or of a listed event, and without a pupil.
CREATE VIEW reported_games AS
SELECT g.id, g.code, g.ended_day, g.variant, g.opening, g.rated, g.days, g.with_program, g.opener_id, g.other_id,
  g.result, g.black, g.settled, g.ending, g.move_count, CASE WHEN e.unlisted = 1 THEN NULL ELSE NULLIF(g.event_id, 0) END AS event_id
FROM games g
LEFT JOIN accounts o ON o.id = g.opener_id
LEFT JOIN accounts p ON p.id = g.other_id
LEFT JOIN events e ON e.id = g.event_id
WHERE g.result <> '' AND g.annulled = 0 AND (g.rated = 1 OR g.event_id <> 0 AND COALESCE(e.unlisted, 0) = 0)
  AND COALESCE(o.school_group, 0) = 0 AND COALESCE(p.school_group, 0) = 0;

-- A streak is read from results, as a profile's is, and so follows every correction.
-- It takes windows, since MySQL reads a player's whole career for each row of a correlated subquery.
CREATE VIEW stats_results AS
SELECT g.id AS game_id, g.code, g.ended_day AS day, g.variant AS game, g.opening, g.rated, g.event_id,
  g.with_program AS against_program, NULLIF(g.days, 0) AS days_a_move, g.ending <> 'forfeit' AND g.move_count > 0 AS played,
  a.id AS player_id, a.nick, b.id AS opponent_id, b.nick AS opponent, s.side = 0 AS opened,
  CASE WHEN g.settled = 0 OR g.ending = 'forfeit' OR g.move_count = 0 THEN NULL WHEN g.black = s.side THEN 'black' ELSE 'white' END AS colour,
  CASE WHEN g.result = 'draw' THEN 'drawn' WHEN (g.result = 'black') = (g.black = s.side) THEN 'won' ELSE 'lost' END AS outcome,
  CASE WHEN g.result = 'draw' THEN 0.5 WHEN (g.result = 'black') = (g.black = s.side) THEN 1.0 ELSE 0.0 END AS points,
  g.ending, CASE WHEN g.ending = 'foul' AND g.result <> 'draw' AND (g.result = 'black') <> (g.black = s.side) THEN NULLIF(d.foul, '') END AS foul,
  CASE WHEN d.replayed = 0 THEN NULL WHEN s.side = 0 THEN d.opener_ms ELSE d.other_ms END AS thinking_ms,
  r.streak
FROM reported_games g
CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) s
JOIN accounts a ON a.id = CASE s.side WHEN 0 THEN g.opener_id ELSE g.other_id END
JOIN accounts b ON b.id = CASE s.side WHEN 0 THEN g.other_id ELSE g.opener_id END
LEFT JOIN game_digests d ON d.game_id = g.id
LEFT JOIN (
  SELECT account_id, game_id, nth - MAX(CASE WHEN half_points < 2 THEN nth ELSE 0 END)
    OVER (PARTITION BY account_id ORDER BY game_id ROWS UNBOUNDED PRECEDING) AS streak
  FROM (SELECT account_id, game_id, half_points, ROW_NUMBER() OVER (PARTITION BY account_id ORDER BY game_id) AS nth FROM results) numbered
) r ON r.account_id = a.id AND r.game_id = g.id;

CREATE VIEW stats_moves AS
SELECT g.id AS game_id, g.code, g.ended_day AS day, g.variant AS game, g.opening, g.rated, g.event_id, NULLIF(g.days, 0) AS days_a_move,
  m.move_no, a.id AS player_id, a.nick, m.point AS move, NULLIF(m.colour, '') AS colour, m.spent_ms AS thinking_ms,
  CASE WHEN g.days = 0 AND m.player >= 0 THEN m.clock_ms END AS clock_ms
FROM reported_games g
JOIN game_moves m ON m.game_id = g.id
LEFT JOIN accounts a ON a.id = CASE m.player WHEN 0 THEN g.opener_id WHEN 1 THEN g.other_id END;

CREATE VIEW stats_opening_choices AS
SELECT g.id AS game_id, g.code, g.ended_day AS day, g.variant AS game, g.opening, g.rated, g.event_id,
  c.choice_no, c.after_moves, a.id AS player_id, a.nick, c.kind, c.choice, c.spent_ms AS thinking_ms,
  CASE WHEN c.player < 0 THEN NULL WHEN g.result = 'draw' THEN 'drawn'
    WHEN (g.result = 'black') = (g.black = c.player) THEN 'won' ELSE 'lost' END AS outcome
FROM reported_games g
JOIN game_choices c ON c.game_id = g.id
LEFT JOIN accounts a ON a.id = CASE c.player WHEN 0 THEN g.opener_id WHEN 1 THEN g.other_id END;

-- Each team's side of a league's matches, in half points; no part of the promise.
CREATE VIEW league_scores AS
SELECT m.event_id, CASE s.side WHEN 0 THEN m.home_no ELSE m.away_no END AS team_no,
  SUM(CASE WHEN f.outcome = '1/2' THEN 1 WHEN s.side = 0 AND f.outcome IN ('1-0', '+/-') OR s.side = 1 AND f.outcome IN ('0-1', '-/+') THEN 2 ELSE 0 END) AS scored,
  SUM(CASE WHEN f.outcome = '1/2' THEN 1 WHEN s.side = 1 AND f.outcome IN ('1-0', '+/-') OR s.side = 0 AND f.outcome IN ('0-1', '-/+') THEN 2 ELSE 0 END) AS conceded
FROM league_matches m
JOIN league_fixtures f ON f.event_id = m.event_id AND f.match_no = m.match_no
CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) s
GROUP BY m.event_id, m.match_no, m.home_no, m.away_no, s.side;

-- An event is dated by its last game, since only a game has a day in the hall's zone.
CREATE VIEW stats_standings AS
SELECT e.id AS event_id, e.name AS event, e.format, e.variant AS game, e.slot_id <> 0 OR e.endorsed <> 0 AS official,
  COALESCE(
    (SELECT MAX(g.ended_day) FROM event_pairings p JOIN games g ON g.code = p.game_code WHERE p.event_id = e.id AND x.team IS NULL),
    (SELECT MAX(g.ended_day) FROM league_fixtures f JOIN games g ON g.code = f.game_code WHERE f.event_id = e.id),
    date(e.ended_at / 1000, 'unixepoch')) AS day,
  x.place, x.place = 1 AND x.disqualified = 0 AND (e.format <> 'knockout' OR e.ending = '') AS winner,
  x.player_id, x.nick, x.country, x.team, x.points, x.game_points, x.disqualified
FROM events e
JOIN (
  SELECT n.event_id, n.place, a.id AS player_id, a.nick, NULLIF(a.country, '') AS country, NULL AS team,
    n.half_points * 0.5 AS points, NULL AS game_points, n.state = 'disqualified' AS disqualified
  FROM event_entries n JOIN accounts a ON a.id = n.account_id WHERE n.place > 0 AND a.school_group = 0
  UNION ALL
  SELECT t.event_id, RANK() OVER (PARTITION BY t.event_id ORDER BY l.match_points DESC, l.scored DESC) AS place, NULL, NULL, NULL, t.name,
    l.match_points, l.scored * 0.5, 0
  FROM league_teams t JOIN (
    SELECT event_id, team_no, SUM(CASE WHEN scored > conceded THEN 2 WHEN scored = conceded AND scored > 0 THEN 1 ELSE 0 END) AS match_points,
      SUM(scored) AS scored
    FROM league_scores GROUP BY event_id, team_no
  ) l ON l.event_id = t.event_id AND l.team_no = t.team_no
) x ON x.event_id = e.id
WHERE e.status = 'finished' AND e.unlisted = 0;

CREATE VIEW stats_openings_daily AS
SELECT ended_day AS day, variant AS game, opening, rated, COUNT(*) AS games,
  SUM(result = 'black' AND settled = 1) AS black_wins, SUM(result = 'white' AND settled = 1) AS white_wins, SUM(result = 'draw') AS draws,
  SUM(result <> 'draw' AND (result = 'black') = (black = 0)) AS opener_wins,
  ROUND(AVG(move_count), 1) AS average_moves, SUM(result <> 'draw' AND settled = 0) AS won_before_colours
FROM games
WHERE result <> '' AND ending <> 'forfeit' AND move_count > 0 AND annulled = 0 AND with_program = 0
GROUP BY ended_day, variant, opening, rated;
