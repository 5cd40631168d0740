"""Where the app's own files are."""

from pathlib import Path


def app_folder() -> Path:
    """Where app.py and pages/ are: in the package when installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "app" if (package / "app").is_dir() else package.parent
