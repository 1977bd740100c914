"""Each message, built in one place: values in, a Screen out."""
