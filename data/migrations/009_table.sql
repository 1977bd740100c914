-- Whether the player could manage the server when the link was made.
ALTER TABLE seats ADD COLUMN is_admin BOOLEAN NOT NULL DEFAULT FALSE;
