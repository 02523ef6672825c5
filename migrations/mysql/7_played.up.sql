-- Whether the colours could no longer be swapped when the game ended.
ALTER TABLE games ADD COLUMN settled BOOLEAN NOT NULL DEFAULT 1;

-- An earlier game was settled if it has a stone from after the opening's last choice of colour, or
-- if its log has every such choice. After a take-back only the stones are believed.
-- DISTINCT makes MySQL copy the rows before it changes their table.
UPDATE games SET settled = 0 WHERE move_count < 6 AND id IN (
  SELECT id FROM (
    SELECT DISTINCT g.id, g.opening, g.move_count, r.actions LIKE '%"choose:add-two"%' AS added,
      r.actions LIKE '%"choose:offer"%' AND r.actions NOT LIKE '%"takeback:%' AS offered,
      CASE WHEN r.actions LIKE '%"takeback:%' THEN 0
        ELSE (LENGTH(r.actions) - LENGTH(REPLACE(REPLACE(r.actions, '"choose:black"', '"choose:black'), '"choose:white"', '"choose:white'))) END AS choices
    FROM games g JOIN game_records r ON r.game_id = g.id WHERE g.move_count < 6
  ) short
  WHERE opening IN ('swap', 'rif', 'yamaguchi') AND move_count < 4 AND choices < 1
    OR opening = 'swap2' AND (move_count < 4 OR added) AND choices < 1
    OR opening LIKE 'soosorv-%' AND move_count < 5 AND choices < 2
    OR opening LIKE 'taraguchi-%' AND NOT offered AND choices < 5
);

-- A game was played if it has a result and a stone, and is no forfeit. Nothing else makes a player active.
DELETE FROM activity WHERE (period, account_id) IN (
  SELECT period, account_id FROM (
    SELECT ended_day AS period, opener_id AS account_id FROM games WHERE ending = 'forfeit' OR move_count = 0
    UNION SELECT ended_day, other_id FROM games WHERE ending = 'forfeit' OR move_count = 0
    UNION SELECT SUBSTR(ended_day, 1, 7), opener_id FROM games WHERE ending = 'forfeit' OR move_count = 0
    UNION SELECT SUBSTR(ended_day, 1, 7), other_id FROM games WHERE ending = 'forfeit' OR move_count = 0
  ) unplayed
  WHERE NOT EXISTS (SELECT 1 FROM games WHERE opener_id = account_id AND period IN (ended_day, SUBSTR(ended_day, 1, 7))
      AND result <> '' AND ending <> 'forfeit' AND move_count > 0)
    AND NOT EXISTS (SELECT 1 FROM games WHERE other_id = account_id AND period IN (ended_day, SUBSTR(ended_day, 1, 7))
      AND result <> '' AND ending <> 'forfeit' AND move_count > 0)
);

CREATE INDEX games_played_by_day ON games (ended_day, rated, annulled, with_program, event_id, result, ending, move_count);
DROP INDEX games_by_day ON games;

-- A friendly game's code is the key to it, so the view has neither that nor its moves.
DROP VIEW IF EXISTS stats_games;
CREATE VIEW stats_games AS
SELECT CASE WHEN g.rated = 1 OR g.event_id <> 0 THEN g.code END AS code, g.ended_day AS day,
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
  g.ending, g.move_count, CASE WHEN g.rated = 1 OR g.event_id <> 0 THEN r.moves END AS moves,
  g.result <> '' AND g.ending <> 'forfeit' AND g.move_count > 0 AS played
FROM games g
LEFT JOIN accounts o ON o.id = g.opener_id
LEFT JOIN accounts p ON p.id = g.other_id
LEFT JOIN game_records r ON r.game_id = g.id;

DROP VIEW IF EXISTS stats_openings;
CREATE VIEW stats_openings AS
SELECT variant AS game, opening, rated, COUNT(*) AS games,
  SUM(result = 'black' AND settled = 1) AS black_wins, SUM(result = 'white' AND settled = 1) AS white_wins, SUM(result = 'draw') AS draws,
  SUM(result <> 'draw' AND (result = 'black') = (black = 0)) AS opener_wins,
  ROUND(AVG(move_count), 1) AS average_moves, SUM(result <> 'draw' AND settled = 0) AS won_before_colours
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
