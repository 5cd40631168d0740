"""Reading a vocabulary as its config says, or refusing when the config leaves too much open."""

from dataclasses import replace

from bpe.core.tokenizer import Tokenizer
from bpe.errors import TokenizerError, quoted
from bpe.formats.config.classes import BERT, apply_class, class_of
from bpe.formats.config.files import MODEL_CONFIG, TOKENIZER_CONFIG, Config
from bpe.formats.config.tokens import with_listed_tokens
from bpe.formats.format import Format, LoadOptions, TokenizerFiles
from bpe.messages import Message, listed

# What each of these does depends on the class.
_SETTINGS_OF_CLASSES = ("add_bos_token", "add_eos_token", "add_prefix_space", "do_lower_case")


def read_configured(
    format: Format, files: TokenizerFiles, config: Config, options: LoadOptions
) -> Tokenizer:
    if not format.takes_class:
        tokenizer = format.read(files, options)
        return with_listed_tokens(tokenizer, config, keep_own=format.records_split)
    if not config.class_name:
        return _without_class(format, files, config, options)
    tokenizer_class = class_of(config)
    if not tokenizer_class or tokenizer_class.format != format.name:
        raise TokenizerError(
            Message(
                "The config ({files}) asks for the tokenizer {name}, and BPE Lab cannot make that "
                "from {vocabulary}. Load the model's tokenizer.json. If the config belongs to "
                "another model, take it away.",
                files=config.file_names,
                name=quoted(config.class_name),
                vocabulary=files.name,
            )
        )
    if options.rule:
        bare = format.read(files, options)  # it has the user's split, which comes first
        return apply_class(bare, config, tokenizer_class).with_pipeline(
            splitters=bare.pipeline.splitters
        )
    if format.name == "gpt2":  # the class has a split of its own, so the tokens need not show one
        options = replace(options, split="none")
    return apply_class(format.read(files, options), config, tokenizer_class)


def _without_class(
    format: Format, files: TokenizerFiles, config: Config, options: LoadOptions
) -> Tokenizer:
    """When no file names a class, refuse a vocabulary whose IDs would depend on it."""
    tokenizer = format.read(files, options)
    has_settings = bool(config.settings.values)
    has_end_token = "</s>" in tokenizer.special_tokens or "</s>" in tokenizer.model.vocab
    if format.name == BERT.format:
        needs_class = has_end_token  # which BERT's own vocabularies lack
    else:
        flags = (config.flag(name, False) for name in _SETTINGS_OF_CLASSES)
        needs_class = (has_settings and has_end_token) or any(flags)
    if needs_class:
        raise TokenizerError(
            Message(
                "Models use a vocabulary such as {file} in different ways, and no file says which "
                "model this is. Load it with the model's {configs}.",
                file=files.name,
                configs=listed([TOKENIZER_CONFIG, MODEL_CONFIG]),
            )
        )
    if format.name == BERT.format and has_settings:
        return apply_class(tokenizer, config, BERT)
    return with_listed_tokens(tokenizer, config, keep_own=False)
