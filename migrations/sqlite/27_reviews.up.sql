-- The computer's whole review of a finished game. It names no account.
CREATE TABLE game_reviews (
  game_id INTEGER NOT NULL,
  result TEXT NOT NULL, -- the one that it was made for
  edition TEXT NOT NULL, -- of the engine that made it
  made_at INTEGER NOT NULL,
  review TEXT NOT NULL, -- JSON
  PRIMARY KEY (game_id, result, edition)
) STRICT;

-- Why a bot has declined.
ALTER TABLE challenges ADD COLUMN reason TEXT NOT NULL DEFAULT '';
