-- Knockouts and arenas are tournaments with a pairing for each game. A knockout also
-- uses games_per_board for a match's games, and days_per_round if it is played by deadlines.
ALTER TABLE events ADD COLUMN playoffs INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN playoff_minutes INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN playoff_increment_s INT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN third_place BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN qualifier_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN duration_min INT NOT NULL DEFAULT 0;

ALTER TABLE event_pairings ADD COLUMN match_no INT NOT NULL DEFAULT 0;
ALTER TABLE event_pairings ADD COLUMN due_at BIGINT NOT NULL DEFAULT 0;
