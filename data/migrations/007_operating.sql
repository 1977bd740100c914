-- Each running bot process, so that `bastion status` and the other processes can see it.
CREATE TABLE processes (
    id             BIGINT PRIMARY KEY,  -- random, and new at each start
    name           TEXT NOT NULL,       -- its machine and process id
    shard_count    BIGINT NOT NULL,
    shard_ids      TEXT NOT NULL,       -- such as 0,2,4
    servers        BIGINT NOT NULL,
    solver_queue   BIGINT NOT NULL,
    ailing         TEXT NOT NULL,       -- the parts of its health that are false, such as solver,backups
    backup_failure TEXT,
    beats          BIGINT NOT NULL,     -- goes up while it lives, whatever its clock does
    seen_at        BIGINT NOT NULL
);
