"""The solver at work: its processes, what it knows of each deal, and hints."""
