-- The most moves of a quick game, as its module had it. Every earlier game is one of five in a row.
ALTER TABLE games ADD COLUMN quick_moves INT NOT NULL DEFAULT 9;

-- The recent rated games outside events that were short enough to be farming.
CREATE TABLE short_games (
  game_id BIGINT NOT NULL PRIMARY KEY,
  low_id BIGINT NOT NULL, -- the player with the lower id
  high_id BIGINT NOT NULL,
  winner_id BIGINT NOT NULL, -- 0 for a draw
  quick BOOLEAN NOT NULL,
  held BOOLEAN NOT NULL, -- its points wait for a moderator
  ended_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX short_games_by_pair ON short_games (low_id, high_id, ended_at);
CREATE INDEX short_games_by_state ON short_games (held, ended_at);

-- What the engine has seen of one player's side of a game. The unfinished rows are its queue.
CREATE TABLE studies (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  game_id BIGINT NOT NULL,
  account_id BIGINT NOT NULL,
  edition VARCHAR(32) NOT NULL, -- of the engine that judges it
  next_step INT NOT NULL DEFAULT 0,
  unforced INT NOT NULL DEFAULT 0,
  agreed INT NOT NULL DEFAULT 0,
  moves INT NOT NULL DEFAULT 0,
  variation INT NOT NULL DEFAULT 0, -- of their times, in percent
  hidden INT NOT NULL DEFAULT 0,
  done BOOLEAN NOT NULL DEFAULT 0,
  asked_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX studies_by_side ON studies (account_id, game_id);
CREATE INDEX studies_by_state ON studies (done, id);
CREATE INDEX studies_by_age ON studies (asked_at);

CREATE TABLE disqualifications (
  account_id BIGINT NOT NULL PRIMARY KEY,
  by_id BIGINT NOT NULL, -- 0 for the command line
  since_at BIGINT NOT NULL, -- it covers what ended from then on
  created_at BIGINT NOT NULL,
  last_game BIGINT NOT NULL, -- how far the refunds have got
  settled BOOLEAN NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
