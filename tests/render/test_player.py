import itertools
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import bpe
from bpe.algorithms.settings import Settings
from bpe.course.presets import PRESETS, python_manual
from bpe.lessons.special_tokens import batches
from bpe.lessons.unigram import three_ways
from bpe.lessons.why_subwords import levels
from bpe.render import chips
from bpe.render.nodes import html, text_of
from bpe.render.player import standalone
from bpe.render.player.encoding import EncodingFilm
from bpe.render.player.film import window
from bpe.render.player.pruning import PruningFilm
from bpe.render.player.scene import Scenes
from bpe.render.player.training import TrainingFilm
from bpe.render.slide import slide
from bpe.render.tables import csv_bytes
from tests import paths

CASES = json.loads((paths.CASES / "training.json").read_text("utf-8"))
LOW, HUG = PRESETS["low"].corpus, PRESETS["hug"].corpus
HOSTILE = "</script><b>x</b> ![x](y) $x$ \0 \uffff </w> " * 2


def raw_chips(node):
    return re.findall(r'data-token="([^"]*)"', html(node))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_preset_has_the_corpus_and_settings_of_its_source(case):
    preset = PRESETS[case["name"]]
    assert (preset.corpus, preset.settings) == (case["corpus"], Settings(**case["settings"]))
    assert preset.merges >= len(case["merges"])


def test_a_sum_counts_a_pair_that_a_word_holds_twice():
    scene = Scenes(bpe.train({"banana": 5, "bandana": 2})).scene(0)
    assert str(scene.sums[0]) == "a n: banana ×5 (twice) + bandana ×2 (twice) = 14"


def test_a_tie_is_named_with_the_rule_that_broke_it():
    said = TrainingFilm(bpe.train(LOW, ties="max")).frame(0).say
    assert "Next is s + t. It ties with e + s at a count of 9" in said
    assert "the last pair in alphabetical order" in said


def test_a_large_corpus_shows_some_words_and_counts_the_rest():
    run = bpe.train(python_manual(), merges=300, split="gpt2")
    scene = Scenes(run).scene(200)
    shown = {word.ids for word in (*scene.frequent, *scene.just_merged, *scene.up_next)}
    assert len(shown) + scene.left_out == len(run.step(200).words)
    assert all(run.history.alphabet_size + 199 in word.ids for word in scene.just_merged)
    assert len(json.dumps(window(TrainingFilm(run, "A sentence."), 200))) < 400_000


def test_an_unsplit_text_is_shown_around_the_next_merge():
    before, after = ("".join(map(chr, range(start, start + 3000))) for start in (0x4E00, 0x6000))
    run = bpe.train(before + "abab" + after, split="none", merges=1)
    [word] = Scenes(run).scene(0).up_next
    assert (word.more_before, word.more_after) == (True, True)
    assert "".join(run.piece(id).raw for id in word.ids) == before[-12:] + "abab" + after[:8]


def test_the_test_sentence_is_split_anew_at_every_step():
    film = TrainingFilm(bpe.train(LOW), "lowest")
    splits = ["|".join(raw_chips(film.frame(n).panels["sentence"])) for n in range(5)]
    assert splits == ["l|o|w|e|s|t", "l|o|w|es|t", "l|o|w|est", "lo|w|est", "low|est"]


def test_wordpiece_shows_its_fraction_and_what_bpe_would_take():
    frame = TrainingFilm(bpe.train_wordpiece(HUG)).frame(0)
    assert "5 / (20 × 5) = 1/20" in text_of(frame.stage)
    assert "BPE would take ##u + ##g, with a count of 20" in frame.say


@pytest.mark.parametrize("text", [python_manual()[:3000], "ab " * 9 + "abc abd ac " * 2])
def test_what_bpe_would_take_is_the_most_frequent_pair_at_every_step(text):
    run = bpe.train_wordpiece(text, merges=150)
    scenes = Scenes(run)
    for number in range(run.last_step):
        counts = {merge.ids: merge.count for merge in run.step(number).pairs}
        pair, count = scenes.most_frequent(number)
        assert counts[pair] == count == max(counts.values())


def test_unigram_by_hand_shows_the_worked_example():
    run = bpe.train_unigram(HUG, vocab_size=9, by_hand=True)
    shown = text_of(PruningFilm(run).frame(0).stage)
    assert "169.80" in shown
    assert "hug15 / 210 = 0.071423.51" in shown
    lattice = EncodingFilm(run.tokenizer(0), "unhug", stages=False)
    assert "probability 0.005442" in lattice.frame(lattice.last - 1).say


@pytest.mark.parametrize("text", ["किताब", "كتاب", "图书", "📚"])
def test_part_of_a_character_is_hex_tied_to_the_character(text):
    film = TrainingFilm(bpe.train({text: 1}, alphabet="bytes", merges=20))
    first = text_of(film.frame(0).stage)
    assert f"{text.encode()[0]:02X}{text[0]}" in first
    for number in range(film.last + 1):
        shown = text_of(film.frame(number).stage)
        assert not re.search("[\ufffd\u00c0-\u00d6\u00d8-\u017f]", shown)


