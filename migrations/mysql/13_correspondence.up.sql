-- Days for each move; 0 in a live game.
ALTER TABLE games ADD COLUMN days INT NOT NULL DEFAULT 0;

-- A room's time is real time less its downtime, so one row's change extends all its deadlines.
CREATE TABLE correspondence_rooms (
  room VARCHAR(190) NOT NULL PRIMARY KEY,
  alive_at BIGINT NOT NULL,
  downtime BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- Games by days. A finished one is also in games, and stays here a while for its chat and notes.
CREATE TABLE correspondence_games (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  code VARCHAR(32) NOT NULL,
  room VARCHAR(190) NOT NULL,
  variant VARCHAR(32) NOT NULL,
  opening VARCHAR(32) NOT NULL,
  options VARCHAR(1024) NOT NULL,
  days INT NOT NULL,
  rated BOOLEAN NOT NULL,
  family VARCHAR(32) NOT NULL,
  ladder VARCHAR(32) NOT NULL,
  private BOOLEAN NOT NULL,
  no_takebacks BOOLEAN NOT NULL,
  show_fouls BOOLEAN NOT NULL,
  event_id BIGINT NOT NULL,
  official BOOLEAN NOT NULL,
  tag VARCHAR(190) NOT NULL,
  opener_id BIGINT NOT NULL,
  other_id BIGINT NOT NULL,
  started_at BIGINT NOT NULL,
  ended_at BIGINT NOT NULL DEFAULT 0,
  step BIGINT NOT NULL DEFAULT 0,
  move_count INT NOT NULL DEFAULT 0,
  turn_id BIGINT NOT NULL,
  draw_by BIGINT NOT NULL DEFAULT 0,
  due BIGINT NOT NULL, -- the deadline, in the room's time
  wake BIGINT NOT NULL DEFAULT 0, -- when the room must next look at it, in the room's time
  told INT NOT NULL DEFAULT 0, -- 1 once told of this turn, 2 once warned of its deadline
  state MEDIUMTEXT NOT NULL, -- the referee's JSON: proposals and conditional moves
  actions MEDIUMTEXT NOT NULL, -- one a line, as in the action log
  opener_notes TEXT NOT NULL,
  other_notes TEXT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX correspondence_by_code ON correspondence_games (code);
CREATE INDEX correspondence_by_opener ON correspondence_games (opener_id, ended_at);
CREATE INDEX correspondence_by_other ON correspondence_games (other_id, ended_at);
CREATE INDEX correspondence_by_wake ON correspondence_games (room, wake);
CREATE INDEX correspondence_by_end ON correspondence_games (ended_at);

CREATE TABLE correspondence_chat (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  game_id BIGINT NOT NULL,
  account_id BIGINT NOT NULL,
  line_key VARCHAR(64) NOT NULL,
  body TEXT NOT NULL,
  created_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE INDEX correspondence_chat_by_game ON correspondence_chat (game_id, id);
CREATE INDEX correspondence_chat_by_account ON correspondence_chat (account_id);

-- Actions from outside the home room, which it carries out or refuses.
CREATE TABLE correspondence_orders (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_key VARCHAR(190) NOT NULL,
  code VARCHAR(32) NOT NULL,
  account_id BIGINT NOT NULL,
  step BIGINT NOT NULL,
  action VARCHAR(190) NOT NULL,
  created_at BIGINT NOT NULL,
  done BOOLEAN NOT NULL DEFAULT 0,
  refusal VARCHAR(64) NOT NULL DEFAULT '',
  reason VARCHAR(64) NOT NULL DEFAULT ''
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX orders_by_key ON correspondence_orders (order_key);
CREATE INDEX orders_by_done ON correspondence_orders (done, id);
CREATE INDEX orders_by_time ON correspondence_orders (created_at);

-- A member's latest leave, and the days taken in the year in which it began.
CREATE TABLE correspondence_leave (
  account_id BIGINT NOT NULL PRIMARY KEY,
  ends_at BIGINT NOT NULL,
  leave_year INT NOT NULL,
  days_taken INT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
