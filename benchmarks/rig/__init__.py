"""What only the benchmarks share: their report, a hosted table and a replaying baseline."""
