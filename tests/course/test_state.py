"""A visitor who does anything in any order loses no text, and a link restores any screen."""

import random
from urllib.parse import parse_qsl

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bpe.course import backup, keys, links
from bpe.course.corpus import source_of, usual_merges
from bpe.course.presets import PRESETS
from bpe.course.state import State
from bpe.inputs.files import File
from bpe.lessons.compare import keys as compare

OWN_KEYS = {"": {}, "train": {}, "wordpiece": {}, "compare": keys.declared(compare)}
TOO_LONG = random.Random(0).randbytes(20_000).hex()
TEXTS = st.text("ab é5\n&=", min_size=1, max_size=6) | st.sampled_from(["x" * 300, TOO_LONG])
BY_HAND = ["", "preset=low&step=2", "corpus=mine", "preset=own", "preset=banana&sentence=b&text=t"]


def draw(state):
    """Read keys as the pages do. Returns each value on screen, by its key."""
    state.begin(state.page)
    if state.page == "compare":  # it shows no corpus
        return {key: state.get(key) for key in (compare.TEXT, keys.TOKENIZER_FILES)}
    source = source_of(state)
    defaults = {
        keys.PRESET: state.corpus,
        keys.MERGES: usual_merges(source),
        keys.SENTENCE: f"an example of {source.name}",
        keys.STEP: None,
    }
    if source.name == "file":
        defaults[keys.CORPUS_FILES] = None
    elif source.name != "python":  # which is too long to edit
        defaults[keys.CORPUS] = PRESETS[source.name].text if source.name in PRESETS else ""
    return {key: state.get(key, default) for key, default in defaults.items()}


def opened(state, page, query):
    state.open(links.from_query(page, dict(parse_qsl(query, True))), OWN_KEYS[page])
    return state


class Visitor(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.state, self.history = State("train"), []
        self.last_brought = {}  # by location, what the user last put there

    def query(self):
        draw(self.state)
        return links.to_query(self.state.screen())

    def bring(self, key, value):
        if key in draw(self.state):
            self.state.bring(key, value)
            self.last_brought[self.state.location(key)] = value

    @rule(key=st.sampled_from([keys.CORPUS, keys.SENTENCE, compare.TEXT]), text=TEXTS)
    def type(self, key, text):
        self.bring(key, text)

    @rule(key=st.sampled_from([keys.CORPUS_FILES, keys.TOKENIZER_FILES]), text=TEXTS)
    def upload(self, key, text):
        self.bring(key, (File("a.txt", text.encode()),))

    @rule(name=st.sampled_from(["own", "file", "banana", "low"]))
    def choose_a_corpus(self, name):
        self.state.set(keys.PRESET, name)

    @rule(key=st.sampled_from([keys.MERGES, keys.STEP]), number=st.integers(0, 7))
    def choose_a_number(self, key, number):
        self.state.set(key, number)

    @rule(page=st.sampled_from(list(OWN_KEYS)))
    def change_page(self, page):
        self.history.append((self.state.page, *self.query(), draw(self.state)))
        self.state.begin(page)

    @rule(page=st.sampled_from(list(OWN_KEYS)), query=st.sampled_from(BY_HAND))
    def follow_a_link(self, page, query):
        self.history.append((self.state.page, *self.query(), draw(self.state)))
        opened(self.reloaded(), page, query)

    @precondition(lambda self: self.history)
    @rule()
    def go_back(self):
        page, query, without, then = self.history.pop()
        now = draw(opened(self.state, page, query))
        for key, value in then.items():
            if key.name not in without and value != ():  # an upload since then stays
                assert now[key] == value

    @rule()
    def reload(self):
        (query, _), before = self.query(), draw(self.state)
        page = self.state.page
        assert draw(opened(self.reloaded(), page, query)) == before
        assert not self.state.notices

    def reloaded(self):
        self.state = backup.read(*(backup.write(part)[0] for part in backup.parts(self.state)))
        return self.state

    @invariant()
    def nothing_brought_is_lost(self):
        for at, value in self.last_brought.items():
            assert value in (self.state.values.get(at), *self.state.displaced.get(at, []))

    @invariant()
    def a_link_that_fits_restores_the_screen_for_someone_else(self):
        query, without = self.query()
        if not without:
            assert draw(opened(State(), self.state.page, query)) == draw(self.state)


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(max_examples=80, stateful_step_count=25)


def test_a_default_that_came_in_a_link_still_follows_its_inputs():
    state = State("train")
    draw(state)
    again = opened(State(), "train", links.to_query(state.screen())[0])
    draw(again)
    again.begin("wordpiece")
    assert (again.corpus, again.values) == ("hug", {})


def test_a_default_that_has_changed_since_a_link_was_made_does_not_change_the_link():
    state = opened(State(), "train", "v=1&begin=1&preset=low&merges=5&chosen=&end=1")
    assert (draw(state)[keys.PRESET], draw(state)[keys.MERGES]) == ("low", 5)


def test_what_a_link_had_no_room_for_is_named_in_words():
    state = opened(State(), "train", "v=1&begin=1&preset=file&without=corpus_files&end=1")
    assert state.notices == [
        "This link had no room for the corpus's files. Bring that again, or open a lesson file."
    ]


def test_a_backup_leaves_out_only_what_does_not_fit_and_survives_damage():
    state = State("train")
    state.bring(keys.TOKENIZER_FILES, (File("large", random.Random(0).randbytes(2**21)),))
    state.bring(keys.SENTENCE, TOO_LONG)
    packed, [left_out] = backup.write(backup.parts(state)[1])
    assert left_out.at.name == "tokenizer_files"
    assert list(backup.read(packed, packed[:-9], "", links.pack([1])).values.values()) == [TOO_LONG]
