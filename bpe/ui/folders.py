"""Where the app's own files are."""

from functools import cache
from pathlib import Path


@cache
def app_folder() -> Path:
    """Where app.py and pages/ are: in the package when installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "app" if (package / "app").is_dir() else package.parent
