-- Knockouts and arenas are tournaments with a pairing for each game. A knockout also
-- uses games_per_board for a match's games, and days_per_round if it is played by deadlines.
ALTER TABLE events ADD COLUMN playoffs INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN playoff_minutes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN playoff_increment_s INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN third_place INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN qualifier_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN duration_min INTEGER NOT NULL DEFAULT 0;

ALTER TABLE event_pairings ADD COLUMN match_no INTEGER NOT NULL DEFAULT 0;
ALTER TABLE event_pairings ADD COLUMN due_at INTEGER NOT NULL DEFAULT 0;
