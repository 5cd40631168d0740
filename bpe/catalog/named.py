"""The real tokenizers that have a name: where each comes from, and how a copy is checked."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bpe import limits
from bpe.algorithms.settings import Progress
from bpe.catalog import cache
from bpe.catalog.download import DownloadError, RemoteFile
from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats import detect
from bpe.formats.format import LoadOptions, TextFile
from bpe.formats.gpt2_pipelines import GPT1_NOTE, GPT1_SIZE
from bpe.formats.refusals import together
from bpe.formats.save import export
from bpe.inputs.files import File, read_file
from bpe.messages import Message, Wording, sentences, untranslated


@dataclass(frozen=True)
class Likeness:
    """How a file that has no known hash is checked. Models may share a size, but not both."""

    size: int  # of the vocabulary, without the tokens that were added to it
    token: str  # one that it must have

    def fits(self, tokenizer: Tokenizer) -> bool:
        vocab = tokenizer.model.vocab
        added = {token.content for token in tokenizer.pipeline.added}
        return len(vocab) == self.size and (self.token in vocab or self.token in added)

    def fits_file(self, path: Path) -> bool:
        with suppress(TokenizerError):
            file = read_file(path, limits.TOKENIZER_FILE_BYTES)
            return self.fits(detect.read([file], LoadOptions()))
        return False


@dataclass(frozen=True)
class CatalogEntry:
    """A file in a Hugging Face repository, or at an address of its own."""

    name: str  # of the tokenizer that it gives
    repository: str = ""
    revision: str = "main"
    sha256: str = ""
    address: str = ""
    likeness: Likeness | None = None  # in place of the hash
    notes: tuple[Wording, ...] = ()
    on_demand: bool = False  # "bpe-lab fetch" takes it only by name
    local_name: Message | None = None  # for a name that has an English word in it

    @property
    def label(self) -> Wording:
        return self.local_name or self.name


_OPENAI = "https://openaipublic.blob.core.windows.net/encodings"
_RECOVERED = Message(
    "Its file lists only ranked tokens; the merges were recovered from them.", "about a tokenizer"
)

CATALOG: dict[str, CatalogEntry] = {
    "gpt2": CatalogEntry(
        "GPT-2",
        "openai-community/gpt2",
        "607a30d783dfa663caf39e06633721c8d4cfcd7e",
        "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6",
    ),
    "roberta": CatalogEntry(
        "RoBERTa",
        "FacebookAI/roberta-base",
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
        "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
    ),
    "gpt1": CatalogEntry(
        "GPT-1",
        "openai-community/openai-gpt",
        likeness=Likeness(GPT1_SIZE, "<unk>"),
        notes=(GPT1_NOTE,),
    ),
    "bert": CatalogEntry(
        "BERT",
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
    ),
    "mbert": CatalogEntry(
        "Multilingual BERT",
        "google-bert/bert-base-multilingual-cased",
        "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
        "f4a4d5bf7301717e261fafbe26e1eb967f6ba4cb3ae0ab7a29f4642ec229f386",
        local_name=Message("Multilingual BERT"),
    ),
    "t5": CatalogEntry(
        "T5",
        "google-t5/t5-small",
        "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
        "d2acde0d8d71dd30a711834b07781b9c89feaac33fd332f60507699282740066",
    ),
    "xlm-roberta": CatalogEntry(
        "XLM-RoBERTa",
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    ),
    "smollm2": CatalogEntry(
        "SmolLM2",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
        notes=(
            Message("21 bytes have no token, and there is no unknown token: they are dropped."),
        ),
    ),
    "cl100k": CatalogEntry(
        "GPT-4 (cl100k)",
        address=f"{_OPENAI}/cl100k_base.tiktoken",
        sha256="223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
        notes=(_RECOVERED,),
    ),
    "o200k": CatalogEntry(
        "GPT-4o (o200k)",
        address=f"{_OPENAI}/o200k_base.tiktoken",
        sha256="446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
        notes=(_RECOVERED,),
    ),
    "qwen3": CatalogEntry(
        "Qwen 3", "Qwen/Qwen3-8B", likeness=Likeness(151_643, "<think>"), on_demand=True
    ),
    "deepseek": CatalogEntry(
        "DeepSeek V3",
        "deepseek-ai/DeepSeek-V3",
        likeness=Likeness(128_000, "<｜User｜>"),
        on_demand=True,
    ),
}
_ALIASES = {"cl100k_base": "cl100k", "o200k_base": "o200k"}  # as tiktoken calls them


def usual_name(name: str) -> str:
    """The catalog's name for an alias. Anything else stays as it is.

    >>> usual_name("o200k_base"), usual_name("gpt2")
    ('o200k', 'gpt2')
    """
    return _ALIASES.get(name, name)


def remote(name: str) -> RemoteFile:
    """The file of a tokenizer of the catalog."""
    if name not in CATALOG:
        raise TokenizerError(
            untranslated(
                f"{quoted(str(name))} is not in the catalog. Choose from {', '.join(CATALOG)}."
            )
        )
    entry = CATALOG[name]
    file_name = entry.address.rpartition("/")[2] or "tokenizer.json"
    check = entry.likeness.fits_file if entry.likeness else None
    return RemoteFile(
        name, file_name, entry.repository, entry.revision, entry.address, entry.sha256, check
    )


def is_cached(name: str) -> bool:
    """Whether there is a sound copy on this computer. It never uses the network."""
    return cache.find(remote(name)) is not None


def fetch(name: str, progress: Progress | None = None) -> None:
    """Download a tokenizer into the cache, unless a sound copy is there."""
    with _advice_on_failure(name):
        cache.fetch(remote(name), progress)
    if progress:
        progress(1.0)


def load_catalog(name: str) -> Tokenizer:
    """A tokenizer from the cache, or else from the network."""
    with _advice_on_failure(name):
        return _labelled(name, cache.read(remote(name)))


def load_as(name: str, files: Sequence[File]) -> Tokenizer:
    """A tokenizer of the catalog, from a user's own copy."""
    return _labelled(name, _true_copy(name, files))


