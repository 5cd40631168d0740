from bpe.course import toy
from bpe.lessons.special_tokens import batches


def test_real_frames_come_from_the_models_templates(visit, real):
    for name in ("bert", "roberta", "t5", "gpt2"):
        real(name)
    page = visit("/special-tokens?section=frames&first=a+<mask>&second=b")
    assert page.chips[:6] == ["[CLS]", "a", "[MASK]", "[SEP]", "b", "[SEP]"]
    assert page.chips[6:13] == ["<s>", "a", "<mask>", "</s>", "</s>", "b", "</s>"]
    assert "Segment000011" in page.text


def test_a_batch_can_be_padded_on_the_left(visit):
    page = visit("/special-tokens?sentences=a+b%0Ac").set(padding="left")
    assert page.chips[4:] == ["<PAD>", "<SOS>", "c", "<EOS>"]


def test_a_batch_is_truncated_padded_and_masked():
    long, short = toy.batch(["a b c d", "a"], 5)
    assert ([t.raw for t in long.tokens], long.dropped) == (["<SOS>", "a", "b", "c", "<EOS>"], 1)
    assert (short.mask, short.in_loss) == ([1, 1, 1, 0, 0], [False, True, True, False, False])


def test_padding_flatters_the_unmasked_loss():
    rows = toy.batch(["a b c d e f g h", "a", "b"], 20)
    assert batches.mean_loss(rows, masked=False) < batches.mean_loss(rows, masked=True)


def test_the_target_is_the_decoder_input_shifted_by_one():
    rows = batches.shifted("the cat sat", "le chat s'est assis")
    assert [" ".join(token.raw for token in row) for row in rows] == [
        "<SOS> the cat sat <EOS> <PAD> <PAD>",
        "<SOS> le chat s' est assis",
        "le chat s' est assis <EOS>",
    ]
