"""Each feature's mode, state, commands, listeners and views."""
