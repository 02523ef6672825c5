-- Days for each move; 0 if the games are live.
ALTER TABLE events ADD COLUMN days INTEGER NOT NULL DEFAULT 0;
-- Made official by an admin. One from the weekly schedule is so without this.
ALTER TABLE events ADD COLUMN endorsed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN invitational INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN description TEXT NOT NULL DEFAULT '';
-- The starts of rounds 2 and later, in seconds, separated by spaces; 0 for one that follows the break.
ALTER TABLE events ADD COLUMN timetable TEXT NOT NULL DEFAULT '';

CREATE TABLE event_invitations (
  event_id INTEGER NOT NULL,
  account_id INTEGER NOT NULL,
  PRIMARY KEY (event_id, account_id)
) STRICT;
CREATE INDEX invitations_by_account ON event_invitations (account_id);

-- The latest event of each weekly series, with what playing it may change of its plan.
CREATE TABLE event_repeats (
  event_id INTEGER NOT NULL PRIMARY KEY,
  local_start TEXT NOT NULL, -- by the clocks of the event's zone
  rounds INTEGER NOT NULL,
  idle_weeks INTEGER NOT NULL -- how many before it, in a row, were not played
) STRICT;

-- When the captains have agreed that a board is played.
CREATE TABLE league_appointments (
  event_id INTEGER NOT NULL,
  match_no INTEGER NOT NULL,
  board INTEGER NOT NULL,
  agreed_at INTEGER NOT NULL,
  proposed_at INTEGER NOT NULL, -- a time that awaits the other captain
  proposed_by INTEGER NOT NULL,
  PRIMARY KEY (event_id, match_no, board)
) STRICT;

-- The secret in the address of a member's calendar.
CREATE TABLE calendar_keys (
  account_id INTEGER NOT NULL PRIMARY KEY,
  key_hash TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE UNIQUE INDEX calendar_keys_by_hash ON calendar_keys (key_hash);

DROP VIEW IF EXISTS stats_events;
CREATE VIEW stats_events AS
SELECT e.id, e.name, e.format, e.slot_id <> 0 OR e.endorsed <> 0 AS official, o.nick AS organiser,
  e.variant AS game, e.opening, e.minutes, e.increment_s, e.rated, e.status, e.rounds,
  datetime(e.starts_at / 1000, 'unixepoch') AS starts_utc,
  datetime(NULLIF(e.ended_at, 0) / 1000, 'unixepoch') AS ended_utc,
  (SELECT COUNT(*) FROM event_entries n WHERE n.event_id = e.id AND (n.place > 0 OR n.state = 'entered' AND e.ended_at = 0))
    + (SELECT COUNT(*) FROM league_players p WHERE p.event_id = e.id) AS players,
  (SELECT COUNT(*) FROM league_teams t WHERE t.event_id = e.id) AS teams,
  (SELECT COUNT(*) FROM event_pairings p WHERE p.event_id = e.id AND p.game_code <> '' AND p.outcome IN ('1-0', '1/2', '0-1'))
    + (SELECT COUNT(*) FROM league_fixtures f WHERE f.event_id = e.id AND f.game_code <> '' AND f.outcome IN ('1-0', '1/2', '0-1')) AS games,
  (SELECT COUNT(*) FROM event_pairings p WHERE p.event_id = e.id AND p.outcome IN ('+/-', '-/+', '-/-'))
    + (SELECT COUNT(*) FROM league_fixtures f WHERE f.event_id = e.id AND f.outcome IN ('+/-', '-/+', '-/-')) AS forfeits,
  NULLIF(e.days, 0) AS days_a_move
FROM events e LEFT JOIN accounts o ON o.id = e.organiser_id
WHERE e.unlisted = 0;
