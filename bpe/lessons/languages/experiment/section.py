"""The experiment on the page: two remedies for a language that costs too much."""

from bpe.lessons.languages import keys
from bpe.lessons.languages.experiment.extending import extending
from bpe.lessons.languages.experiment.mixing import mixing
from bpe.messages import Message
from bpe.ui import controls


def experiment() -> None:
    with controls.beside_sections():
        remedy = controls.pills(
            keys.REMEDY, Message("Remedy", "a noun"), label_visibility="collapsed"
        )
    if remedy == "mix":
        mixing()
    else:
        extending()
