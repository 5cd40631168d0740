"""The stages and the numbering that each tokenizer class gives to a vocabulary as it was read."""

from collections.abc import Sequence
from dataclasses import replace

from bpe.algorithms.bpe.encoder import BPE
from bpe.algorithms.unigram.encoder import Unigram
from bpe.core.pipeline.added import AddedToken
from bpe.core.pipeline.decoders import StripDecoder
from bpe.core.pipeline.normalizers import NFC, BertNormalizer, Precompiled, SentencePieceTable
from bpe.core.pipeline.splitters import ByteLevel, Metaspace, Split, WhitespaceSplit
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.template import Template
from bpe.core.tokenizer import Tokenizer
from bpe.formats import gpt2_pipelines
from bpe.formats.config.files import TOKENIZER_CONFIG, Config
from bpe.formats.refusals import wrong
from bpe.formats.well_known import QWEN_SPLIT
from bpe.inputs.places import within
from bpe.messages import Message, Wording

_MOST_SENTINELS = 10_000


def bert(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    # BERT's class lowercases by default. If no class is named, the vocabulary's capitals decide.
    default = True if config.class_name else tokenizer.lowercases
    lowercase = config.flag("do_lower_case", default)
    normalizer = BertNormalizer(
        handle_chinese_chars=config.flag("tokenize_chinese_chars", True),
        strip_accents=config.flag("strip_accents", lowercase),
        lowercase=lowercase,
    )
    return _rebuilt(tokenizer, replace(tokenizer.pipeline, normalizers=(normalizer,)))


def gpt2(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    splitter = ByteLevel(add_prefix_space=config.flag("add_prefix_space", False))
    pipeline = replace(tokenizer.pipeline, normalizers=(), splitters=(splitter,))
    return _rebuilt(tokenizer, pipeline, tokenizer.note_messages)


def qwen(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    to_bytes = ByteLevel(config.flag("add_prefix_space", False), use_regex=False)
    splitters = (Split(QWEN_SPLIT, "Isolated"), to_bytes)
    pipeline = replace(tokenizer.pipeline, normalizers=(NFC(),), splitters=splitters)
    return _rebuilt(tokenizer, pipeline, tokenizer.note_messages)


def gpt1(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    return _rebuilt(tokenizer, gpt2_pipelines.as_gpt1(tokenizer.pipeline), tokenizer.note_messages)


def clip(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    return _rebuilt(tokenizer, gpt2_pipelines.as_clip(tokenizer.pipeline), tokenizer.note_messages)


def llama(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    """A space goes before the text. With `legacy`, one also goes after each special token."""
    if not config.flag("add_prefix_space", True):
        return gemma(tokenizer, config)
    is_legacy = config.flag("legacy", False)
    spaces = Metaspace(prepend_scheme="always" if is_legacy else "first", split=False)
    return _with_spaces(tokenizer, config, spaces)


def gemma(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    return _with_spaces(tokenizer, config, Metaspace(prepend_scheme="never", split=False))


def _with_spaces(tokenizer: Tokenizer, config: Config, spaces: Metaspace) -> Tokenizer:
    _check_model(tokenizer, config, "BPE")
    old = tokenizer.pipeline
    decoders = [stage for stage in old.decoders if not isinstance(stage, StripDecoder)]
    if spaces.prepend_scheme != "never":
        decoders.append(StripDecoder(" ", 1, 0))
    splitters = (spaces, *old.splitters)
    model = tokenizer.model
    user_symbols = sorted(model.whole_words) if isinstance(model, BPE) else []
    added = [AddedToken(model.vocab[symbol], symbol, special=False) for symbol in user_symbols]
    return _rebuilt(tokenizer, Pipeline((), splitters, tuple(decoders), (*old.added, *added)))


def t5(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    """Its sentinels follow the vocabulary, numbered backwards."""
    _check_model(tokenizer, config, "Unigram")
    with within(TOKENIZER_CONFIG):
        if (count := config.settings.get("extra_ids", int, 100)) > _MOST_SENTINELS:
            raise wrong(
                Message("{field} is over {limit}.", field="extra_ids", limit=_MOST_SENTINELS)
            )
    sentinels = [f"<extra_id_{number}>" for number in reversed(range(count))]
    symbols = [symbol for _, symbol in sorted(tokenizer.symbols.items())]
    return _renumbered(tokenizer, [*symbols, *sentinels], prefix_space=True)


def xlm_roberta(tokenizer: Tokenizer, config: Config) -> Tokenizer:
    """Four special tokens take the place of SentencePiece's three, so all others move up by one."""
    _check_model(tokenizer, config, "Unigram")
    symbols = [symbol for _, symbol in sorted(tokenizer.symbols.items())]
    if symbols[:3] != ["<unk>", "<s>", "</s>"]:
        raise config.wrong_model_error(
            Message("XLM-RoBERTa's vocabulary begins {tokens}.", tokens="<unk>, <s>, </s>")
        )
    in_order = ["<s>", "<pad>", "</s>", "<unk>", *symbols[3:], "<mask>"]
    return _renumbered(tokenizer, in_order, prefix_space=config.flag("add_prefix_space", True))


def _renumbered(tokenizer: Tokenizer, symbols: Sequence[str], *, prefix_space: bool) -> Tokenizer:
    """A SentencePiece Unigram as `tokenizers` runs it. A symbol that it lacks is special."""
    old = tokenizer.model
    assert old.unknown is not None
    ids = {symbol: id for id, symbol in enumerate(dict.fromkeys(symbols))}
    vocab = {symbol: ids[symbol] for symbol in old.vocab}
    scores = [old.scores[old.vocab[symbol]] if symbol in vocab else 0.0 for symbol in ids]
    model = Unigram(vocab, scores, old.spelling, ids[tokenizer.symbols[old.unknown]])
    normalizers = tokenizer.pipeline.normalizers
    tables = [stage.table for stage in normalizers if isinstance(stage, SentencePieceTable)]
    spaces = Metaspace(prepend_scheme="always" if prefix_space else "never")
    pipeline = Pipeline(
        normalizers=tuple(map(Precompiled, tables)),
        splitters=(WhitespaceSplit(), spaces),
        decoders=(spaces,),
        added=tuple(AddedToken(id, symbol) for symbol, id in ids.items() if symbol not in vocab),
    )
    return Tokenizer(model, pipeline, tokenizer.name)


def _check_model(tokenizer: Tokenizer, config: Config, wanted: str) -> None:
    if (found := tokenizer.model.name) != wanted:
        raise config.wrong_model_error(
            Message(
                "It is for {wanted}, and the vocabulary is for {found}.",
                "about a config; the values are algorithms",
                wanted=wanted,
                found=found,
            )
        )


def _rebuilt(old: Tokenizer, pipeline: Pipeline, notes: Sequence[Wording] = ()) -> Tokenizer:
    """The old model with other stages. The template comes later, once its tokens are known."""
    return Tokenizer(old.model, replace(pipeline, template=Template()), old.name, notes)
