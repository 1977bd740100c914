"""What every cog is built from: screens, button ids, replies and the error boundary."""
