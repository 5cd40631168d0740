import json

import pytest

from bpe.algorithms.settings import Settings
from bpe.course.presets import PRESETS
from tests import paths

CASES = json.loads((paths.CASES / "training.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_preset_has_the_corpus_and_settings_of_its_source(case):
    preset = PRESETS[case["name"]]
    assert (preset.corpus, preset.settings) == (case["corpus"], Settings(**case["settings"]))
    assert preset.merges >= len(case["merges"])
