from bpe.course.keys import FORMAT
from bpe.lessons.train import sections
from bpe.messages import Message
from bpe.ui import corpus, layout, runs, settings

with layout.step():
    chosen = corpus.choose()
    run = runs.of_bpe(chosen, settings.choose("bpe", chosen))
    film, place = sections.stepping(run, chosen)
    layout.fold("length", Message("What each merge saves"), lambda: sections.corpus_length(film))
    layout.fold("code", Message("The formula and the code"), sections.whole_algorithm)
    layout.fold(
        "downloads", Message("Downloads"), lambda: sections.take_away(film, place, chosen), FORMAT
    )
    layout.textbook_differences(
        Message(
            "**Ties.** Books and libraries break them in different ways, and few say how. The "
            "presets named after a source have its rule."
        ),
        Message(
            "**The end-of-word marker.** Many texts add a sign, `</w>`, to the end of each word "
            "of *low, lower, newest, widest*, and still give `l + o` as the third merge. With the "
            "marker, the third is `est + </w>`: compare the presets *low, lower, newest* and "
            "*Sennrich and others*."
        ),
        Message(
            "**Overlaps.** `aaa` holds the pair `a + a` twice, though only one of the two can be "
            "merged."
        ),
    )
