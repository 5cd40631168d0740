"""What the player's controls say. script/types.d.ts is the other end.

The script fills in a value that stands here as its own name in braces.
"""

from bpe.messages import Message

_LABELS = {
    "player": Message("Player", "what plays an algorithm step by step, like a video"),
    "first": Message("First step"),
    "last": Message("Last step"),
    "play": Message("Play", "a short button that starts the player"),
    "pause": Message("Pause", "a short button that stops the player"),
    "slider": Message("Step", "a noun, the name of the player's slider"),
    "more": Message("More", "a short button that opens the player's options"),
    "speed": Message("Speed of Play"),
    "perSecond": Message("{speed} a second", "steps of the player", speed="{speed}"),
    "slowly": Message("One part at a time"),
    "aboutSlowly": Message("→ counts the pairs, picks one, then merges it.", "→ is the arrow key"),
    "predict": Message("Predict the merge"),
    "aboutPredict": Message("The winner is hidden until you have chosen."),
    "score": Message("{right} of {guesses} right", right="{right}", guesses="{guesses}"),
    "notCounted": Message("Seen before, so not counted", "said of a prediction"),
}
_BY_UNIT = {
    "step": {
        "previous": Message("Previous step"),
        "next": Message("Next step"),
        "place": Message("Step {number} of {last}", number="{number}", last="{last}"),
    },
    "merge": {
        "previous": Message("Previous merge"),
        "next": Message("Next merge"),
        "place": Message(
            "Merge {number} of {last}", "merge is a noun", number="{number}", last="{last}"
        ),
    },
    "round": {
        "previous": Message("Previous round"),
        "next": Message("Next round"),
        "place": Message("Round {number} of {last}", number="{number}", last="{last}"),
    },
}


def labels(unit: str) -> dict[str, str]:
    """For a film that moves by this unit, in the current language."""
    return {name: str(label) for name, label in (_LABELS | _BY_UNIT[unit]).items()}
