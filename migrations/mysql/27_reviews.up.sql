-- The computer's whole review of a finished game. It names no account.
CREATE TABLE game_reviews (
  game_id BIGINT NOT NULL,
  result VARCHAR(8) NOT NULL, -- the one that it was made for
  edition VARCHAR(32) NOT NULL, -- of the engine that made it
  made_at BIGINT NOT NULL,
  review MEDIUMTEXT NOT NULL, -- JSON
  PRIMARY KEY (game_id, result, edition)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- Why a bot has declined.
ALTER TABLE challenges ADD COLUMN reason VARCHAR(32) NOT NULL DEFAULT '';
