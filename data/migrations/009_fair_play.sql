-- The misses that a deleted player had made in that day's Mini.
ALTER TABLE spoiled ADD COLUMN misses BIGINT NOT NULL DEFAULT 0;

-- A deleted player's result was struck in this server. The mark is a hash, and expires as those above do.
CREATE TABLE kept_strikes (
    day       TEXT NOT NULL,
    mark      TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    PRIMARY KEY (day, mark, server_id)
);

-- Whether its player had had help with the deal when the game was closed. Earlier formats knew only of hints.
ALTER TABLE games ADD COLUMN was_aided BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE games SET was_aided = TRUE WHERE state != 'open' AND hints > 0;
