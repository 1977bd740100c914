"""The process: command line, settings, client and demo."""
