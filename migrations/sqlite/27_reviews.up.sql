-- The computer's whole review of a finished game. It names no account.
CREATE TABLE game_reviews (
  game_id INTEGER NOT NULL,
  result TEXT NOT NULL, -- the one that it was made for
  review TEXT NOT NULL, -- JSON
  PRIMARY KEY (game_id, result)
) STRICT;

-- Why a bot has declined.
ALTER TABLE challenges ADD COLUMN reason TEXT NOT NULL DEFAULT '';
