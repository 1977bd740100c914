"""The database on a PostgreSQL server. Imported only when one is named, since its driver is an extra."""
