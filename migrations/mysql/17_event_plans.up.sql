-- Days for each move; 0 if the games are live.
ALTER TABLE events ADD COLUMN days INT NOT NULL DEFAULT 0;
-- Made official by an admin. One from the weekly schedule is so without this.
ALTER TABLE events ADD COLUMN endorsed BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN unlisted BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN invitational BOOLEAN NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN description VARCHAR(2000) NOT NULL DEFAULT '';
-- The starts of rounds 2 and later, in seconds, separated by spaces; 0 for one that follows the break.
ALTER TABLE events ADD COLUMN timetable VARCHAR(1000) NOT NULL DEFAULT '';

CREATE TABLE event_invitations (
  event_id BIGINT NOT NULL,
  account_id BIGINT NOT NULL,
  PRIMARY KEY (event_id, account_id)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX invitations_by_account ON event_invitations (account_id);

-- The latest event of each weekly series, with what playing it may change of its plan.
CREATE TABLE event_repeats (
  event_id BIGINT NOT NULL PRIMARY KEY,
  local_start VARCHAR(16) NOT NULL, -- by the clocks of the event's zone
  rounds INT NOT NULL,
  idle_weeks INT NOT NULL -- how many before it, in a row, were not played
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- When the captains have agreed that a board is played.
CREATE TABLE league_appointments (
  event_id BIGINT NOT NULL,
  match_no INT NOT NULL,
  board INT NOT NULL,
  agreed_at BIGINT NOT NULL,
  proposed_at BIGINT NOT NULL, -- a time that awaits the other captain
  proposed_by INT NOT NULL,
  PRIMARY KEY (event_id, match_no, board)
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The secret in the address of a member's calendar.
CREATE TABLE calendar_keys (
  account_id BIGINT NOT NULL PRIMARY KEY,
  key_hash VARCHAR(64) NOT NULL,
  created_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX calendar_keys_by_hash ON calendar_keys (key_hash);
