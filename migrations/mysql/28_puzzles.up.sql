-- The shipped puzzles and the mined ones. A row keeps its moves for good, so that a link or a day's puzzle outlasts an upgrade.
CREATE TABLE puzzles (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  code VARCHAR(64) NOT NULL, -- the same for twins
  variant VARCHAR(32) NOT NULL,
  theme VARCHAR(32) NOT NULL,
  goal VARCHAR(32) NOT NULL,
  moves TEXT NOT NULL,
  proof TEXT NOT NULL,
  partly_proven BOOLEAN NOT NULL,
  rating INT NOT NULL,
  pooled BOOLEAN NOT NULL, -- it may be dealt to anybody
  private BOOLEAN NOT NULL DEFAULT 0, -- only its game's players may see it
  shipment BIGINT NOT NULL DEFAULT 0, -- the mark of the latest shipped set that had it
  game_id BIGINT NOT NULL DEFAULT 0, -- the rest is of a mined one
  mover_id BIGINT NOT NULL DEFAULT 0,
  waiter_id BIGINT NOT NULL DEFAULT 0,
  missed BOOLEAN NOT NULL DEFAULT 0
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX puzzles_by_code ON puzzles (code);
CREATE INDEX puzzles_by_rating ON puzzles (pooled, rating, variant, theme, mover_id, waiter_id);
CREATE INDEX puzzles_by_mover ON puzzles (mover_id);
CREATE INDEX puzzles_by_waiter ON puzzles (waiter_id);

CREATE TABLE daily_puzzles (
  day VARCHAR(10) NOT NULL PRIMARY KEY,
  puzzle_id BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX daily_by_puzzle ON daily_puzzles (puzzle_id);

-- Which of the latest games have been searched for puzzles.
CREATE TABLE mined_games (
  game_id BIGINT NOT NULL PRIMARY KEY
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- A member's or a guest's rating, and their latest timed run. The row is locked for each change to their attempts.
CREATE TABLE puzzle_solvers (
  account_id BIGINT NOT NULL PRIMARY KEY,
  rating INT NOT NULL,
  solved INT NOT NULL DEFAULT 0,
  failed INT NOT NULL DEFAULT 0,
  current_id BIGINT NOT NULL DEFAULT 0, -- the puzzle that the stream dealt last
  run_no INT NOT NULL DEFAULT 0,
  run_variant VARCHAR(32) NOT NULL DEFAULT '', -- empty for all games
  run_ends_at BIGINT NOT NULL DEFAULT 0,
  run_solved INT NOT NULL DEFAULT 0,
  run_missed INT NOT NULL DEFAULT 0,
  run_to_beat INT NOT NULL DEFAULT 0,
  run_puzzle_id BIGINT NOT NULL DEFAULT 0 -- 0 between two puzzles
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE puzzle_attempts (
  account_id BIGINT NOT NULL,
  puzzle_id BIGINT NOT NULL,
  rated BOOLEAN NOT NULL,
  outcome VARCHAR(8) NOT NULL, -- of the first try: solved, failed, or empty until it ends
  gain INT NOT NULL,
  step INT NOT NULL, -- rises with each change
  state VARCHAR(8) NOT NULL, -- this and the next four are of the latest try
  tries TEXT NOT NULL,
  line TEXT NOT NULL,
  played INT NOT NULL,
  proven VARCHAR(8) NOT NULL,
  run_no INT NOT NULL, -- the latest run that dealt it
  run_solved BOOLEAN NOT NULL,
  dealt_at BIGINT NOT NULL,
  PRIMARY KEY (account_id, puzzle_id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX attempts_by_puzzle ON puzzle_attempts (puzzle_id);
CREATE INDEX attempts_by_outcome ON puzzle_attempts (account_id, outcome);

-- Personal bests in the timed run.
CREATE TABLE puzzle_records (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  account_id BIGINT NOT NULL,
  variant VARCHAR(32) NOT NULL, -- empty for all games
  solved INT NOT NULL,
  set_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX records_by_solver ON puzzle_records (account_id, variant);
