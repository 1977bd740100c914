-- Each date on which the bot has run. Terms of retention count these, so a clock that leaps ages nothing.
CREATE TABLE days_run (day TEXT PRIMARY KEY);

-- Servers that had the bot and no longer do. Their data waits for its return.
CREATE TABLE dormant_servers (
    id       BIGINT PRIMARY KEY,
    since    BIGINT NOT NULL,
    days_run BIGINT NOT NULL  -- how many there had been by then
);

-- How many days the bot had run when they last used it. For existing players the count starts now.
ALTER TABLE players ADD COLUMN last_seen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN username TEXT;

-- The bot gives a role only if it made the role for that use, or an admin has allowed it.
ALTER TABLE servers ADD COLUMN made_role_id BIGINT;
ALTER TABLE servers ADD COLUMN made_champion_role_id BIGINT;
ALTER TABLE servers ADD COLUMN is_role_allowed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE servers ADD COLUMN is_champion_role_allowed BOOLEAN NOT NULL DEFAULT FALSE;
-- When the champions' role is next to be passed on, whether or not there is a post.
ALTER TABLE servers ADD COLUMN crown_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX servers_by_crown ON servers (crown_at) WHERE champion_role_id IS NOT NULL;

ALTER TABLE reminders ADD COLUMN channel_id BIGINT;                  -- of the DM, once it has been opened
ALTER TABLE reminders ADD COLUMN failures BIGINT NOT NULL DEFAULT 0; -- of the reminder that is being sent
