-- Whether the colours could no longer be swapped when the game ended.
ALTER TABLE games ADD COLUMN settled INTEGER NOT NULL DEFAULT 1;

-- An earlier game was settled if it has a stone from after the opening's last choice of colour, or
-- if its log has every such choice. After a take-back only the stones are believed.
UPDATE games SET settled = 0 WHERE move_count < 6 AND id IN (
  SELECT id FROM (
    SELECT g.id, g.opening, g.move_count, r.actions LIKE '%"choose:add-two"%' AS added,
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
DROP INDEX games_by_day;
