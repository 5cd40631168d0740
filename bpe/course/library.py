"""The lessons that can be presented: the built-in files, and the visitor's own.

In a built-in lesson, a stop's first screen does not give its answer away. An answer puts “quotation
marks” around tokens of its last screen, and around nothing else. A stop that speaks of one
tokenizer names it, so that no other can stand in.

The files are English. Their titles, questions and answers go into the catalogs as they stand, among
ICU's patterns, so they must hold no braces. A teacher's own text is never looked up.
"""

from dataclasses import replace
from importlib.resources import files

from bpe.course import keys, lesson_file, links
from bpe.course.lesson import Lesson, Stop
from bpe.course.links import Screen
from bpe.messages import translation

OWN = "own"


def _built_in(name: str) -> Lesson:
    file = files("bpe.course") / "built_in" / f"{name}.json"
    return lesson_file.parse(file.read_text("utf-8"), file.name).lesson


BUILT_IN = {name: _built_in(name) for name in ("demo", "50", "90", "algorithms")}


def translated(name: str) -> Lesson:
    """A built-in lesson in the current language. It must not be kept for other visitors."""
    lesson = BUILT_IN[name]
    return Lesson(translation(lesson.title), tuple(map(_translated_stop, lesson.stops)))


def _translated_stop(stop: Stop) -> Stop:
    title, question, answer = map(translation, (stop.title, stop.question, stop.answer))
    return replace(stop, title=title, question=question, answer=answer)


def screen_at(name: str, lesson: Lesson, number: int, **more: str) -> Screen:
    """What a stop opens, with `more` keys set. Stops are counted from 1."""
    screen = lesson.stops[number - 1].screen
    added = {keys.LESSON.name: name, keys.STOP.name: str(number), keys.REVEALED.name: "0", **more}
    chosen = None if screen.chosen is None else screen.chosen | added.keys()
    return replace(screen, values={**screen.values, **added}, chosen=chosen, in_address=False)


def followed(screen: Screen) -> Screen:
    """A link written by hand may name only a lesson and a stop. It then means that stop's screen.

    >>> followed(Screen("", {"lesson": "demo", "stop": "5"})).page
    'encode'
    """
    name = str(screen.values.get(keys.LESSON.name))
    if screen.page == keys.TEACH_PAGE or name not in BUILT_IN:
        return screen
    number, lesson = str(screen.values.get(keys.STOP.name, 1)), BUILT_IN[name]
    if number not in map(str, range(1, len(lesson.stops) + 1)):
        return screen
    stop = screen_at(name, lesson, int(number), projector="1")
    if not screen.complete:
        return replace(stop, values={**stop.values, **screen.values})
    # An address leaves all texts out, but anyone can be given those of the stop itself.
    own = {
        key: stored
        for key, stored in stop.values.items()
        if screen.left_out.get(key) == links.size_of(stored)
    }
    left_out = {key: size for key, size in screen.left_out.items() if key not in own}
    return replace(screen, values={**screen.values, **own}, left_out=left_out)
