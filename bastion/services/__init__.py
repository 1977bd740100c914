"""What several features use. Nothing here knows a feature."""
