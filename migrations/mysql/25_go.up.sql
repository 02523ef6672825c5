-- This version also keeps out the releases that do not know the game of Go.

-- Byo-yomi: so many periods, of so many seconds.
ALTER TABLE running_games ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE running_games ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN period_s INT NOT NULL DEFAULT 0;
ALTER TABLE event_slots ADD COLUMN periods INT NOT NULL DEFAULT 0;
ALTER TABLE event_slots ADD COLUMN period_s INT NOT NULL DEFAULT 0;
