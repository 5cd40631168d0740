"""A visitor who does anything in any order loses no text, leaks none, and can share any screen."""

import random
from copy import deepcopy
from urllib.parse import parse_qsl

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bpe.course import backup, keys, library, links, sharing
from bpe.course.chapters import chapter_at
from bpe.course.corpus import OWN_MERGES, source_of, usual_merges
from bpe.course.on_screen import OnScreen
from bpe.course.presets import PRESETS
from bpe.course.state import State
from bpe.inputs.files import File
from bpe.lessons.compare import keys as compare

OWN_KEYS = {"": {}, "train": {}, "wordpiece": {}, "compare": keys.declared(compare)}
TOO_LONG = random.Random(0).randbytes(20_000).hex()
WORDS = st.text("ab é5\n&=", max_size=6) | st.sampled_from(["x" * 300, TOO_LONG])
TEXTS = WORDS.map("secret{}".format)
BY_HAND = ["", "preset=low&step=2", "corpus=mine", "preset=own", "preset=banana&sentence=b&text=t"]
TYPED = [keys.CORPUS, keys.SENTENCE, compare.TEXT]


def read(state, shown, fold=False):
    """Read keys as the pages do. Returns each value on screen, by its key."""
    if state.page == "compare":  # it shows no corpus
        return {key: shown.read(state, key) for key in (compare.TEXT, keys.TOKENIZER_FILES)}
    source = source_of(state)
    defaults = {
        keys.PRESET: chapter_at(state.page).example,
        keys.MERGES: usual_merges(source),
        keys.SENTENCE: f"an example of {(source.typed or source.name)[:9]}",
        keys.STEP: None,
        keys.PICK: None,
        keys.BEAT: None,
    }
    if source.name == "file":
        defaults[keys.CORPUS_FILES] = None
    elif source.name != "python":  # which is too long to edit
        defaults[keys.CORPUS] = PRESETS[source.name].text if source.name in PRESETS else ""
    if fold:
        defaults[keys.ALPHABET] = "bytes" if source.name == "low" else "chars"
    return {key: shown.read(state, key, default) for key, default in defaults.items()}


def draw(state, fold=False):
    """One run of a page. Returns its values and its screen."""
    shown = OnScreen()
    if state.page != "compare":
        state.tie_to(repr(source_of(state)), keys.STEP, keys.PICK, keys.BEAT)
    values = read(state, shown, fold)
    shown.settle_link(state)
    return values, shown.screen(state)


def values_of(state):
    return draw(state)[0]


def address_of(state):
    known = keys.shared() | OWN_KEYS[state.page]
    return links.to_query(sharing.for_address(draw(state)[1], known, state.tab))[0]


def opened(state, page, query):
    state.open(links.from_query(page, dict(parse_qsl(query, True))), OWN_KEYS[page])
    return state


def restored(state):
    return backup.read(*(backup.write(part)[0] for part in backup.parts(state)))


