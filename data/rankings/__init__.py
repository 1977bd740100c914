"""The SQL of results, standings and titles."""
