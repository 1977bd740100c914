-- A bug could set a sound game aside, so all come back. One that is corrupt is set aside again when it is read.
-- A game that had not ended, or whose mode stays open after a win, reopens if its slot is still free.
UPDATE games SET state = 'open'
WHERE state = 'damaged'
  AND (ended_at IS NULL OR kind IN ('daily', 'past-daily', 'mini', 'past-mini', 'retry'))
  AND NOT EXISTS (
      SELECT 1 FROM games AS other WHERE other.player_id = games.player_id AND other.slot = games.slot
        AND (other.state = 'open' OR (other.state = 'damaged' AND other.id > games.id)));
UPDATE games SET state = CASE WHEN best_moves IS NULL OR day IS NOT NULL THEN 'replaced' ELSE 'won' END
WHERE state = 'damaged';

-- The chart in /setup reads only the last 30 days of a server's games.
DROP INDEX games_by_start;
CREATE INDEX games_by_start ON games (started_in, day) WHERE started_in IS NOT NULL;

-- A group's game that was lost or ended was stored as replaced. One with 2,000 moves could not go on.
UPDATE together_boards SET result = 'full' WHERE result IS NULL AND 2000 <= (
    SELECT count(*) FROM together_turns WHERE game_id = together_boards.game_id AND kind = 'move');
UPDATE games SET state = 'lost'
WHERE state = 'replaced' AND id IN (SELECT game_id FROM together_boards WHERE result = 'lost');
UPDATE games SET state = 'ended'
WHERE state IN ('open', 'replaced')
  AND id IN (SELECT game_id FROM together_boards WHERE result IN ('ended', 'quiet', 'full'));
DROP INDEX open_together_boards;

-- A share is kept before it is sent, so its id is now its interaction's.
ALTER TABLE shares RENAME COLUMN message_id TO id;

-- The levels of the Journey that are behind each player.
CREATE TABLE journey_stars (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    level     BIGINT NOT NULL,
    stars     BIGINT NOT NULL,  -- the best so far; 0 if the level was skipped
    PRIMARY KEY (player_id, level)
);

-- The first three levels are the warm-up's boards. Finishing the tutorial counts for all three.
INSERT INTO journey_stars
SELECT players.id, boards.level, 3
FROM players CROSS JOIN (SELECT 1 AS level UNION ALL SELECT 2 UNION ALL SELECT 3) AS boards
WHERE is_tutored OR EXISTS (
    SELECT 1 FROM games
    WHERE player_id = players.id AND kind = 'warm-up' AND (
        state = 'won'
        OR (boards.level = 1 AND memo LIKE '%"reached": 1%')
        OR (boards.level <= 2 AND memo LIKE '%"reached": 2%')));

-- Minis whose solution a player watched before opening them.
CREATE TABLE watched_solutions (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    PRIMARY KEY (player_id, day)
);

-- Work that the bot has to do, now or later. A row says what is out of date, never what to send.
CREATE TABLE jobs (
    kind           TEXT NOT NULL,
    server_id      BIGINT NOT NULL,  -- 0 outside any server. The process that has its shard does the job
    item_id        BIGINT NOT NULL,
    player_id      BIGINT REFERENCES players ON DELETE CASCADE,  -- if the job is one player's own
    priority       BIGINT NOT NULL,  -- 0 goes first
    due_at         BIGINT,           -- NULL once it has been refused for so long that it waits for news
    planned_at     BIGINT NOT NULL,  -- when due_at was set. If that is in the future, the job is due at once
    waiting_since  BIGINT,           -- as due_at, except that a passing failure does not move it
    gather_seconds BIGINT NOT NULL DEFAULT 0,
    version        BIGINT NOT NULL DEFAULT 0,  -- changes with news, to tell whether any came during a run
    tries          BIGINT NOT NULL DEFAULT 0,  -- that have failed in a row
    last_error     TEXT,
    refused_code   BIGINT,           -- Discord's, if only an admin can mend the last error
    PRIMARY KEY (kind, server_id, item_id)
);
CREATE INDEX jobs_in_order ON jobs (priority, due_at, item_id DESC);
CREATE INDEX jobs_by_due ON jobs (due_at);
CREATE INDEX jobs_by_server ON jobs (server_id);
CREATE INDEX jobs_by_player ON jobs (player_id) WHERE player_id IS NOT NULL;

