-- This version also keeps out the releases that do not know Reversi.

-- Twice each colour's score, in a game that ended by a count.
ALTER TABLE games ADD COLUMN black_halves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN white_halves INTEGER NOT NULL DEFAULT 0;

DROP VIEW IF EXISTS stats_games;
CREATE VIEW stats_games AS
SELECT CASE WHEN g.rated = 1 OR g.event_id <> 0 THEN g.code END AS code, g.ended_day AS day,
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
  g.ending, g.move_count, CASE WHEN g.rated = 1 OR g.event_id <> 0 THEN r.moves END AS moves,
  g.result <> '' AND g.ending <> 'forfeit' AND g.move_count > 0 AS played, NULLIF(g.days, 0) AS days_a_move,
  CASE WHEN g.ending = 'count' THEN g.black_halves * 0.5 END AS black_score,
  CASE WHEN g.ending = 'count' THEN g.white_halves * 0.5 END AS white_score
FROM games g
LEFT JOIN accounts o ON o.id = g.opener_id
LEFT JOIN accounts p ON p.id = g.other_id
LEFT JOIN game_records r ON r.game_id = g.id;
