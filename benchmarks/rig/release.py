"""An earlier release's source, from the repository's history, to measure beside today's."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "44f070e"  # version 1.0.0, with database format 8


@contextmanager
def release_source() -> Iterator[Path]:
    """Yield a folder that holds the release. Name it in PYTHONPATH to run that code."""
    with TemporaryDirectory(prefix="bastion-release-") as folder:
        root = Path(__file__).parents[2]
        archive = subprocess.run(["git", "archive", RELEASE], cwd=root, capture_output=True, check=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)
