def test_bytes_counts_gpt2s_vocabulary_from_its_file(visit, real):
    real("gpt2")
    page = visit("/bytes")
    assert "256 bytes + 50,000 merges + 1 special token = 50,257" in page.text
    assert "c66asa15462" in page.text
    assert "␣cas6124a64" in page.text