def test_arabic_runs_from_right_to_left_inside_english():
    tokens = bpe.train("a كت", merges=0).tokenizer().tokens("aكتa")
    _, inside, _ = chips.chips(tokens).children[0].children
    assert (inside.get("dir"), raw_chips(inside)) == ("rtl", ["ك", "ت"])


@pytest.mark.parametrize("train", [bpe.train, bpe.train_wordpiece, bpe.train_unigram])
@pytest.mark.parametrize("text", [HOSTILE, "", "a", "a" * 3000, "é́ ́ 😀\u200d"])
def test_every_frame_of_any_text_is_drawn_as_text(train, text):
    run = train(text)
    pages = [
        standalone.page(standalone.film_of(run), text[:50]),
        standalone.page(EncodingFilm(run.tokenizer(), text[:40] + " ?"), ""),
    ]
    for page in pages:
        assert page.count("</script>") == 2
        assert "<b>" not in page


@pytest.mark.parametrize("corpus", [LOW, HOSTILE, "a", {"كتاب": 2}])
def test_a_slide_is_valid_svg(corpus):
    picture = ElementTree.fromstring(slide(bpe.train(corpus), 0))
    assert "BPE: merge 0 of" in "".join(picture.itertext())


def test_a_notebook_shows_a_run_as_the_player_and_tokens_as_chips():
    run = bpe.train(LOW, merges=4)
    assert run._repr_html_().startswith("<iframe")
    assert re.findall('data-token="(.*?)"', run.tokenizer().tokens("lowest")._repr_html_()) == [
        "low",
        "est",
    ]


def test_no_text_in_a_csv_is_a_formula():
    texts = ["=1+1", "+1", "-1", "@a", "\t=1", " =1"]
    lines = csv_bytes(pd.DataFrame({"=head": texts})).decode("utf-8-sig").splitlines()
    assert lines == [f"'{text}" for text in ["=head", *texts]]


def linear(colour):
    channels = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)


def test_chips_meet_wcag_aa_contrast():
    def luminance(colour):
        return linear(colour) @ [0.2126, 0.7152, 0.0722] + 0.05

    assert min(luminance(colour) / luminance(chips.INK) for colour in chips.COLOURS) >= 4.5


# Machado, Oliveira and Fernandes (2009), at full severity
VISIONS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("vision", VISIONS)
def test_chips_stay_distinct_under_colour_blindness(vision):
    def cielab(colour):
        seen = np.clip(VISIONS[vision] @ linear(colour), 0, 1)
        to_xyz = np.array(
            [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
        )
        x, y, z = np.cbrt(to_xyz @ seen / to_xyz.sum(axis=1))
        return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])

    pairs = itertools.combinations(map(cielab, chips.COLOURS), 2)
    assert min(np.linalg.norm(a - b) for a, b in pairs) > 10  # 2.3 is just noticeable


def test_neighbours_never_share_a_colour():
    tokens = bpe.train("aaaa bb", merges=0).tokenizer().tokens("aaaabbab" * 5)
    assert all(a != b for a, b in itertools.pairwise(chips.colours(tokens)))


def test_held_out_words_are_unknown_only_to_the_word_level():
    study = levels.study("ab " * 9 + "ba")
    assert [(x.key, x.tokens_per_word, x.unknown_share) for x in study.levels] == [
        ("0", 2, 0),
        ("1", 2, 0),
        ("words", 1, 1),
    ]


def test_the_three_algorithms_reach_the_same_size():
    contest = three_ways.contest(PRESETS["passage"].corpus, 200)
    assert [outcome.tokenizer.vocab_size for outcome in contest.outcomes.values()] == [200] * 3


def test_a_batch_is_truncated_padded_and_masked():
    long, short = batches.batch(["a b c d", "a"], 5)
    assert ([t.raw for t in long.tokens], long.dropped) == (["<SOS>", "a", "b", "c", "<EOS>"], 1)
    assert (short.mask, short.in_loss) == ([1, 1, 1, 0, 0], [False, True, True, False, False])


def test_padding_flatters_the_unmasked_loss():
    rows = batches.batch(["a b c d e f g h", "a", "b"], 20)
    assert batches.mean_loss(rows, masked=False) < batches.mean_loss(rows, masked=True)


def test_the_target_is_the_decoder_input_shifted_by_one():
    rows = batches.shifted("the cat sat", "le chat s'est assis")
    assert [" ".join(token.raw for token in row) for row in rows.values()] == [
        "<SOS> the cat sat <EOS> <PAD> <PAD>",
        "<SOS> le chat s' est assis",
        "le chat s' est assis <EOS>",
    ]


def test_the_engine_needs_neither_streamlit_nor_the_references():
    code = "import sys, bpe, bpe.render.player.standalone, bpe.languages; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"streamlit", "tokenizers", "tiktoken"} & set(loaded.stdout.split())
