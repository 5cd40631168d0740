"""Noticing markup and subtitles. Nothing is stripped from them, so the user has to be told."""

import regex

_OPENING = 5000  # characters, which are plenty to tell by

# What a text is: the extensions that say so, and a pattern that gives it away under any name.
_MARKUP = {
    "subtitles": (
        (".srt", ".vtt", ".ass", ".ssa", ".sbv"),
        r"\d\d:\d\d[.,]\d{3} --> \d|\A\[Script Info\]",
    ),
    "HTML or XML": (
        (".html", ".htm", ".xhtml", ".xml", ".tmx", ".xlf", ".xliff", ".sgm"),
        r"(?i)\A\s*<(\?xml|!doctype|html)|</(p|div|span|a|b|i|li|td|doc|seg)>",
    ),
    "Markdown": ((".md", ".markdown"), r"(?m)^```"),
    "LaTeX": ((".tex",), r"\\documentclass|\\begin\{document\}"),
    "JSON": ((), r'\A\s*(\[\s*)?\{\s*"[^"\n]*"\s*:'),
}


def markup_of(name: str, text: str) -> str | None:
    """What the file called `name` seems to hold, if that is more than plain text.

    >>> markup_of("film.txt", "1\\n00:00:01,000 --> 00:00:02,000\\nHi"), markup_of("a.txt", "1 < 2")
    ('subtitles', None)
    """
    for markup, (suffixes, _) in _MARKUP.items():
        if name.lower().endswith(suffixes):
            return markup
    for markup, (_, pattern) in _MARKUP.items():
        if regex.search(pattern, text[:_OPENING]):
            return markup
    return None


def markup_note(name: str, text: str) -> tuple[str, ...]:
    """Tell the user that the markup in the file called `name` counts as text."""
    match markup_of(name, text):
        case None:
            return ()
        case "subtitles":
            advice = "Its numbers and timestamps count as text, unless you remove them."
            return (f"{name} seems to hold subtitles, and was read as it stands. {advice}",)
        case "JSON":
            advice = 'To read only the "text" or "translation" of each record, name it .jsonl.'
            return (f"{name} seems to hold JSON, and was read as it stands. {advice}",)
        case markup:
            advice = "Its markup counts as text, unless you remove it."
            return (f"{name} seems to hold {markup}, and was read as it stands. {advice}",)
