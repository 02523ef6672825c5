-- This version also keeps out the releases that do not know Reversi.

-- Twice each colour's score, in a game that ended by a count.
ALTER TABLE games ADD COLUMN black_halves INT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN white_halves INT NOT NULL DEFAULT 0;
