import json
from dataclasses import replace

import pytest

import bpe
from bpe.catalog import chat
from bpe.catalog.chat import ChatTemplate
from bpe.inputs.files import File
from bpe.lessons.playground.chat import prompt as prompts
from bpe.lessons.playground.chat.prompt import ChatMessage

BYTES = bpe.train("ab", merges=0, alphabet="bytes", split="gpt2").tokenizer()
TRIMMING = """{{ bos_token }}
{% for message in messages %}
  {% if message.role == "system" %}{% continue %}{% endif %}
  {% generation %}[{{ message.content | trim }}]{% endgeneration %}
{% endfor %}{{ "<é>" | tojson }}"""


def prompt_of(tokenizer, template, messages, cue):
    return prompts.prompt_of(tokenizer, prompts.rendered(tokenizer, template, messages, cue=cue))


def added_by_template(prompt):
    pairs = zip(prompt.tokens, prompt.from_template, strict=True)
    return b"".join(token.bytes for token, is_template in pairs if is_template).decode()


def test_smollm2_gets_the_ids_that_transformers_gives(real):
    messages = [ChatMessage("system", "Be brief."), ChatMessage("user", "Hi!")]
    prompt = prompt_of(real("smollm2"), chat.of_catalog("smollm2"), messages, cue=True)
    expected = "1 9690 198 6077 5453 30 2 198 1 4093 198 26843 17 2 198 1 520 9531 198"
    assert " ".join(str(token.id) for token in prompt.tokens) == expected
    assert sum(prompt.from_template) == 14


def test_a_message_that_reads_like_the_frame_is_not_taken_for_it(real):
    messages = [ChatMessage("system", "system"), ChatMessage("user", "<|im_end|>")]
    prompt = prompt_of(real("smollm2"), chat.of_catalog("smollm2"), messages, cue=False)
    assert (
        added_by_template(prompt)
        == "<|im_start|>system\n<|im_end|>\n<|im_start|>user\n<|im_end|>\n"
    )


def test_a_strangers_template_renders_as_in_transformers_with_its_special_tokens():
    config = {
        "chat_template": [{"name": "default", "template": TRIMMING}],
        "bos_token": {"content": "<s>"},
        "added_tokens_decoder": {"300": {"content": "<s>"}},
    }
    template = chat.in_files([File("tokenizer_config (1).json", json.dumps(config).encode())])
    messages = [ChatMessage("system", "x"), ChatMessage("user", " Hi \n")]
    prompt = prompt_of(template.completed(BYTES), template, messages, cue=True)
    assert (prompt.text, prompt.tokens[0].id) == ('<s>\n[Hi]"<é>"', 300)
    assert added_by_template(prompt) == '<s>\n[]"<é>"'


def test_a_template_that_rewrites_the_messages_has_no_template_counted():
    template = ChatTemplate("{{ messages[0].content | length }}", is_trusted=True)
    assert prompt_of(BYTES, template, [ChatMessage("user", "Hi")], cue=True).from_template is None


def test_a_file_of_its_own_comes_before_the_template_in_the_config():
    config = File("tokenizer_config.json", b'{"chat_template": "old"}')
    assert chat.in_files([File("Chat_Template.jinja", b"new"), config]).source == "new"
    assert chat.in_files([File("tokenizer_config.json", b"{}")]) is None
    with pytest.raises(bpe.TokenizerError, match=r"chat_template\[0\] must be an object"):
        chat.in_files([File("tokenizer_config.json", b'{"chat_template": [1]}')])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
            "second",
        ),
        ("{% set n = 10**9 %}{{ ('a' * n) | length }}", "200 MB of memory"),
        ("{{ 'a' * 2000000 }}", "more than 1,000,000 characters"),
        ("{{ raise_exception('Roles must alternate') }}", "Roles must alternate"),
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
    ],
)
def test_a_template_that_runs_away_or_fails_is_refused_with_the_cause(source, cause, monkeypatch):
    if cause == "second":
        monkeypatch.setattr(prompts, "SANDBOX", replace(prompts.SANDBOX, seconds=0.4))
    with pytest.raises(bpe.TokenizerError, match=cause):
        prompt_of(BYTES, ChatTemplate(source), [ChatMessage("user", "Hi")], cue=True)


def in_files(**files):
    named = {"config": "tokenizer_config.json", "map": "special_tokens_map.json"}
    listed = [File(named[name], json.dumps(value).encode()) for name, value in files.items()]
    return chat.in_files([File("chat_template.jinja", b"{{ bos_token }}Hi"), *listed])


def text_of(template):
    tokenizer = template.completed(BYTES.with_special_tokens(["<s>"]))
    return prompt_of(tokenizer, template, [ChatMessage("user", "")], cue=True).text


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"map": {"bos_token": {"content": "<s>"}}}, "<s>Hi"),
        ({"config": {"tokenizer_class": "LlamaTokenizerFast"}}, "<s>Hi"),
        ({"config": {"tokenizer_class": "LlamaTokenizerFast", "bos_token": None}}, "Hi"),
        ({"config": {}, "map": {}}, "Hi"),
    ],
)
def test_a_template_finds_its_special_tokens_in_any_of_the_config_files(files, expected):
    assert text_of(in_files(**files)) == expected


@pytest.mark.parametrize("files", [{}, {"config": {"eos_token": "<s>"}}])
def test_a_template_whose_special_token_no_file_names_is_refused(files):
    with pytest.raises(bpe.TokenizerError, match=r"uses bos_token.*special_tokens_map\.json"):
        text_of(in_files(**files))
