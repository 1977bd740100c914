-- A day is a date wherever it is being lived: in a server's zone, or a player's. No zone is UTC.
ALTER TABLE servers ADD COLUMN zone TEXT;
ALTER TABLE servers ADD COLUMN first_day TEXT;  -- a change of zone never takes the date back before this
ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE servers ADD COLUMN champion_role_id BIGINT;
ALTER TABLE servers ADD COLUMN stopped BOOLEAN NOT NULL DEFAULT FALSE;  -- by an admin, or never given a channel (0)
ALTER TABLE servers ADD COLUMN lost_role TEXT;  -- ping or champion: deleted in Discord, and not yet replaced
-- The schedule looks at a server when due_at comes, or when the clock is found to be behind planned_at.
ALTER TABLE servers ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN due_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN planned_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX servers_by_due ON servers (due_at) WHERE NOT paused AND NOT stopped;
CREATE INDEX servers_by_plan ON servers (planned_at) WHERE NOT paused AND NOT stopped;

ALTER TABLE posts ADD COLUMN edition BIGINT NOT NULL DEFAULT 0;      -- one more each time that it is posted anew
ALTER TABLE posts ADD COLUMN is_void BOOLEAN NOT NULL DEFAULT FALSE; -- deleted, or sent by a clock that ran ahead
ALTER TABLE posts ADD COLUMN opens_week BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE posts ADD COLUMN opens_month BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE posts ADD COLUMN pictured BIGINT NOT NULL DEFAULT 0;     -- a checksum of the standings in its picture

ALTER TABLE players ADD COLUMN name TEXT;
ALTER TABLE players ADD COLUMN zone TEXT;
ALTER TABLE members ADD COLUMN nickname TEXT;
ALTER TABLE members ADD COLUMN has_left BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE members ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;  -- when Discord was last asked

-- Days that a change of zone cut short. They break no streak.
CREATE TABLE spared_days (
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day       TEXT NOT NULL,
    PRIMARY KEY (player_id, day)
);
CREATE TABLE spared_server_days (
    server_id BIGINT NOT NULL,
    day       TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
);

-- A player's best win of a day, in each server where that day had not yet ended.
CREATE TABLE results (
    server_id  BIGINT NOT NULL,
    day        TEXT NOT NULL,
    contest    TEXT NOT NULL,    -- deal or mini
    player_id  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    score      BIGINT NOT NULL,  -- moves, or the Mini's misses
    aided      BOOLEAN NOT NULL,
    points     DOUBLE PRECISION NOT NULL,
    won_at     BIGINT NOT NULL,  -- in milliseconds
    entered_on TEXT NOT NULL,    -- later than its day, if the player brought it along on joining
    struck     BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (server_id, day, contest, player_id)
);
INSERT INTO results
SELECT members.server_id, wins.day, 'deal', wins.player_id, wins.moves, wins.aided,
       100.0 * deals.moves / wins.moves / CASE WHEN wins.aided THEN 2 ELSE 1 END, wins.won_at, wins.day, FALSE
FROM daily_wins AS wins JOIN members ON members.player_id = wins.player_id
JOIN dailies ON dailies.day = wins.day JOIN deals ON deals.variant = 'bastion' AND deals.deal = dailies.deal
WHERE wins.in_time AND wins.moves > 0 AND deals.moves IS NOT NULL;
CREATE INDEX results_by_player ON results (player_id, server_id);
CREATE INDEX results_by_day ON results (day);

-- The sum of each member's results, so that all time costs no more to rank than one day.
CREATE TABLE totals (
    server_id BIGINT NOT NULL,
    contest   TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    points    DOUBLE PRECISION NOT NULL,
    days      BIGINT NOT NULL,
    won_at    BIGINT NOT NULL,
    PRIMARY KEY (server_id, contest, player_id)
);
INSERT INTO totals
SELECT server_id, contest, player_id, sum(points), count(*), min(won_at) FROM results
GROUP BY server_id, contest, player_id;
CREATE INDEX totals_by_player ON totals (player_id);

CREATE TABLE titles (
    server_id BIGINT NOT NULL,
    last_day  TEXT NOT NULL,
    period    TEXT NOT NULL,  -- week or month
    contest   TEXT NOT NULL,
    player_id BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    line      BIGINT NOT NULL,  -- the order of those who tied
    points    DOUBLE PRECISION NOT NULL,
    days      BIGINT NOT NULL,
    PRIMARY KEY (server_id, last_day, period, contest, player_id)
);
CREATE INDEX titles_by_player ON titles (player_id);

-- The week or month of this day is to be counted, or counted again, once it has ended.
CREATE TABLE uncounted (
    server_id BIGINT NOT NULL,
    period    TEXT NOT NULL,
    day       TEXT NOT NULL,
    asks      BIGINT NOT NULL DEFAULT 0,  -- tells whether it was asked for again during the count
    PRIMARY KEY (server_id, period, day)
);
INSERT INTO uncounted (server_id, period, day) SELECT DISTINCT server_id, 'week', day FROM results;
INSERT INTO uncounted (server_id, period, day) SELECT DISTINCT server_id, 'month', day FROM results;

-- Whom the bot gave a champion's role. A row outlives its player's data until the role is taken back.
CREATE TABLE role_holders (
    server_id BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, role_id, player_id)
);

-- The most moves sent in one command, during that try.
ALTER TABLE games ADD COLUMN list_moves BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN list_try BIGINT NOT NULL DEFAULT 0;

-- How a win came about, for the admins of the servers where it ranks.
CREATE TABLE win_facts (
    player_id  BIGINT NOT NULL REFERENCES players ON DELETE CASCADE,
    day        TEXT NOT NULL,
    contest    TEXT NOT NULL,
    score      BIGINT NOT NULL,
    aided      BOOLEAN NOT NULL,
    tries      BIGINT NOT NULL,
    undos      BIGINT NOT NULL,
    seconds    BIGINT NOT NULL,
    moves      BIGINT NOT NULL,
    list_moves BIGINT NOT NULL,
    dealt      TEXT NOT NULL,
    played     TEXT NOT NULL,
    PRIMARY KEY (player_id, day, contest, score, aided)
);

-- A deleted player had help with this day. The mark is a hash, and goes when the day has ended everywhere.
CREATE TABLE spoiled (
    day  TEXT NOT NULL,
    mark TEXT NOT NULL,
    PRIMARY KEY (day, mark)
);

CREATE TABLE reminders (
    player_id        BIGINT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hour             BIGINT,  -- none once it has stopped
    locale           TEXT NOT NULL,
    due_at           BIGINT NOT NULL,
    sent_for         TEXT,
    unanswered_since TEXT,
    was_refused      BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX reminders_by_due ON reminders (due_at) WHERE hour IS NOT NULL;
