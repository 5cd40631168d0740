"""Small files that have the quirks of published ones, each with its reference's result."""

import json

import pytest

from tests import paths

CASES = json.loads((paths.CASES / "tokenizer-files.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_file_gives_the_known_result(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in case["files"].items():
        (tmp_path / name).write_text(text, "utf-8")
    variables = {}
    exec(case["how"], variables)
    assert variables["got"] == case["expected"]
