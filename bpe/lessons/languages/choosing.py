"""Which languages of a text the Languages page compares."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from bpe.catalog import udhr_archive
from bpe.languages.declaration import CREDIT
from bpe.languages.measures import FEWEST_FOR_INTERVAL, RESAMPLES
from bpe.languages.shown_names import alphabetical, shown_script
from bpe.languages.texts import Sample, Texts, built_in, sample
from bpe.lessons.languages import keys, sources, udhr_text
from bpe.messages import Message, sentences, tr
from bpe.ui import cache, controls, show

_MOST_NOTES = 5


@dataclass(frozen=True)
class Selection:
    """What to compare, and how to list it."""

    given: Texts  # before NFC
    sample: Sample
    language: str  # the one to look at more closely, beside the baseline
    nfc: bool
    by_script: bool

    @property
    def names(self) -> dict[str, str]:
        """The chosen languages, as a menu lists them."""
        shown = self.given.shown.worded()
        return alphabetical({tag: shown[tag] for tag in self.sample.passages})

    @property
    def notes(self) -> tuple[Message, ...]:
        """What was left out, and how the texts were read."""
        return self.sample.notes + self.given.notes


def choose(texts: Texts, search_box: DeltaGenerator | None = None) -> Selection:
    """A menu for the baseline, the languages and their order, and a place for the search box."""
    with st.popover(tr("Baseline and languages")):
        ready = sources.prepared(texts)
        base = baseline(texts)
        hint = (
            Message("The usual ones. Type to search.", "languages")
            if sources.is_udhr(texts)
            else Message("All. Type to search.", "languages")
        )
        picked = controls.choices(
            keys.LANGUAGES, Message("Languages"), menu(texts), [], placeholder=hint
        )
        script = controls.choice(
            keys.SCRIPT, Message("Script", "a system of writing"), _scripts(texts)
        )
        by_script = controls.toggle(keys.BY_SCRIPT, Message("Group by script"))
    if script == "all":
        listed = picked or usual_languages(texts)
    else:
        listed = [tag for tag in picked or texts.passages if texts.scripts[tag] == script]
    closer = _language(texts, base, listed, search_box)
    wanted = {base, closer, *listed}
    tags = [tag for tag in texts.passages if tag in wanted]
    shared = sources.is_ours(texts) and not picked and closer in built_in().passages
    make = partial(sample, ready.texts, tags, base)
    chosen = cache.get("sample", (ready.texts, *tags, base), make, shared=shared)
    return Selection(ready.given, chosen, closer, ready.nfc, by_script)


def usual_languages(texts: Texts) -> list[str]:
    """Of the UDHR's hundreds, those of the story. Of any other text, all."""
    is_udhr = sources.is_udhr(texts)
    return [tag for tag in texts.passages if not is_udhr or tag in built_in().passages]


def usual_baseline(texts: Texts) -> str:
    """A default goes by the English names, so that a link shows everyone the same."""
    return texts.find("en") or next(iter(alphabetical(texts.names)))


def baseline(texts: Texts) -> str:
    return controls.choice(keys.BASELINE, Message("Baseline"), menu(texts), usual_baseline(texts))


def usual_language(texts: Texts, among: Sequence[str]) -> str:
    """Portuguese, unless someone has added a language of their own to the story."""
    in_story = set(filter(None, map(texts.find, built_in().passages)))
    added = [tag for tag in among if tag not in in_story]
    if len(in_story) == len(built_in().passages) and len(added) == 1:
        return added[0]
    if (portuguese := texts.find("pt")) and portuguese in among:
        return portuguese
    return min(among, key=lambda tag: texts.names[tag].casefold())


def menu(texts: Texts) -> dict[str, str]:
    return alphabetical(texts.shown.worded())


def _scripts(texts: Texts) -> dict[str, str]:
    names = {script: str(shown_script(script)) for script in set(texts.scripts.values())}
    return {"all": tr("All", "scripts")} | alphabetical(names)


def _language(texts: Texts, base: str, listed: Sequence[str], box: DeltaGenerator | None) -> str:
    """Beside the story's languages, the search box has those of the UDHR."""
    labels, offers_more = texts.search_labels, texts is built_in() and box is not None
    if offers_more and (udhr := udhr_text.at_hand()):
        labels = udhr.search_labels | labels
    options = alphabetical({tag: label for tag, label in labels.items() if tag != base} or labels)
    default = usual_language(texts, [tag for tag in listed if tag != base] or [base])
    if default == base:  # the baseline alone is listed, and nothing is added to it unasked
        options = {base: labels[base]} | options
    if box is None:
        return controls.chosen(keys.LANGUAGE, options, default)
    then = sources.follow_the_language if offers_more else None
    with box:
        language = controls.choice(keys.LANGUAGE, Message("Language"), options, default, then)
    return language if language in texts.passages else default


def about(choice: Selection, *, interval: bool = False) -> None:
    """Say what was measured, and how."""
    size = choice.sample.size
    said, unreviewed = (
        Message(
            "The sample is {count, plural, one {# passage} other {# passages}} of your own.",
            count=size,
        ),
        None,
    )
    if sources.is_udhr(choice.given):
        said = sentences(Message("The sample is the {count} articles.", count=size), CREDIT)
    elif choice.given is built_in():
        unreviewed = Message("No native speaker has reviewed the story.")
        more = Message("For more languages, run `bpe-lab fetch udhr`.")
        if udhr_archive.cached_path():
            more = Message("Type under “Language” to find hundreds more.")
        said = sentences(
            Message("A model-translated story of {count} sentences.", count=size), more
        )
    method = None
    if interval and size >= FEWEST_FOR_INTERVAL:
        method = Message(
            "A premium's 95% interval comes from {count} resamples of the passages.",
            count=RESAMPLES,
        )
    elif interval:
        method = Message("An interval needs at least {count} passages.", count=FEWEST_FOR_INTERVAL)
    words = Message("Words are found with the ICU library, so most scripts need no spaces.")
    st.caption(str(said), help=str(sentences(unreviewed, words, method)), width="content")


def say_if_udhr(choice: Selection) -> None:
    if not sources.is_udhr(choice.given):
        return
    if choice.language in built_in().passages:
        show.sentence(Message("This is the Universal Declaration of Human Rights (UDHR)."))
    else:
        show.sentence(
            Message(
                "The story is not in {language}, so this is another text: the Universal "
                "Declaration of Human Rights (UDHR).",
                language=choice.given.shown[choice.language],
            )
        )


def notes(messages: Sequence[Message]) -> None:
    """However many there are, they take one line, so that the chart stays in view."""
    if len(messages) == 1:
        show.warning(messages[0])
    elif messages:
        with st.expander(
            tr("**{count} notes** on what was read and measured", count=len(messages))
        ):
            for message in messages[:_MOST_NOTES]:
                show.warning(message)
            if rest := messages[_MOST_NOTES:]:  # two hundred files may each have one
                st.text("\n".join(map(str, rest)))
