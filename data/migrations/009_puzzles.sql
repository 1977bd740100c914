-- Minis whose solution a player watched before opening them.
CREATE TABLE watched_solutions (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    PRIMARY KEY (player_id, day)
);
