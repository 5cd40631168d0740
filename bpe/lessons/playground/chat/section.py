"""The playground's section for chat."""

from functools import partial

import streamlit as st

from bpe.catalog import chat, named
from bpe.catalog.chat import ChatTemplate
from bpe.core.tokenizer import Tokenizer
from bpe.course.keys import FILES_OF, REPOSITORY_OF, TOKENIZER
from bpe.errors import TokenizerError
from bpe.lessons.playground import keys, pictures
from bpe.lessons.playground.chat.prompt import ChatMessage, Prompt, prompt_of, rendered
from bpe.messages import Message, tr
from bpe.render.chips import chip_list
from bpe.render.nodes import Node, el
from bpe.ui import cache, controls, repository, show, token_details, tokenizers, work
from bpe.ui.encoding import is_slow
from bpe.ui.visitor import state

_EXAMPLE = "smollm2"
_LONGEST_CHAT = 100_000  # characters
_ROLES = {
    "system": Message("System", "who speaks in a chat"),
    "user": Message("User", "who speaks in a chat"),
    "assistant": Message("Assistant", "who speaks in a chat"),
}


def section() -> None:
    with controls.beside_sections():
        name = tokenizers.choose(_EXAMPLE)
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(key="chat-live"):
        messages = _messages()
        is_answered = bool(messages) and messages[-1].role == "assistant"
        cue = controls.toggle(
            keys.CUE, Message("End with the cue for the assistant"), not is_answered
        )
    with right, show.refusals():
        if not (tokenizer := tokenizers.get(name)):
            return
        if not (template := _template(name)):
            _offer_another(name)
        elif not messages:
            st.info(tr("Type a message."))
        else:
            _prompt(tokenizer, template, messages, cue=cue)


def _messages() -> list[ChatMessage]:
    """The fields in use, and one empty one for the next turn. An empty message is left out."""
    turns = list(keys.TURNS.items())
    filled = [place for place, (_, key) in enumerate(turns) if state().get(key)]
    fields = [("system", keys.SYSTEM)]
    fields += [(role, key) for (role, _), key in turns[: max(filled, default=0) + 2]]
    messages = [ChatMessage(role, controls.text(key, _ROLES[role])) for role, key in fields]
    return [message for message in messages if message.content]


def _template(name: str) -> ChatTemplate | None:
    if name in FILES_OF:
        files = state().get(FILES_OF[name])
        return cache.get("chat template", files, lambda: chat.in_files(files))
    if name in REPOSITORY_OF:
        typed = repository.name_in(state().get(REPOSITORY_OF[name]))
        return cache.get("chat template", typed, lambda: chat.of_repository(typed))
    if name in named.CATALOG:
        return cache.get("chat template", name, lambda: chat.of_catalog(name))
    return None


def _offer_another(name: str) -> None:
    if name in FILES_OF:
        st.info(
            tr(
                "Your file came with no chat template. Upload the model's `tokenizer_config.json` "
                "beside it, and its `chat_template.jinja` if it has one."
            )
        )
    else:
        show.info(
            Message("{tokenizer} comes with no chat template.", tokenizer=tokenizers.LABELS[name])
        )
    if named.is_cached(_EXAMPLE) or state().is_chosen(TOKENIZER):
        label = Message(
            "Use {tokenizer}, which has one",
            "has a chat template",
            tokenizer=tokenizers.LABELS[_EXAMPLE],
        )
        controls.button(label, TOKENIZER, _EXAMPLE)


def _prompt(
    tokenizer: Tokenizer, template: ChatTemplate, messages: list[ChatMessage], *, cue: bool
) -> None:
    if sum(len(message.content) for message in messages) > _LONGEST_CHAT:
        raise TokenizerError(
            Message("A chat may have {limit} characters. Shorten a message.", limit=_LONGEST_CHAT)
        )
    key = tokenizer, template, tuple(messages), cue
    completed = cache.get("chat tokenizer", key[:2], lambda: template.completed(tokenizer))
    text = cache.get("chat", key, lambda: rendered(completed, template, messages, cue=cue))
    encode, long = partial(prompt_of, completed, text), is_slow([completed], text.text, places=True)
    prompt = work.result("prompt", key, encode, Message("Encoding the chat…"), long=long)
    csv = token_details.csv({"": completed}, prompt.text, match_special=True)
    show.picture(_picture(prompt), title=Message("Chat tokens"), csv=csv)
    [whole] = token_details.encoded([completed], prompt.text, matched=True)
    token_details.losses(completed, whole)
    show.prose(
        Message(
            "A model reads one text, and knows nothing of messages. Its chat template adds "
            "[[tokens|token]] around each, drawn here in black and white."
        ),
        quiet=True,
    )
    if prompt.has_typed_special:
        st.warning(
            tr(
                "A message spells a special token, and the model cannot tell it from the "
                "template's. An app must guard against this, or a user can pose as the system."
            )
        )
    show.picture(el("p.title", Message("The exact text")))
    show.code(prompt.text, Message("The exact text"))
    with st.expander(tr("The template")):
        show.code(template.source, Message("The template"))


def _picture(prompt: Prompt) -> Node:
    shown = prompt.tokens
    chips = chip_list(shown)
    if prompt.from_template is None:
        share = Message(
            "The template rewrites the messages, so its own tokens cannot be told from them."
        )
    else:
        added, typed = prompt.template_count, prompt.count - prompt.template_count
        share = Message(
            "{added, plural, one {# of them comes} other {# of them come}} from the template, and "
            "{typed} from the messages",
            "of tokens",
            added=added,
            typed=typed,
        )
        chips = [
            el("span.from-template", node, dir=node.get("dir")) if is_template else node
            for node, is_template in zip(chips, prompt.from_template, strict=False)
        ]
    cut = Message("The first {count} tokens are drawn.", count=len(shown))
    return el(
        "div.chat-tokens",
        pictures.count(prompt.count, share),
        pictures.lines(prompt.text, shown, chips),
        el("p.quiet", cut if prompt.count > len(shown) else None),
        pictures.id_list([token.id for token in shown]),
    )
