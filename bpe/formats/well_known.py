"""Published vocabularies whose split and special tokens are kept in code, and not in their files.

They are told apart by their size. These are the models' own settings, and not ours to improve.

Releases of a model share a vocabulary but not always its special tokens, so a config's list takes
the place of these. Llama's are those of `llama-models` 0.3.0, and Whisper's those up to large-v2.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from bpe.core.alphabet import Spelling
from bpe.core.model import Model
from bpe.core.pipeline.normalizers import NFC
from bpe.core.pipeline.operations import TextStage
from bpe.core.pipeline.patterns import Pattern
from bpe.core.pipeline.stages import Pipeline
from bpe.core.pipeline.standard import standard_pipeline
from bpe.core.pipeline.template import Slot, Template
from bpe.core.split import SplitName
from bpe.formats.format import LoadOptions
from bpe.formats.splits import first_misfit, fitting_splits, learned_tokens
from bpe.messages import Message

_SAMPLE = 3000  # tokens, among which a wrong split meets many that it cannot make


@dataclass(frozen=True)
class WellKnown:
    """What a byte-level BPE needs beside its file."""

    label: str
    size: int  # without the special tokens
    split: SplitName | Pattern
    special_tokens: Mapping[str, int]
    normalizers: tuple[TextStage, ...] = ()
    template: Template = field(default_factory=Template)
    has_empty_token: bool = False
    caveats: tuple[Message, ...] = ()

    def fits(self, vocab: Mapping[str, int]) -> bool:
        """Whether it has this size, and leaves no gap but for a special token."""
        if len(vocab) != self.size or ("" in vocab) != self.has_empty_token:
            return False
        ids, special = set(vocab.values()), set(self.special_tokens.values())
        last = max(ids)
        in_gaps = [id for id in special if id < last]
        return ids.isdisjoint(special) and len(ids) + len(in_gaps) == last + 1

    def pipeline(self, options: LoadOptions, in_file: Mapping[str, int]) -> Pipeline:
        """`in_file` holds the special tokens that the file has itself, which come first."""
        taken = set(in_file.values())
        special = {name: id for name, id in self.special_tokens.items() if id not in taken}
        special |= in_file
        pipeline = standard_pipeline(Spelling(byte_level=True), options.rule or self.split, special)
        template = self.template if self.template.ids <= set(special.values()) else Template()
        return replace(pipeline, normalizers=self.normalizers, template=template)

    def notes(self, name: str, options: LoadOptions) -> list[Message]:
        if options.rule:
            return []
        recognition = Message(
            "{file} has the {count} tokens of {name}, so it gets that tokenizer's split and "
            "special tokens.",
            file=name,
            count=self.size,
            name=self.label,
        )
        return [recognition, *self.caveats]


def recognised(
    model: Model, special: Collection[str], among: Sequence[WellKnown]
) -> WellKnown | None:
    ordinary = {symbol: id for symbol, id in model.vocab.items() if symbol not in special}
    if not (known := next((known for known in among if known.fits(ordinary)), None)):
        return None
    # Anyone can train 128,000 tokens, so the size is not enough if the tokens show another split.
    sample = list(islice(learned_tokens(model), _SAMPLE))
    return None if first_misfit(known.split, sample) and fitting_splits(sample) else known


def _from(first: int, names: Iterable[str]) -> dict[str, int]:
    """Special tokens that follow each other.

    >>> _from(7, ["start", "end"])
    {'<|start|>': 7, '<|end|>': 8}
    """
    return {f"<|{name}|>": id for id, name in enumerate(names, first)}


def _reserved(purpose: str, start: int, stop: int) -> list[str]:
    return [f"{purpose}reserved_special_token_{number}" for number in range(start, stop)]


def _each_begins_with(id: int) -> Template:
    single = (Slot(id), Slot("A"))
    return Template(single, (*single, Slot(id, 1), Slot("B", 1)))


def _gpt4_like(digits: str) -> Pattern:
    """Unlike cl100k's rule, it has no case for the spaces at the end of a text."""
    return Pattern(
        rf"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{{L}}\p{{N}}]?\p{{L}}+|{digits}"
        r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
        is_regex=True,
    )


