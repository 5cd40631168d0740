"""What the scripts of every page say. They find it in `bpeLabels`, which page.js keeps current."""

from bpe.messages import Message

_LABELS = {
    "menu": Message("Menu", "a short button that opens the list of pages, on a phone"),
    "save": Message("Save"),
    "formats": Message("Formats", "the kinds of file that a picture can be saved as"),
    "saving": Message("Saving…"),
    "noAnswer": Message("The server does not answer. Is BPE Lab still running?"),
    "gone": Message("The page has changed, and no longer has this."),
    "pictureGone": Message("The page has changed, and no longer has this picture."),
    "tooLargeForPng": Message("This picture is too large for a PNG. Save it as SVG."),
    "tooLongToPaste": Message(
        "That text is too long to paste here. Save it as a file, and upload that."
    ),
}


def script_labels() -> dict[str, str]:
    """In the current language."""
    return {name: str(label) for name, label in _LABELS.items()}
