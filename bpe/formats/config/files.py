"""What the config files say: the tokenizer's class, settings, tokens and chat template."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from bpe import limits
from bpe.core.pipeline.added import AddedToken
from bpe.errors import TokenizerError
from bpe.formats.format import TextFile
from bpe.formats.refusals import incomplete, wrong
from bpe.formats.tokenizer_json.fields import Fields
from bpe.inputs.files import File, parse_json
from bpe.inputs.places import within
from bpe.messages import Message, sentences

TOKENIZER_CONFIG = "tokenizer_config.json"
SPECIAL_TOKENS_MAP = "special_tokens_map.json"
ADDED_TOKENS = "added_tokens.json"
MODEL_CONFIG = "config.json"
CHAT_TEMPLATE = "chat_template.jinja"
# Each file's own name, and how it may be called after a download: "tokenizer_config (1).json".
NAMES = {
    TOKENIZER_CONFIG: r".*tokenizer_config.*\.json",
    SPECIAL_TOKENS_MAP: r".*special_tokens_map.*\.json",
    ADDED_TOKENS: r".*added_tokens.*\.json",
    MODEL_CONFIG: r"config( ?\(\d+\))?\.json",
    CHAT_TEMPLATE: r".*chat_template.*|.*\.jinja(\.txt)?",
}
NO_ID = -1  # of a token that a file only names
_MOST_TOKENS = 100_000


@dataclass(frozen=True)
class Config:
    """All that a model's config files say. With no files, every field is empty."""

    file_names: str = ""  # for a message
    class_name: str = ""  # such as "BertTokenizer", or else the type of model, such as "bert"
    settings: Fields = field(default_factory=lambda: Fields({}))
    roles: Mapping[str, AddedToken | None] = field(default_factory=dict)  # such as `bos_token`
    other_special: Sequence[AddedToken] = ()
    numbered: Sequence[AddedToken] = ()  # the tokens that come with an ID
    chat_template: str = ""

    def flag(self, name: str, default: bool) -> bool:
        with within(TOKENIZER_CONFIG):
            return self.settings.get(name, bool, default)

    def wrong_model_error(self, evidence: Message) -> TokenizerError:
        return TokenizerError(
            sentences(
                Message(
                    "The config ({files}) belongs to another model than the vocabulary.",
                    files=self.file_names,
                ),
                evidence,
                Message("Use the files of one model, or take the config away."),
            )
        )


def kind_of(name: str) -> str | None:
    """Which of the config files one of this name is, if any.

    >>> kind_of("Tokenizer_Config (1).json"), kind_of("vocab.json")
    ('tokenizer_config.json', None)
    """
    kinds = (kind for kind, pattern in NAMES.items() if re.fullmatch(pattern, name.lower()))
    return next(kinds, None)


def is_config(file: File) -> bool:
    return kind_of(file.name) is not None


def read_config(files: Sequence[File]) -> Config:
    """Files that are no config are ignored. If two are of one kind, the later counts."""
    by_kind = {kind: file for file in files if (kind := kind_of(file.name))}
    for file in by_kind.values():
        limits.check_size(file.name, len(file.data), limits.TOKENIZER_FILE_BYTES)
    with _fields_of(by_kind.get(TOKENIZER_CONFIG)) as settings:
        config = Config(
            file_names=", ".join(file.name for file in by_kind.values()),
            class_name=settings.get("tokenizer_class", str, ""),
            settings=settings,
            roles=_roles(settings),
            other_special=_other_special(settings),
            numbered=_numbered(settings),
            chat_template=_chat_template(settings),
        )
    if not settings.has("added_tokens_decoder"):  # which took the place of the two older files
        config = _with_special_tokens_map(config, by_kind.get(SPECIAL_TOKENS_MAP))
        config = _with_added_tokens(config, by_kind.get(ADDED_TOKENS))
    if not config.class_name:
        config = replace(config, class_name=_class_in(by_kind.get(MODEL_CONFIG)))
    if CHAT_TEMPLATE in by_kind:
        config = replace(config, chat_template=_template_in(by_kind[CHAT_TEMPLATE]))
    return config


