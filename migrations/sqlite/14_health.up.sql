-- What each process last said of its health, as JSON.
CREATE TABLE health_boards (
  process TEXT NOT NULL PRIMARY KEY,
  reports TEXT NOT NULL,
  expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The troubles that the admins have been told of, until they are told that it is mended.
CREATE TABLE health_alarms (
  topic TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;
