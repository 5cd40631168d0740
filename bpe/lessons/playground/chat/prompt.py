"""A chat's exact text and tokens, and which of them the template added."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bpe.algorithms.settings import Progress
from bpe.catalog.chat import ChatTemplate
from bpe.core.alphabet import well_formed
from bpe.core.records import Token
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.lessons.playground.chat import template
from bpe.limits import MB
from bpe.messages import Message
from bpe.render.chips import MOST_CHIPS
from bpe.ui import jobs

_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use

# For a stranger's template. Jinja's own sandbox limits neither time nor memory.
SANDBOX = jobs.Sandbox(
    template.__file__,
    seconds=2,
    memory=200 * MB,
    too_slow=Message("The chat template was stopped, as it took more than 2 seconds. Use another."),
    too_large=Message(
        "The chat template was stopped, as it took more than 200 MB of memory. Use another."
    ),
)


class ChatMessage(NamedTuple):
    role: str
    content: str


@dataclass(frozen=True)
class Rendered:
    text: str
    typed: bytes | None  # 1 for each character of a message; None if they cannot be found


@dataclass(frozen=True)
class Prompt:
    """Every token is counted, but only those that can be drawn are kept."""

    text: str
    tokens: Sequence[Token]
    from_template: list[bool] | None  # for each of those; None if the messages cannot be found
    count: int
    template_count: int
    has_typed_special: bool  # whether a message spells a special token


def rendered(
    tokenizer: Tokenizer, chat: ChatTemplate, messages: Sequence[ChatMessage], *, cue: bool
) -> Rendered:
    """The text that the model gets. `cue` ends it with the start of the assistant's turn."""
    variables = chat.variables(tokenizer)
    # To find the messages in the text, it is rendered again with marks around them. A template
    # that trims a message gives the same text only if the marks are inside its spaces.
    contexts = [
        {
            **variables,
            "messages": [{"role": role, "content": mark(content)} for role, content in messages],
            "add_generation_prompt": cue,
            "tools": None,
            "documents": None,
        }
        for mark in (str, _marked_outside, _marked_inside)
    ]
    render = template.render if chat.is_trusted else _render_in_sandbox
    text, *marked = map(well_formed, render(chat.source, contexts))
    for each in marked:
        if each.replace(_OPEN, "").replace(_CLOSE, "") == text:
            return Rendered(text, bytes(_between_marks(each)))
    return Rendered(text, None)


def prompt_of(tokenizer: Tokenizer, chat: Rendered, progress: Progress | None = None) -> Prompt:
    tokens = tokenizer.tokens(chat.text, match_special=True)
    drawn = tokens[:MOST_CHIPS]
    if chat.typed is None:
        return Prompt(
            chat.text, drawn, None, len(tokens), template_count=0, has_typed_special=False
        )
    from_template = [not any(chat.typed[token.start : token.end]) for token in tokens]
    typed = [
        token for token, is_template in zip(tokens, from_template, strict=True) if not is_template
    ]
    has_special = any(token.kind == "special" for token in typed)
    return Prompt(
        chat.text, drawn, from_template[:MOST_CHIPS], len(tokens), sum(from_template), has_special
    )


def _render_in_sandbox(source: str, contexts: list[dict[str, Any]]) -> list[str]:
    outcome = jobs.call((source, contexts), SANDBOX)
    if "refusal" in outcome:
        raise TokenizerError(
            Message("The chat template refuses this chat: {reason}", reason=outcome["refusal"])
        )
    if "too_long" in outcome:
        raise TokenizerError(
            Message(
                "The chat template gives more than {limit} characters. Use another.",
                limit=template.LONGEST,
            )
        )
    texts: list[str] = outcome["texts"]
    return texts


def _marked_outside(content: str) -> str:
    return f"{_OPEN}{content}{_CLOSE}" if content else ""


def _marked_inside(content: str) -> str:
    return re.sub(r"(?s)\S(.*\S)?", lambda core: _marked_outside(core[0]), content, count=1)


def _between_marks(marked: str) -> list[bool]:
    """For each character but the marks, whether it is between two."""
    inside, found = False, []
    for character in marked:
        if character in (_OPEN, _CLOSE):
            inside = character == _OPEN
        else:
            found.append(inside)
    return found
