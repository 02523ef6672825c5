-- Days for each move; 0 in a live game.
ALTER TABLE games ADD COLUMN days INTEGER NOT NULL DEFAULT 0;

-- A room's time is real time less its downtime, so one row's change extends all its deadlines.
CREATE TABLE correspondence_rooms (
  room TEXT NOT NULL PRIMARY KEY,
  alive_at INTEGER NOT NULL,
  downtime INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Games by days. A finished one is also in games, and stays here a while for its chat and notes.
CREATE TABLE correspondence_games (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  code TEXT NOT NULL,
  room TEXT NOT NULL,
  variant TEXT NOT NULL,
  opening TEXT NOT NULL,
  options TEXT NOT NULL,
  days INTEGER NOT NULL,
  rated INTEGER NOT NULL,
  family TEXT NOT NULL,
  ladder TEXT NOT NULL,
  private INTEGER NOT NULL,
  no_takebacks INTEGER NOT NULL,
  show_fouls INTEGER NOT NULL,
  event_id INTEGER NOT NULL,
  official INTEGER NOT NULL,
  tag TEXT NOT NULL,
  opener_id INTEGER NOT NULL,
  other_id INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  ended_at INTEGER NOT NULL DEFAULT 0,
  step INTEGER NOT NULL DEFAULT 0,
  move_count INTEGER NOT NULL DEFAULT 0,
  turn_id INTEGER NOT NULL,
  draw_by INTEGER NOT NULL DEFAULT 0,
  due INTEGER NOT NULL, -- the deadline, in the room's time
  wake INTEGER NOT NULL DEFAULT 0, -- when the room must next look at it, in the room's time
  told INTEGER NOT NULL DEFAULT 0, -- 1 once told of this turn, 2 once warned of its deadline
  state TEXT NOT NULL, -- the referee's JSON: proposals and conditional moves
  actions TEXT NOT NULL, -- one a line, as in the action log
  opener_notes TEXT NOT NULL,
  other_notes TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX correspondence_by_code ON correspondence_games (code);
CREATE INDEX correspondence_by_opener ON correspondence_games (opener_id, ended_at);
CREATE INDEX correspondence_by_other ON correspondence_games (other_id, ended_at);
CREATE INDEX correspondence_by_wake ON correspondence_games (room, wake);
CREATE INDEX correspondence_by_end ON correspondence_games (ended_at);

CREATE TABLE correspondence_chat (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  game_id INTEGER NOT NULL,
  account_id INTEGER NOT NULL,
  line_key TEXT NOT NULL,
  body TEXT NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX correspondence_chat_by_game ON correspondence_chat (game_id, id);
CREATE INDEX correspondence_chat_by_account ON correspondence_chat (account_id);

-- Actions from outside the home room, which it carries out or refuses.
CREATE TABLE correspondence_orders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  order_key TEXT NOT NULL,
  code TEXT NOT NULL,
  account_id INTEGER NOT NULL,
  step INTEGER NOT NULL,
  action TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  done INTEGER NOT NULL DEFAULT 0,
  refusal TEXT NOT NULL DEFAULT '',
  reason TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE UNIQUE INDEX orders_by_key ON correspondence_orders (order_key);
CREATE INDEX orders_by_done ON correspondence_orders (done, id);
CREATE INDEX orders_by_time ON correspondence_orders (created_at);

-- A member's latest leave, and the days taken in the year in which it began.
CREATE TABLE correspondence_leave (
  account_id INTEGER NOT NULL PRIMARY KEY,
  ends_at INTEGER NOT NULL,
  leave_year INTEGER NOT NULL,
  days_taken INTEGER NOT NULL
) STRICT;
