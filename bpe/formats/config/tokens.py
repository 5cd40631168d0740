"""Giving a tokenizer the tokens that its config lists, if the two belong together."""

from collections.abc import Mapping
from dataclasses import replace

from bpe.core.pipeline.added import AddedToken
from bpe.core.pipeline.template import Slot, Template
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats.config.files import ADDED_TOKENS, Config
from bpe.messages import Message

# A model cannot work without these, so no one adds them after it was trained.
_VITAL_ROLES = ("bos_token", "eos_token", "cls_token", "sep_token")
_PADDING = 256  # IDs that a model may leave free after its vocabulary, to reach a round size


def with_listed_tokens(tokenizer: Tokenizer, config: Config, *, keep_own: bool = True) -> Tokenizer:
    """`keep_own` is for a file that records its added tokens, with their flags.

    The added tokens of any other file were worked out on reading it, so the config's come first.
    """
    if not (config.numbered or config.roles or config.other_special):
        return tokenizer
    own = tokenizer.pipeline.added
    if config.numbered and not keep_own:
        own = _added_within_vocabulary(tokenizer)
    added = {token.content: token for token in own}
    ids = {**tokenizer.model.vocab, **{token.content: token.id for token in own}}

    # First the tokens that come with an ID.
    _check_numbers(config, ids, max(tokenizer.ids))
    for token in config.numbered:
        # A token that was special stays so, or else plain text could produce it.
        is_special = token.special or token.content in tokenizer.special_tokens
        added[token.content] = replace(token, special=is_special)
        ids[token.content] = token.id

    # Then those that are only named. A new one gets the next free ID.
    keep_flags = set(added) if keep_own else {token.content for token in config.numbered}
    next_id = max(*ids.values(), tokenizer.model.unknown or 0) + 1
    for role, token in _named_tokens(config):
        if token.content not in ids:
            if role in _VITAL_ROLES:
                raise missing_token_error(config, token.content)
            ids[token.content] = next_id
            next_id += 1
        flags = added[token.content] if token.content in keep_flags else token
        added[token.content] = replace(flags, id=ids[token.content], special=True)

    in_order = tuple(sorted(added.values(), key=lambda token: token.id))
    template = _renumbered_template(tokenizer, ids, config)
    if (in_order, template) == (tokenizer.pipeline.added, tokenizer.pipeline.template):
        return tokenizer
    return tokenizer.with_pipeline(added=in_order, template=template)


def _added_within_vocabulary(tokenizer: Tokenizer) -> tuple[AddedToken, ...]:
    """Its added tokens, without those that were numbered on from the end of its vocabulary."""
    last, unknown = max(tokenizer.model.vocab.values()), tokenizer.model.unknown
    added = tokenizer.pipeline.added
    return tuple(token for token in added if token.id <= last or token.id == unknown)


def missing_token_error(config: Config, spelling: str) -> TokenizerError:
    return TokenizerError(
        Message(
            "The config ({files}) needs the token {token}, which the vocabulary lacks. Either the "
            "config belongs to another model, or the model's {file} is missing. Use all the files "
            "of one model.",
            files=config.file_names,
            token=quoted(spelling),
            file=ADDED_TOKENS,
        )
    )


def _named_tokens(config: Config) -> list[tuple[str, AddedToken]]:
    """In the order in which `transformers` numbers those that are new."""
    usual = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")
    roles = dict.fromkeys(f"{role}_token" for role in usual) | dict(config.roles)
    named = [(role, token) for role, token in roles.items() if token]
    return named + [("", token) for token in config.other_special]


def _check_numbers(config: Config, ids: Mapping[str, int], highest: int) -> None:
    owners = {id: spelling for spelling, id in ids.items()}
    for token in sorted(config.numbered, key=lambda token: token.id):
        spelling, id = quoted(token.content), token.id
        owner = owners.setdefault(id, token.content)
        own_id = ids.get(token.content, id)
        if owner != token.content:
            evidence = Message(
                "It gives {token} the ID {id}, which is that of {owner}.",
                "about a config",
                token=spelling,
                id=str(id),
                owner=quoted(owner),
            )
        elif own_id != id:
            evidence = Message(
                "It gives {token} the ID {id}, and the vocabulary gives it {other}.",
                "about a config",
                token=spelling,
                id=str(id),
                other=str(own_id),
            )
        elif id > highest + _PADDING:
            evidence = Message(
                "It gives {token} the ID {id}, and the vocabulary ends at {last}.",
                "about a config",
                token=spelling,
                id=str(id),
                last=str(highest),
            )
        else:
            highest = max(highest, id)
            continue
        raise config.wrong_model_error(evidence)


def _renumbered_template(tokenizer: Tokenizer, ids: Mapping[str, int], config: Config) -> Template:
    """The tokenizer's template, whose tokens the config may have moved."""

    def moved(slot: Slot) -> Slot:
        if isinstance(slot.content, str):
            return slot
        if (spelling := tokenizer.symbols[slot.content]) not in ids:
            raise config.wrong_model_error(
                Message("It does not list {token}.", "about a config", token=quoted(spelling))
            )
        return Slot(ids[spelling], slot.segment)

    template = tokenizer.pipeline.template
    return Template(tuple(map(moved, template.single)), tuple(map(moved, template.pair)))
