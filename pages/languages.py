import streamlit as st

from bpe.languages.matrix import stacked
from bpe.lessons.languages import bars as language_bars
from bpe.lessons.languages import choosing as language_texts
from bpe.lessons.languages import cost_pictures as language_costs
from bpe.lessons.languages import heat_map as language_matrix
from bpe.lessons.languages import measuring as language_counts
from bpe.lessons.languages.bars import MEASURES
from bpe.lessons.languages.costs import costs
from bpe.lessons.languages.experiment import pictures as results
from bpe.lessons.languages.experiment import section as language_experiment
from bpe.lessons.languages.experiment.trials import OWNING_SHARE, SHARES
from bpe.ui import controls, layout, show
from bpe.ui import tokenizers as shelf

LONGEST = 1000  # characters of a passage that are drawn
NARROW_MATRIX = 6  # tokenizers; a heat map of more takes the whole width
EXAMPLES = ("pt", "zh", "hi", "my")


def chart() -> None:
    if not (study := language_counts.study()):
        return
    choice, chosen = study.choice, study.choice.sample
    with study.more_controls:
        number = controls.number("passage", "Sentence", 1, 1, chosen.size, width=130)
        labels = {column: MEASURES[column].label for column in ("tokens_per_word", "premium")}
        column = controls.pills("bars", "Measure", labels)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        show.figure(language_bars.bars(study.listing, column), "languages")
    with right:
        for tag in dict.fromkeys([chosen.baseline, study.listing.chosen]):
            text = chosen.passages[tag][number - 1][:LONGEST]
            tokens = study.tokenizer.tokens(text)
            show.picture(language_bars.sentence_card(choice.names[tag], text, tokens))
        st.write(
            "Words differ in size, so the **premium** is the fairer measure: the tokens for the "
            "same meaning, divided by the baseline's."
        )
    language_texts.about(choice, interval=column == "premium")


def every_tokenizer() -> None:
    left, right = st.columns([4, 3], vertical_alignment="bottom")
    with left:
        names = shelf.choose_many(["gpt2", "smollm2", "bert", "xlm-roberta"])
    with right, st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {column: measure.label for column, measure in MEASURES.items()}
        column = controls.choice("measure", "Measure", labels, "premium")
        choice = language_texts.choose()
    tokenizers = {name: found for name in names if (found := shelf.get(name))}
    if names and not tokenizers and (found := shelf.get(shelf.STAND_IN)):
        st.info("None of these can be had just now, so a tokenizer trained here stands in.")
        tokenizers = {shelf.STAND_IN: found}
    if not tokenizers:
        st.info("Choose at least one tokenizer.")
        return
    each = {name: language_counts.measures(name, tok, choice) for name, tok in tokenizers.items()}
    language_texts.notes(choice.notes)
    for name, measures in each.items():
        language_counts.caveats(name, tokenizers[name], choice, measures)
    table = stacked({shelf.LABELS[name]: measures for name, measures in each.items()})
    roomy = len(each) <= NARROW_MATRIX
    left, right = st.columns(2, gap="medium") if roomy else (st.container(), st.container())
    with left:
        show.figure(language_matrix.heat_map(table, column, by_script=choice.by_script), "matrix")
        st.caption("Darker is dearer. A cell with ✕ lost text, so its number is no price.")
    with right:
        examples = {choice.given.find(tag) for tag in EXAMPLES}
        default = [tag for tag in choice.names if tag in examples] or list(choice.names)[
            : len(EXAMPLES)
        ]
        if few := controls.choices("grouped", "Side by side", choice.names, default):
            show.figure(language_matrix.grouped(table, column, few), "side-by-side")
    language_texts.about(choice, interval=column == "premium")


def cost() -> None:
    if not (study := language_counts.study()):
        return
    listing = study.listing
    left, right = st.columns([3, 2], gap="medium")
    with right:
        first, second = st.columns(2)
        with first:
            window = controls.number("context", "Context window, tokens", 8192, 1, 10**9, step=1024)
        with second:
            price = controls.amount("price", "Price of a million tokens", 1.0, 1e6, step=0.5)
        label = "A document of so many words, in the baseline"
        words = controls.number("words", label, 10_000, 1, 10**9, step=1000)
        bills = costs(listing.measures, listing.baseline, words=words, window=window, price=price)
        show.picture(language_costs.bill(bills, [listing.baseline, listing.chosen]))
        st.write(
            "A model is paid for, and works, by the token. Attention compares every token with "
            "every other, so it grows with the square. The price is yours to set, in any currency."
        )
    with left:
        show.figure(language_costs.room(listing, bills), "costs")
    language_texts.about(study.choice)


def why() -> None:
    if not (study := language_counts.study()):
        return
    left, right = st.columns([3, 2], gap="medium")
    with left:
        show.figure(language_costs.factors(study.listing), "factors")
    with right:
        show.picture(language_costs.arithmetic(study.listing))
        st.write(
            "A premium (◆) is the product of three factors, each relative to the baseline.\n\n"
            "1. **Characters for the meaning** belongs to the language and its script.\n"
            "2. **Bytes per character** belongs to UTF-8, which gives English letters one byte and "
            "most others two or three.\n"
            "3. **Tokens per byte** belongs to the tokenizer. It is high where merges are missing, "
            "and is the only one that training can change: see the experiment."
        )
    language_texts.about(study.choice)


def experiment() -> None:
    material, sweep = language_experiment.run()
    left, right = st.columns(2, gap="medium", vertical_alignment="center")
    with left:
        stops = {str(share): f"{share}%" for share in SHARES}
        share = int(controls.stops("share", "Its share of the training text", stops, "10"))
    if material.aligned:
        with right:
            show.numbers(results.premiums(sweep, share))
    left, right = st.columns(2, gap="medium")
    with left:
        show.figure(results.by_share(sweep, share), "by-share")
    with right:
        show.figure(results.by_merge(sweep, share), "by-merge")
    language_experiment.about(material, sweep)

    show.heading("Whom each merge served")
    st.write(
        f"A merge is a language's own when at least {OWNING_SHARE:.0%} of its uses in training "
        "were in that language's text. The vocabulary is fixed, so what one gains another loses."
    )
    show.figure(results.served(sweep, share), "merges-served")
    show.picture(results.first_tokens(sweep, share))


def own_texts() -> None:
    language_texts.bring()
    chart()


SECTIONS = {
    "chart": ("Chart", chart),
    "matrix": ("Every tokenizer", every_tokenizer),
    "cost": ("What it costs", cost),
    "why": ("Why", why),
    "experiment": ("Experiment", experiment),
    "own": ("Your own texts", own_texts),
}

layout.head("The same meaning costs more in a language that the tokenizer seldom saw.")

with show.refusals():
    controls.run_section(SECTIONS)

layout.differs(
    "**1.3 and 2.4 tokens a word** are often quoted for GPT-2 on English and Portuguese. They are "
    "rounded, and depend on the text: FLORES-200 gives 1.23 and 2.22, with a premium of 1.94 "
    "(Petrov and others, 2023).",
    "**Words** are often counted at spaces, which makes a whole sentence of Chinese, Japanese or "
    "Thai one word. Here ICU finds them.",
    "**A low count can mean lost text.** T5 seems to write Japanese almost for free, because it "
    "turns whole sentences into an unknown token. Such results are marked ✕ here.",
    "**A premium measures the training corpus, not the language.** Compare GPT-2 with XLM-RoBERTa "
    "under *Every tokenizer*.",
)
