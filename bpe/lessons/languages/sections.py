"""The sections of the Languages page, apart from the experiment."""

from functools import partial
from itertools import chain
from typing import Any

import streamlit as st

from bpe.course.values import Whole
from bpe.languages.matrix import stacked
from bpe.languages.shown_names import alphabetical
from bpe.lessons.languages import (
    among_all,
    choosing,
    cost_pictures,
    heat_map,
    keys,
    measuring,
    pictures,
    sources,
)
from bpe.lessons.languages.costs import costs
from bpe.messages import Message, tr
from bpe.ui import cache, controls, layout, show, tokenizers

LONGEST = 1000  # characters of a passage that are drawn
NARROW_MATRIX = 6  # tokenizers; a heat map of more takes the whole width
EXAMPLES = ("pt", "zh", "hi", "my")
USUAL_TOKENIZERS = ["gpt2", "smollm2", "o200k", "xlm-roberta"]
SHORT_ARTICLE = 3


def chart() -> None:
    if not (study := measuring.study()):
        return
    choice, chosen = study.choice, study.choice.sample
    is_udhr = sources.is_udhr(choice.given)
    with study.more_controls:
        label, first = (
            (Message("Article", "of the Universal Declaration of Human Rights"), SHORT_ARTICLE)
            if is_udhr
            else (Message("Sentence"), 1)
        )
        place = controls.number(keys.PASSAGE, label, first, Whole(1, chosen.size), width=130)
    with study.right:
        column = controls.pills(
            keys.BARS,
            Message("Measure", "a noun"),
            None,
            study.listing.usual_measure,
            label_visibility="collapsed",
            width="stretch",
        )
        for tag in dict.fromkeys([chosen.baseline, study.listing.chosen]):
            text = show.start_of(chosen.passages[tag][place - 1], LONGEST)
            if not text:
                show.sentence(
                    Message(
                        "The translation into {language} lacks this article.",
                        language=choice.names[tag],
                    )
                )
                continue
            tokens = study.tokenizer.tokens(text)
            show.picture(
                pictures.sentence_card(choice.names[tag], text, tokens),
                title=Message("A sentence in tokens"),
            )
    with study.left:
        made_from = study.tokenizer, chosen, study.listing.chosen, choice.by_script, column
        shared = cache.is_shared(study.listing.measures)
        make = partial(pictures.ranking, study.listing, column)
        drawn = cache.get("language bars", made_from, make, shared=shared, worded=True)
        show.figure(drawn, "languages")
    show.prose(
        Message(
            "Words differ in size, so the [[premium]] is fairer: a language's [[tokens|token]], "
            "divided by those of the [[baseline]] language."
        ),
        quiet=True,
    )
    with study.foot:
        choosing.about(choice, interval=column == "premium")
    if is_udhr:
        title = Message(
            "Where it stands among all {count} translations",
            "it is the chosen language",
            count=len(choice.given.passages),
        )
        layout.fold("all", title, partial(_among_all, study), keys.TEXTS, keys.LANGUAGE)


def _among_all(study: measuring.Measured) -> None:
    show.figure(among_all.figure(measuring.of_all(study)), "all-languages")
    st.caption(
        tr(
            "Each dot is a translation, in the row of its script. The orange ring is the chosen "
            "language, and the blue ring is the baseline. Each step of the scale doubles the cost."
        )
    )


def every_tokenizer() -> None:
    texts = sources.current()
    left, right = st.columns([4, 3], vertical_alignment="bottom")
    with left:
        names = tokenizers.choose_many(USUAL_TOKENIZERS)
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        column = controls.choice(keys.MEASURE, Message("Measure", "a noun"))
        choice = choosing.choose(texts)
    choosing.say_if_udhr(choice)
    loaded = tokenizers.get_many(names)
    if names and not loaded and (found := tokenizers.get(tokenizers.STAND_IN)):
        st.info(tr("None of these can be had just now, so a tokenizer trained here stands in."))
        loaded = {tokenizers.STAND_IN: found}
    if not loaded:
        st.info(tr("Choose at least one tokenizer."))
        return
    each = {name: measuring.measures(name, tok, choice) for name, tok in loaded.items()}
    caveats = [measuring.caveats(name, loaded[name], choice, each[name]) for name in each]
    choosing.notes([*chain.from_iterable(caveats), *choice.notes])
    about: dict[str, Any] = {"text": choice.sample.texts.source}
    table = stacked(tokenizers.labelled(each)).assign(**about)
    baseline, shown = choice.sample.baseline, choice.given.shown
    roomy = len(each) <= NARROW_MATRIX
    left, right = st.columns(2, gap="medium") if roomy else (st.container(), st.container())
    with left:
        show.figure(
            heat_map.heat_map(table, column, baseline, shown, by_script=choice.by_script), "matrix"
        )
        st.caption(
            tr("A darker cell costs more. A cell with ✕ lost text or accents, so it is no price.")
        )
        if column == "premium":
            st.caption(
                tr(
                    "A premium compares two languages under one tokenizer. It is also low if that "
                    "tokenizer is poor at both."
                )
            )
    with right:
        show.sentence(heat_map.best_for(table, choice.language, shown))
        default = _examples(choice)
        if few := controls.choices(keys.GROUPED, Message("Side by side"), choice.names, default):
            show.figure(heat_map.grouped(table, column, baseline, shown, few), "side-by-side")
    choosing.about(choice, interval=column == "premium")


def _examples(choice: choosing.Selection) -> list[str]:
    """The same for every visitor, so they go by their English names."""
    tags = list(alphabetical({tag: choice.given.names[tag] for tag in choice.sample.passages}))
    wanted = {choice.given.find(tag) for tag in EXAMPLES} | {choice.language}
    found = [tag for tag in tags if tag in wanted]
    return found if len(found) > 1 else tags[: len(EXAMPLES)]


def cost() -> None:
    if not (study := measuring.study()):
        return
    listing = study.listing
    with study.right:
        first, second = st.columns(2)
        with first:
            window = controls.number(keys.CONTEXT, Message("Context window, tokens"), step=1024)
        with second:
            price = controls.amount(keys.PRICE, Message("Price of a million tokens"))
        label = Message("A document of so many words, in the baseline")
        words = controls.number(keys.WORDS, label, step=1000)
        bills = costs(listing.measures, listing.baseline, words=words, window=window, price=price)
        show.picture(cost_pictures.bill(bills, [listing.baseline, listing.chosen], listing.names))
        show.prose(
            Message(
                "A model is paid for, and works, by the [[token]]. It compares every token with "
                "every other. That work, [[attention]], grows with the square. Set the price in "
                "any currency."
            )
        )
    with study.left:
        show.figure(cost_pictures.room(listing, bills), "costs")
    choosing.about(study.choice)


def why() -> None:
    if not (study := measuring.study()):
        return
    with study.left:
        show.figure(cost_pictures.factors(study.listing), "factors")
    with study.right:
        show.picture(cost_pictures.arithmetic(study.listing))
        show.prose(
            Message(
                "A [[premium]] (◆) is the product of three factors, each relative to the "
                "[[baseline]].\n\n1. **Characters for the meaning** belongs to the language and "
                "its [[script]].\n2. **Bytes per character** belongs to [[UTF-8]], which gives "
                "English letters one [[byte]] and most others two or three.\n3. **Tokens per "
                "byte** belongs to the [[tokenizer]]. It is high where [[merges|merge]] are "
                "missing, and is the only one that training can change: see the experiment."
            )
        )
    choosing.about(study.choice)


def own_texts() -> None:
    sources.bring()
    chart()