_FILL_IN = ("fim_prefix", "fim_middle", "fim_suffix")
_R50K = WellKnown("GPT-2", 50_256, "gpt2", _from(50_256, ["endoftext"]))
_P50K = replace(_R50K, label="p50k", size=50_280)  # 24 runs of spaces follow the special token
_CL100K = WellKnown(
    "cl100k",
    100_256,
    "cl100k",
    _from(100_257, ["endoftext", *_FILL_IN]) | _from(100_276, ["endofprompt"]),
)
_O200K = WellKnown(
    "o200k", 199_998, "o200k", _from(199_999, ["endoftext"]) | _from(200_018, ["endofprompt"])
)

_LLAMA_3_SPECIAL = [
    *("begin_of_text", "end_of_text", *_reserved("", 0, 2), "finetune_right_pad_id", "step_id"),
    *("start_header_id", "end_header_id", "eom_id", "eot_id", "python_tag", "image"),
    *_reserved("", 2, 246),
]
_LLAMA_3 = WellKnown(
    "Llama 3",
    128_000,
    _gpt4_like(r"\p{N}{1,3}"),
    _from(128_000, _LLAMA_3_SPECIAL),
    template=_each_begins_with(128_000),
)

_LLAMA_4_SPECIAL = [
    *("begin_of_text", "end_of_text", *_FILL_IN, "header_start", "header_end", "eom", "eot"),
    *("step", *_reserved("text_post_train_", 0, 6), "python_start", "python_end"),
    *("finetune_right_pad", *_reserved("text_post_train_", 8, 69)),
    *("image_start", "image_end", *_reserved("vision_", 0, 2)),
    *("tile_x_separator", "tile_y_separator", *_reserved("vision_", 2, 6)),
    *("image", *_reserved("vision_", 6, 7), "patch", *_reserved("vision_", 7, 1048)),
    *(*_reserved("reasoning_", 0, 8), "reasoning_thinking_start", "reasoning_thinking_end"),
    *_reserved("", 0, 904),
]
_LLAMA_4 = WellKnown(
    "Llama 4",
    200_000,
    "o200k",
    _from(200_000, _LLAMA_4_SPECIAL),
    template=_each_begins_with(200_000),
)


QWEN_SPLIT = _gpt4_like(r"\p{N}")


def _qwen(extras: int) -> WellKnown:
    special = ["endoftext", "im_start", "im_end", *(f"extra_{number}" for number in range(extras))]
    return WellKnown("Qwen", 151_643, QWEN_SPLIT, _from(151_643, special), (NFC(),))


def _kimi() -> WellKnown:
    """It splits as o200k does, but keeps Chinese characters apart from other letters."""
    lead, contraction = r"[^\r\n\p{L}\p{N}]?", r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
    upper = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]"
    lower = r"[\p{Ll}\p{Lm}\p{Lo}\p{M}&&[^\p{Han}]]"
    split = Pattern(
        rf"\p{{Han}}+|{lead}{upper}*{lower}+{contraction}|{lead}{upper}+{lower}*{contraction}"
        r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
        is_regex=True,
    )
    # Its releases agree on these four. Each one's config lists the others.
    special = {"[BOS]": 163_584, "[EOS]": 163_585, "[UNK]": 163_838, "[PAD]": 163_839}
    return WellKnown("Kimi", 163_584, split, special)


_WHISPER_LANGUAGES = (
    "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th "
    "ur hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr "
    "pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt "
    "haw ln ha ba jw su"
)


def _whisper(silence: str) -> WellKnown:
    tasks = ["translate", "transcribe", "startoflm", "startofprev", silence, "notimestamps"]
    times = [f"{step * 0.02:.2f}" for step in range(1501)]
    names = ["endoftext", "startoftranscript", *_WHISPER_LANGUAGES.split(), *tasks, *times]
    special = _from(50_257, names)
    start = (Slot(special["<|startoftranscript|>"]), Slot(special["<|notimestamps|>"]), Slot("A"))
    end = special["<|endoftext|>"]
    template = Template((*start, Slot(end)), (*start, Slot("B", 1), Slot(end, 1)))
    caveat = Message(
        "Unless a config lists them, the special tokens are those of Whisper up to large-v2. "
        "From large-v3 on there is one more language."
    )
    return WellKnown("Whisper", 50_257, "gpt2", special, (), template, True, (caveat,))


# Qwen's later models dropped the extra tokens, and Hugging Face renamed one of Whisper's.
AS_RANKS = (
    *(_R50K, _P50K, _CL100K, _O200K, _LLAMA_3, _LLAMA_4),
    *(_qwen(205), _kimi(), _whisper("nospeech")),
)
AS_VOCAB_JSON = (_LLAMA_3, _LLAMA_4, _qwen(0), _whisper("nocaptions"))
