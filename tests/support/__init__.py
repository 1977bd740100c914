"""What tests and benchmarks of the real process share: a loopback Discord, databases and players."""
