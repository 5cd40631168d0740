import pandas as pd

from bpe.render.data import csv_bytes


def test_no_text_in_a_csv_is_a_formula():
    texts = ["=1+1", "+1", "-1", "@a", "\t=1", " =1"]
    lines = csv_bytes(pd.DataFrame({"=head": texts})).decode("utf-8-sig").splitlines()
    assert lines == [f"'{text}" for text in ["=head", *texts]]
