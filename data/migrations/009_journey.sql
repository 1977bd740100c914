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
