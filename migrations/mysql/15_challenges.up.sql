-- Challenges, and seeks, which are challenges to nobody in particular.
CREATE TABLE challenges (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  code VARCHAR(32) NOT NULL,
  from_id BIGINT NOT NULL,
  to_id BIGINT NOT NULL, -- 0 for a seek, until it is taken
  room VARCHAR(190) NOT NULL,
  variant VARCHAR(32) NOT NULL,
  opening VARCHAR(32) NOT NULL,
  options VARCHAR(1024) NOT NULL,
  minutes INT NOT NULL,
  increment_s INT NOT NULL,
  days INT NOT NULL,
  rated BOOLEAN NOT NULL,
  private BOOLEAN NOT NULL,
  no_takebacks BOOLEAN NOT NULL,
  show_fouls BOOLEAN NOT NULL,
  family VARCHAR(32) NOT NULL,
  ladder VARCHAR(32) NOT NULL,
  main_ladder VARCHAR(32) NOT NULL, -- whose rating is shown beside it
  accepted BOOLEAN NOT NULL, -- a live one that its receiver has accepted, and so sent back
  state VARCHAR(16) NOT NULL,
  changed_at BIGINT NOT NULL,
  expires_at BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE utf8mb4_bin;
CREATE UNIQUE INDEX challenges_by_code ON challenges (code);
CREATE INDEX challenges_by_sender ON challenges (from_id);
CREATE INDEX challenges_by_receiver ON challenges (to_id, state);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);
