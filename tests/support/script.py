"""The `bastion` script of the environment that runs the tests."""

import shutil
import sys
from pathlib import Path

SCRIPT = shutil.which("bastion", path=Path(sys.executable).parent)
