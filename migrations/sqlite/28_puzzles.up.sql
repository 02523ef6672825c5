-- The shipped puzzles and the mined ones. A row keeps its moves for good, so that a link or a day's puzzle outlasts an upgrade.
CREATE TABLE puzzles (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL, -- the same for twins
  variant TEXT NOT NULL,
  theme TEXT NOT NULL,
  goal TEXT NOT NULL,
  moves TEXT NOT NULL,
  proof TEXT NOT NULL,
  partly_proven INTEGER NOT NULL,
  rating INTEGER NOT NULL,
  pooled INTEGER NOT NULL, -- it may be dealt to anybody
  private INTEGER NOT NULL DEFAULT 0, -- only its game's players may see it
  shipment INTEGER NOT NULL DEFAULT 0, -- the mark of the latest shipped set that had it
  game_id INTEGER NOT NULL DEFAULT 0, -- the rest is of a mined one
  mover_id INTEGER NOT NULL DEFAULT 0,
  waiter_id INTEGER NOT NULL DEFAULT 0,
  missed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE UNIQUE INDEX puzzles_by_code ON puzzles (code);
CREATE INDEX puzzles_by_rating ON puzzles (pooled, rating, variant, theme, mover_id, waiter_id);
CREATE INDEX puzzles_by_mover ON puzzles (mover_id);
CREATE INDEX puzzles_by_waiter ON puzzles (waiter_id);

CREATE TABLE daily_puzzles (
  day TEXT NOT NULL PRIMARY KEY,
  puzzle_id INTEGER NOT NULL
) STRICT;
CREATE INDEX daily_by_puzzle ON daily_puzzles (puzzle_id);

-- Which of the latest games have been searched for puzzles.
CREATE TABLE mined_games (
  game_id INTEGER NOT NULL PRIMARY KEY
) STRICT;

-- A member's or a guest's rating, and their latest timed run. The row is locked for each change to their attempts.
CREATE TABLE puzzle_solvers (
  account_id INTEGER NOT NULL PRIMARY KEY,
  rating INTEGER NOT NULL,
  solved INTEGER NOT NULL DEFAULT 0,
  failed INTEGER NOT NULL DEFAULT 0,
  current_id INTEGER NOT NULL DEFAULT 0, -- the puzzle that the stream dealt last
  run_no INTEGER NOT NULL DEFAULT 0,
  run_variant TEXT NOT NULL DEFAULT '', -- empty for all games
  run_ends_at INTEGER NOT NULL DEFAULT 0,
  run_solved INTEGER NOT NULL DEFAULT 0,
  run_missed INTEGER NOT NULL DEFAULT 0,
  run_to_beat INTEGER NOT NULL DEFAULT 0,
  run_puzzle_id INTEGER NOT NULL DEFAULT 0 -- 0 between two puzzles
) STRICT;

CREATE TABLE puzzle_attempts (
  account_id INTEGER NOT NULL,
  puzzle_id INTEGER NOT NULL,
  rated INTEGER NOT NULL,
  outcome TEXT NOT NULL, -- of the first try: solved, failed, or empty until it ends
  gain INTEGER NOT NULL,
  step INTEGER NOT NULL, -- rises with each change
  state TEXT NOT NULL, -- this and the next four are of the latest try
  tries TEXT NOT NULL,
  line TEXT NOT NULL,
  played INTEGER NOT NULL,
  proven TEXT NOT NULL,
  run_no INTEGER NOT NULL, -- the latest run that dealt it
  run_solved INTEGER NOT NULL,
  dealt_at INTEGER NOT NULL,
  PRIMARY KEY (account_id, puzzle_id)
) STRICT;
CREATE INDEX attempts_by_puzzle ON puzzle_attempts (puzzle_id);
CREATE INDEX attempts_by_outcome ON puzzle_attempts (account_id, outcome);

-- Personal bests in the timed run.
CREATE TABLE puzzle_records (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account_id INTEGER NOT NULL,
  variant TEXT NOT NULL, -- empty for all games
  solved INTEGER NOT NULL,
  set_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX records_by_solver ON puzzle_records (account_id, variant);
