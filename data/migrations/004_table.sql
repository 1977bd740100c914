-- Links to the table, and the sessions that they become. Only digests are kept, so a backup opens no table.
CREATE TABLE seats (
    digest     TEXT PRIMARY KEY,
    player_id  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    server_id  BIGINT,            -- where it was asked for, and so where its wins are ranked
    language   TEXT NOT NULL,     -- of the player's Discord
    is_link    BOOLEAN NOT NULL,  -- until it is used
    expires_at BIGINT NOT NULL
);
CREATE INDEX seats_by_player ON seats (player_id);
CREATE INDEX seats_by_expiry ON seats (expires_at);
