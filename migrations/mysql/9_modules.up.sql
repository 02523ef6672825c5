-- A game's options are one JSON object, or empty for a game that has none.
ALTER TABLE running_games ADD COLUMN options VARCHAR(1024) NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN options VARCHAR(1024) NOT NULL DEFAULT '';
ALTER TABLE events ADD COLUMN options VARCHAR(1024) NOT NULL DEFAULT '';
ALTER TABLE event_slots ADD COLUMN options VARCHAR(1024) NOT NULL DEFAULT '';

-- A rated game moves its own ladder, and those that its family shares.
ALTER TABLE games ADD COLUMN family VARCHAR(32) NOT NULL DEFAULT 'five';
ALTER TABLE games ADD COLUMN ladder VARCHAR(32) NOT NULL DEFAULT 'gomoku';
UPDATE games SET ladder = variant WHERE variant IN ('renju', 'pente');
ALTER TABLE running_games ADD COLUMN family VARCHAR(32) NOT NULL DEFAULT 'five';
ALTER TABLE running_games ADD COLUMN ladder VARCHAR(32) NOT NULL DEFAULT 'gomoku';
UPDATE running_games SET ladder = variant WHERE variant IN ('renju', 'pente');
ALTER TABLE results ADD COLUMN family VARCHAR(32) NOT NULL DEFAULT 'five';
