from bpe.lessons.languages import keys, sections, udhr_text
from bpe.lessons.languages.experiment.section import experiment
from bpe.messages import Message
from bpe.ui import layout, show

with layout.step(keys):
    with show.refusals():
        layout.sections(
            chart=(Message("Chart", "a noun"), sections.chart),
            matrix=(Message("Every tokenizer"), sections.every_tokenizer),
            cost=(Message("What it costs"), sections.cost),
            why=(Message("Why", "the name of a section"), sections.why),
            experiment=(Message("Experiment", "a noun"), experiment),
            own=(Message("Your own texts"), sections.own_texts),
        )
    layout.textbook_differences(
        Message(
            "**1.3 and 2.4 tokens a word** are often quoted for [[GPT-2]] on English and "
            "Portuguese. They are rounded, and depend on the text: FLORES-200 gives 1.23 and "
            "2.22, with a [[premium]] of 1.94 (Petrov and others, 2023)."
        ),
        Message(
            "**Words** are often counted at spaces, which makes a whole sentence of Chinese, "
            "Japanese or Thai one word. Here ICU finds them."
        ),
        Message(
            "**A low count can mean lost text.** T5 seems to write Japanese almost for free, "
            "because it turns whole sentences into an [[unknown token]]. BERT seems to suit "
            "Yoruba, because it strips the marks that tell its words apart. Such results are "
            "marked ✕ here."
        ),
        Message(
            "**A premium measures the training corpus, not the language.** Compare [[GPT-2]] with "
            "XLM-RoBERTa under *Every tokenizer*."
        ),
    )
    udhr_text.fetch_for_the_search_box()