class Visitor(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.state, self.history = State("train"), []
        self.last_entered = {}  # by location, what the user last put there

    def enter(self, key, value):
        if key in values_of(self.state):
            self.last_entered[self.state.location(key)] = value
            self.state.enter(self.state.location(key), value)

    def leave(self):
        self.history.append((self.state.page, address_of(self.state), values_of(self.state)))

    @rule(key=st.sampled_from(TYPED), text=TEXTS)
    def type(self, key, text):
        self.enter(key, text)

    @rule(key=st.sampled_from([keys.CORPUS_FILES, keys.TOKENIZER_FILES]), text=TEXTS)
    def upload(self, key, text):
        self.enter(key, (File("secret.txt", text.encode()),))

    @rule(name=st.sampled_from(["own", "file", "banana", "low"]))
    def choose_a_corpus(self, name):
        self.state.set(keys.PRESET, name)

    @rule(key=st.sampled_from([keys.MERGES, keys.STEP]), number=st.integers(0, 7))
    def choose_a_number(self, key, number):
        self.state.set(key, number)

    @rule(page=st.sampled_from(list(OWN_KEYS)))
    def change_page(self, page):
        self.leave()
        self.state.go_to(page)

    @rule(page=st.sampled_from(list(OWN_KEYS)), query=st.sampled_from(BY_HAND))
    def follow_a_link(self, page, query):
        self.leave()
        self.state = opened(restored(self.state), page, query)

    @precondition(lambda self: self.history)
    @rule()
    def go_back(self):
        page, query, then = self.history.pop()
        now = values_of(opened(self.state, page, query))
        assert [now.get(key) for key in (keys.PRESET, keys.MERGES)] == [
            then.get(key) for key in (keys.PRESET, keys.MERGES)
        ]

    @rule()
    def reload(self):
        query, before, page = address_of(self.state), values_of(self.state), self.state.page
        self.state = opened(restored(self.state), page, query)
        assert values_of(self.state) == before
        assert not self.state.notices

    @rule()
    def open_a_fold_and_close_it(self):
        draw(self.state)
        before = deepcopy(self.state)
        draw(self.state, fold=True)
        assert self.state == before

    @rule(key=st.sampled_from(TYPED), text=TEXTS, restarted=st.booleans())
    def lose_the_connection_while_typing(self, key, text, restarted):
        query, before, page = address_of(self.state), values_of(self.state), self.state.page
        if key not in before:
            return
        at, chosen = self.state.location(key), draw(self.state)[1].chosen
        if restarted:
            self.state = opened(restored(self.state), page, query)
        self.state.enter(at, text)
        self.last_entered[at] = text
        after, screen = draw(self.state)
        assert after[key] == text
        assert screen.chosen - {key.name} <= chosen  # no default has become a choice

    @precondition(lambda self: self.state.page != "compare")
    @rule(text=TEXTS)
    def change_the_corpus_in_mid_step(self, text):
        if values_of(self.state).get(keys.CORPUS, text) == text:
            return
        for key, value in {keys.STEP: 2, keys.PICK: "1+2", keys.BEAT: "pick"}.items():
            self.state.set(key, value)
        self.enter(keys.CORPUS, text)
        now = values_of(self.state)
        assert (now[keys.STEP], now[keys.PICK], now[keys.BEAT]) == (0, "", "all")

    @invariant()
    def nothing_entered_is_lost(self):
        for at, value in self.last_entered.items():
            assert value in (self.state.values.get(at), *self.state.replaced.get(at, []))

    @invariant()
    def reading_changes_nothing(self):
        before = deepcopy(self.state)
        read(self.state, OnScreen(), fold=True)
        assert self.state == before

    @invariant()
    def the_address_holds_no_ones_text_and_a_copy_says_so(self):
        query = address_of(self.state)
        assert "secret" not in query and "packed" not in query
        stranger = opened(State(), self.state.page, query)
        assert values_of(stranger) == values_of(self.state) or "Share" in str(stranger.notices[0])

    @invariant()
    def a_link_that_fits_restores_the_screen_for_someone_else(self):
        values, screen = draw(self.state)
        query, without = links.to_query(screen)
        if not without:
            assert values_of(opened(State(), self.state.page, query)) == values


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(max_examples=80, stateful_step_count=25)


def test_a_default_that_came_in_a_link_still_follows_its_inputs():
    again = opened(State(), "train", links.to_query(draw(State("train"))[1])[0])
    draw(again)
    again.go_to("wordpiece")
    assert (again.corpus, again.values) == ("hug", {})


def test_a_default_follows_a_corpus_that_was_typed_while_the_server_restarted():
    state = opened(State(), "train", address_of(State("train")))
    state.enter(state.location(keys.CORPUS), "my own words")
    assert values_of(state)[keys.MERGES] == OWN_MERGES


def test_a_default_that_has_changed_since_a_link_was_made_does_not_change_the_link():
    state = opened(State(), "train", "v=1&begin=1&preset=low&merges=5&chosen=&end=1")
    assert (values_of(state)[keys.PRESET], values_of(state)[keys.MERGES]) == ("low", 5)


def test_what_a_link_had_no_room_for_is_named_in_words():
    state = opened(State(), "train", "v=1&begin=1&preset=file&without=corpus_files&end=1")
    assert list(map(str, state.notices)) == [
        "There was no room in the link for this: the corpus's files. Bring that again, or open a "
        "lesson file."
    ]


def test_back_returns_to_the_text_that_a_link_replaced():
    state = opened(State(), "train", "preset=own")
    state.enter(state.location(keys.CORPUS), "my own text")
    mine = address_of(state)
    draw(opened(state, "train", "corpus=another"))
    assert values_of(opened(state, "train", mine))[keys.CORPUS] == "my own text"


def test_the_copied_address_of_a_lessons_stop_has_the_stops_own_text():
    lesson = library.BUILT_IN["algorithms"]
    number = next(n for n, stop in enumerate(lesson.stops, 1) if "text" in stop.screen.values)
    stop = library.screen_at("algorithms", lesson, number)
    address = sharing.for_address(stop, keys.shared(), "a tab")
    assert "text" in address.left_out
    query = dict(parse_qsl(links.to_query(address)[0]))
    copied = library.followed(links.from_query(stop.page, query))
    assert (copied.values["text"], copied.left_out) == (stop.values["text"], {})


def test_a_backup_leaves_out_only_what_does_not_fit_and_survives_damage():
    state = State("train")
    large = File("large", random.Random(0).randbytes(2**21))
    state.enter(state.location(keys.TOKENIZER_FILES), (large,))
    state.enter(state.location(keys.SENTENCE), TOO_LONG)
    packed, [left_out] = backup.write(backup.parts(state)[1])
    assert left_out.at.name == "tokenizer_files"
    assert list(backup.read(packed, packed[:-9], "", links.pack([1])).values.values()) == [TOO_LONG]