-- Each public message that the bot keeps up to date. The job that does so has the same key.
CREATE TABLE messages (
    kind          TEXT NOT NULL,
    server_id     BIGINT NOT NULL,  -- 0 outside any server
    item_id       BIGINT NOT NULL,  -- tells it from others of its kind: a post's is its date, as 20261231
    channel_id    BIGINT,
    message_id    BIGINT,           -- known once Discord has the message
    reply_to      BIGINT,           -- the interaction that it answers, by which to find it until then
    active_at     BIGINT,           -- when it was sent, or last had news of its own
    is_gone       BOOLEAN NOT NULL DEFAULT FALSE,
    unanswered_at BIGINT,           -- when a request was made that may have arrived, or may yet
    nonce         TEXT,             -- this and the next two are set while the bot has yet to send it
    first_sent_at BIGINT,
    fingerprints  TEXT,             -- of each text that was sent, to know it by in the channel's history
    PRIMARY KEY (kind, server_id, item_id)
);
CREATE INDEX messages_by_channel ON messages (server_id, channel_id);

-- Whom each may name, so that it can be found when one of them must come off it.
CREATE TABLE message_names (
    kind      TEXT NOT NULL,
    server_id BIGINT NOT NULL,
    item_id   BIGINT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (kind, server_id, item_id, player_id),
    FOREIGN KEY (kind, server_id, item_id) REFERENCES messages ON DELETE CASCADE
);
CREATE INDEX message_names_by_player ON message_names (player_id);

INSERT INTO messages (kind, server_id, item_id, channel_id, message_id, active_at, nonce)
SELECT kind, server_id, item_id, channel_id, message_id, sent_at,
       CASE WHEN is_queued THEN substr(kind, 1, 1) || CAST(item_id + server_id % 1000000007 * 1000000000 AS TEXT) END
FROM outbox;
INSERT INTO message_names SELECT kind, server_id, item_id, player_id FROM outbox_names;

-- Pending edits carry over, and refused ones are tried again: all at the first start, the recent ones first.
-- The hourly work adds the jobs for posts, roles and reminders.
INSERT INTO jobs (kind, server_id, item_id, priority, due_at, planned_at)
SELECT kind, server_id, item_id,
       CASE WHEN is_queued OR sent_at > (SELECT max(sent_at) FROM outbox) - 2 * 86400 THEN 1 ELSE 2 END,
       0, 253402300800
FROM outbox WHERE due_at IS NOT NULL OR is_refused
   OR (kind = 'post' AND sent_at > (SELECT max(sent_at) FROM outbox) - 2 * 86400);  -- to plan their last edits

-- The role has been asked for, and is not known to have been given.
ALTER TABLE role_holders ADD COLUMN is_pending BOOLEAN NOT NULL DEFAULT FALSE;

-- When today's reminder was first sent, while it is not known to have arrived.
ALTER TABLE reminders ADD COLUMN tried_at BIGINT;
ALTER TABLE reminders DROP COLUMN failures;
DROP INDEX reminders_by_due;

-- Each open group board has a job that puts it away once it is idle.
INSERT INTO jobs (kind, server_id, item_id, priority, due_at, planned_at)
SELECT 'together-check', server_id, game_id, 2, 0, 253402300800 FROM together_boards WHERE result IS NULL;

DROP TABLE outbox_names;
DROP TABLE outbox;
DROP INDEX servers_by_due;
DROP INDEX servers_by_plan;
DROP INDEX servers_by_crown;
ALTER TABLE servers DROP COLUMN due_at;
ALTER TABLE servers DROP COLUMN planned_at;
ALTER TABLE servers DROP COLUMN crown_at;
ALTER TABLE servers DROP COLUMN revision;

-- FALSE for a title that was given while the days that did not count broke no tie. A recount keeps that rule.
ALTER TABLE titles ADD COLUMN breaks_ties BOOLEAN NOT NULL DEFAULT FALSE;

-- Whether the player could manage the server when the link was made.
ALTER TABLE seats ADD COLUMN is_admin BOOLEAN NOT NULL DEFAULT FALSE;

-- On how many wins of the Mini a reminder has been offered.
ALTER TABLE players ADD COLUMN reminder_offers BIGINT NOT NULL DEFAULT 0;
