"""What every cog is built from: button ids, replies, the way to the door and the error boundary."""