def install(name: str, files: Sequence[File]) -> None:
    """Check a user's own copy, and put it in the cache."""
    cache.keep(remote(name), _true_copy(name, files).data)


@contextmanager
def _advice_on_failure(name: str) -> Iterator[None]:
    try:
        yield
    except DownloadError as cause:
        file = remote(name)
        damaged = Message("The cached copy is damaged.") if any(cache.copies(file)) else None
        advice = Message("Get its file from {address} and load that.", address=file.url)
        raise TokenizerError(sentences(damaged, cause.about(CATALOG[name].label), advice)) from None


def _labelled(name: str, file: File) -> Tokenizer:
    """Without a commit, its revision stays the hash of its file."""
    entry = CATALOG[name]
    commit = "" if entry.revision == "main" else entry.revision
    return detect.read([file], LoadOptions()).renamed(entry.name, entry.notes, commit)


def _true_copy(name: str, files: Sequence[File]) -> File:
    """The file as the cache keeps it. One that has no hash may come in any format."""
    wanted = remote(name)
    if likeness := CATALOG[name].likeness:
        tokenizer = detect.read(files, LoadOptions())
        if likeness.fits(tokenizer):
            return File(wanted.name, export(tokenizer)["tokenizer.json"])
    else:
        for data in _as_published(files):
            if hashlib.sha256(data).hexdigest() == wanted.sha256:
                return File(wanted.name, data)
    label = CATALOG[name].label
    if not files:
        raise TokenizerError(untranslated(f"No file was given. Get {label}'s from {wanted.url}"))
    given = together([file.name for file in files])
    raise TokenizerError(
        Message(
            "{file} is not a true copy of {name}'s file. Get it from {address}",
            file=given,
            name=label,
            address=wanted.url,
        )
    )


def _as_published(files: Sequence[File]) -> Iterator[bytes]:
    """Each file as it is, and as it was before an editor changed its encoding or line ends."""
    for file in files:
        limits.check_size(file.name, len(file.data), limits.TOKENIZER_FILE_BYTES)
        yield file.data
        with suppress(TokenizerError):
            text = TextFile(file).text.rstrip("\n").encode()
            yield from (text, text + b"\n")
