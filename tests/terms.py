"""The glossary's terms in English text, found by their spelling, to check the marks against."""

import regex

from bpe.course.glossary import GLOSSARY

_TERMS = {term.casefold(): term for term in GLOSSARY}
# Code, links and the names of controls, which are in italics or bold, are passed over.
_PASSED_OVER = r"`[^`]*`|\[[^\]]*\]\([^)]*\)|\*\*[^*]+\*\*|\*[^*]+\*"
_TERM = regex.compile(
    rf"(?:{_PASSED_OVER})(*SKIP)(*FAIL)|(?<![\w-])(\L<terms>)(?:e?s)?(?![\w-])",
    regex.IGNORECASE,
    terms=list(GLOSSARY),
)


def used_in(english):
    return {_TERMS[found.casefold()] for found in _TERM.findall(english)}
