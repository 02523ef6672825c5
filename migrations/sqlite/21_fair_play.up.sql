-- The most moves of a quick game, as its module had it. Every earlier game is one of five in a row.
ALTER TABLE games ADD COLUMN quick_moves INTEGER NOT NULL DEFAULT 9;

-- The recent rated games outside events that were short enough to be farming.
CREATE TABLE short_games (
  game_id INTEGER NOT NULL PRIMARY KEY,
  low_id INTEGER NOT NULL, -- the player with the lower id
  high_id INTEGER NOT NULL,
  winner_id INTEGER NOT NULL, -- 0 for a draw
  quick INTEGER NOT NULL,
  held INTEGER NOT NULL, -- its points wait for a moderator
  ended_at INTEGER NOT NULL
) STRICT;
CREATE INDEX short_games_by_pair ON short_games (low_id, high_id, ended_at);
CREATE INDEX short_games_by_state ON short_games (held, ended_at);

-- What the engine has seen of one player's side of a game. The unfinished rows are its queue.
CREATE TABLE studies (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  game_id INTEGER NOT NULL,
  account_id INTEGER NOT NULL,
  edition TEXT NOT NULL, -- of the engine that judges it
  next_step INTEGER NOT NULL DEFAULT 0,
  unforced INTEGER NOT NULL DEFAULT 0,
  agreed INTEGER NOT NULL DEFAULT 0,
  moves INTEGER NOT NULL DEFAULT 0,
  variation INTEGER NOT NULL DEFAULT 0, -- of their times, in percent
  hidden INTEGER NOT NULL DEFAULT 0,
  done INTEGER NOT NULL DEFAULT 0,
  asked_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX studies_by_side ON studies (account_id, game_id);
CREATE INDEX studies_by_state ON studies (done, id);
CREATE INDEX studies_by_age ON studies (asked_at);

CREATE TABLE disqualifications (
  account_id INTEGER NOT NULL PRIMARY KEY,
  by_id INTEGER NOT NULL, -- 0 for the command line
  since_at INTEGER NOT NULL, -- it covers what ended from then on
  created_at INTEGER NOT NULL,
  last_game INTEGER NOT NULL, -- how far the refunds have got
  settled INTEGER NOT NULL
) STRICT;
