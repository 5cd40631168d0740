import subprocess
import sys


def test_the_engine_needs_neither_streamlit_nor_the_references():
    code = "import sys, bpe, bpe.render.player.standalone, bpe.languages; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert not {"streamlit", "tokenizers", "tiktoken"} & set(loaded.stdout.split())
