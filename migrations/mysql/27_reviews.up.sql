-- The computer's whole review of a finished game. It names no account.
CREATE TABLE game_reviews (
  game_id BIGINT NOT NULL,
  result VARCHAR(8) NOT NULL, -- the one that it was made for
  review MEDIUMTEXT NOT NULL, -- JSON
  PRIMARY KEY (game_id, result)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- Why a bot has declined.
ALTER TABLE challenges ADD COLUMN reason VARCHAR(32) NOT NULL DEFAULT '';
