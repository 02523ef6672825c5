-- Who is sitting at a league game's table before it begins.
ALTER TABLE league_fixtures ADD COLUMN home_waits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE league_fixtures ADD COLUMN away_waits INTEGER NOT NULL DEFAULT 0;
