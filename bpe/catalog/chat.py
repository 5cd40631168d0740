"""A chat model's template, which comes in files beside its tokenizer."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from bpe import limits
from bpe.catalog import cache, hub, named
from bpe.catalog.download import DownloadError
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError
from bpe.formats.config.classes import class_of, with_usual_roles
from bpe.formats.config.files import (
    SPECIAL_TOKENS_MAP,
    TOKENIZER_CONFIG,
    Config,
    kind_of,
    read_config,
)
from bpe.formats.config.tokens import with_listed_tokens
from bpe.inputs.files import File, read_file
from bpe.messages import Message, Wording, listed, sentences

# The tokenizers of the catalog that have a template, each with its config's hash if that is known.
_CONFIG_SHA256 = {
    "smollm2": "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
    "qwen3": "",
    "deepseek": "",
}
_ROLE = re.compile(r"\b(?:bos|eos|unk|sep|pad|cls|mask)_token\b")
_OWN_VARIABLE = re.compile(r"\bset\s+(\w+)")


@dataclass(frozen=True)
class ChatTemplate:
    source: str  # in Jinja's language
    config: Config = field(default_factory=Config)
    has_all_files: bool = False  # so a token that the config does not name is one that it lacks
    is_trusted: bool = False  # one of the catalog's, checked by its hash

    def completed(self, tokenizer: Tokenizer) -> Tokenizer:
        """The tokenizer, with the special tokens that its own file may have left to the config."""
        return with_listed_tokens(tokenizer, self.config)

    def variables(self, tokenizer: Tokenizer) -> dict[str, str]:
        """The spelling of `bos_token` and its like. The template must find all that it uses."""
        roles = with_usual_roles(self.config, tokenizer, class_of(self.config)).roles
        used = set(_ROLE.findall(self.source)) - set(_OWN_VARIABLE.findall(self.source))
        if (missing := used - roles.keys()) and not self.has_all_files:
            raise TokenizerError(
                Message(
                    "The chat template uses {role}, and no file says which token that is. Add the "
                    "model's {files}.",
                    role=min(missing),
                    files=listed([TOKENIZER_CONFIG, SPECIAL_TOKENS_MAP]),
                )
            )
        return {role: token.content for role, token in roles.items() if token}


def in_files(files: Sequence[File], *, has_all_files: bool = False) -> ChatTemplate | None:
    config = read_config(files)
    kinds = {kind_of(file.name) for file in files}
    has_all_files |= {TOKENIZER_CONFIG, SPECIAL_TOKENS_MAP} <= kinds
    source = config.chat_template
    return ChatTemplate(source, config, has_all_files) if source else None


def of_catalog(name: str) -> ChatTemplate | None:
    """From our cache or Hugging Face's, or else from the network."""
    if name not in _CONFIG_SHA256:
        return None
    sha256 = _CONFIG_SHA256[name]
    check = None if sha256 else _has_template
    config = replace(named.remote(name), name=TOKENIZER_CONFIG, sha256=sha256, check=check)
    try:
        template = in_files([cache.read(config)], has_all_files=True)
    except DownloadError as cause:
        raise _not_downloaded(named.CATALOG[name].label, cause) from None
    return template and replace(template, is_trusted=bool(sha256))


def of_repository(repository: str) -> ChatTemplate | None:
    """From the cache, or else from the repository's main branch."""
    try:
        files = hub.config_files(repository, needed=True)
    except DownloadError as cause:
        raise _not_downloaded(repository, cause) from None
    return in_files(files, has_all_files=hub.has_all_config_files(repository))


def _has_template(path: Path) -> bool:
    with suppress(TokenizerError):
        return in_files([read_file(path, limits.TOKENIZER_FILE_BYTES)]) is not None
    return False


def _not_downloaded(owner: Wording, cause: DownloadError) -> TokenizerError:
    failure = Message("The chat template of {name} could not be downloaded.", name=owner)
    return TokenizerError(sentences(failure, cause.message))