@contextmanager
def _fields_of(file: File | None) -> Iterator[Fields]:
    """A file's JSON object, or an empty one. A refusal inside the block names the file."""
    if file is None:
        yield Fields({})
        return
    document = parse_json(TextFile(file).text, file.name)
    if not isinstance(document, dict):
        raise incomplete(Message("{file} is not a JSON object.", file=file.name))
    with within(file.name):
        yield Fields(document)


def _with_special_tokens_map(config: Config, file: File | None) -> Config:
    with _fields_of(file) as fields:
        roles, others = _roles(fields), _other_special(fields)
    return replace(
        config, roles={**config.roles, **roles}, other_special=[*config.other_special, *others]
    )


def _with_added_tokens(config: Config, file: File | None) -> Config:
    named = [*config.other_special, *filter(None, config.roles.values())]
    special = {token.content for token in named}
    with _fields_of(file) as fields:
        ids = {spelling: fields.get(spelling, int) for spelling in _checked_keys(fields)}
        fields.check_tokens()
    numbered = [
        AddedToken(id, spelling, normalized=spelling not in special, special=spelling in special)
        for spelling, id in ids.items()
        if spelling
    ]
    return replace(config, numbered=numbered)


def _class_in(file: File | None) -> str:
    with _fields_of(file) as fields:
        return fields.get("tokenizer_class", str, "") or fields.get("model_type", str, "")


def _template_in(file: File) -> str:
    if not file.name.lower().endswith(".json"):
        return TextFile(file).text
    with _fields_of(file) as fields:
        return _chat_template(fields)


def _chat_template(fields: Fields) -> str:
    if not isinstance(fields.values.get("chat_template"), list):
        return fields.get("chat_template", str, "")
    entries = fields.children("chat_template")
    by_name = {entry.get("name", str): entry.get("template", str) for entry in entries}
    return by_name.get("default", "")


def _roles(fields: Fields) -> dict[str, AddedToken | None]:
    """A role that is set to null has no token, whatever is usual for the class."""
    values = dict(fields.values)
    if isinstance(more := values.get("extra_special_tokens"), dict):
        values |= more
    return {
        role: _token(Fields(values), role)
        for role, value in values.items()
        if role.endswith("_token") and not isinstance(value, bool)  # add_bos_token is a setting
    }


def _other_special(fields: Fields) -> list[AddedToken]:
    listed: dict[str, Any] = {}
    for key in ("additional_special_tokens", "extra_special_tokens"):
        if isinstance(values := fields.values.get(key), list):
            listed |= {f"{key}[{place}]": value for place, value in enumerate(values)}
    entries = Fields(listed)
    tokens = [_token(entries, key) for key in _checked_keys(entries)]
    return [token for token in tokens if token]


def _token(fields: Fields, key: str) -> AddedToken | None:
    """A special token, written as its spelling or as an object with its flags."""
    if isinstance(fields.values[key], dict):
        token = _with_flags(fields.child(key), NO_ID, special=True)
    else:
        token = AddedToken(NO_ID, fields.get(key, str, ""))
    return token if token.content else None


def _numbered(settings: Fields) -> list[AddedToken]:
    listed = Fields(settings.get("added_tokens_decoder", dict, {}), "added_tokens_decoder")
    tokens = []
    for id in _checked_keys(listed):
        entry = listed.child(id)
        if not re.fullmatch("[0-9]{1,9}", id) or not entry.get("content", str):
            raise wrong(Message("{field} must be an ID with its token.", field=listed.at(id)))
        tokens.append(_with_flags(entry, int(id), special=entry.get("special", bool, False)))
    return tokens


def _with_flags(entry: Fields, id: int, *, special: bool) -> AddedToken:
    return AddedToken(
        id,
        entry.get("content", str),
        entry.get("single_word", bool, False),
        entry.get("lstrip", bool, False),
        entry.get("rstrip", bool, False),
        entry.get("normalized", bool, not special),
        special,
    )


def _checked_keys(fields: Fields) -> Iterator[str]:
    if len(fields.values) > _MOST_TOKENS:
        raise TokenizerError(
            Message(
                "It lists over {limit} tokens. Use the original.",
                "about a file",
                limit=_MOST_TOKENS,
            )
        )
    return iter(fields.values)
