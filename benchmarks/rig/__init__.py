"""What the benchmarks and tests of the real process share: deals, databases, players and the report."""
