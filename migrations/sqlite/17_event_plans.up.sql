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
