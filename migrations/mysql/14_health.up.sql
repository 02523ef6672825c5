-- What each process last said of its health, as JSON.
CREATE TABLE health_boards (
  process VARCHAR(190) NOT NULL PRIMARY KEY,
  reports MEDIUMTEXT NOT NULL,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;

-- The troubles that the admins have been told of, until they are told that it is mended.
CREATE TABLE health_alarms (
  topic VARCHAR(400) NOT NULL PRIMARY KEY
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
