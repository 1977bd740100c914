ALTER TABLE servers ADD COLUMN has_threads BOOLEAN NOT NULL DEFAULT FALSE;  -- one is opened under each post
ALTER TABLE posts ADD COLUMN has_thread BOOLEAN NOT NULL DEFAULT FALSE;     -- its id is the message's

-- The bot is to send this message to its channel, and has not yet.
ALTER TABLE outbox ADD COLUMN is_queued BOOLEAN NOT NULL DEFAULT FALSE;

-- A result that the bot shows to a server for its player.
CREATE TABLE queued_shares (
    id        BIGINT PRIMARY KEY,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id BIGINT NOT NULL,
    text      TEXT NOT NULL,  -- without the player's name
    language  TEXT NOT NULL,
    contest   TEXT,           -- this and the day are empty unless it is a day's result
    day       TEXT
);
CREATE INDEX queued_shares_by_player ON queued_shares (player_id);
CREATE INDEX queued_shares_by_server ON queued_shares (server_id);

-- A player's streak reached a round number of days on this one.
CREATE TABLE milestones (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    days      BIGINT NOT NULL,
    PRIMARY KEY (player_id, day)
);

-- Weeks and months whose titles were given when every day counted. A recount keeps that rule.
CREATE TABLE whole_periods (
    server_id BIGINT NOT NULL,
    last_day  TEXT NOT NULL,
    period    TEXT NOT NULL,
    PRIMARY KEY (server_id, last_day, period)
);
INSERT INTO whole_periods SELECT DISTINCT server_id, last_day, period FROM titles;
