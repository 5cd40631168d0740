from bpe.course.keys import SECTION
from bpe.lessons.practice import keys
from bpe.lessons.practice.check.section import check_my_merges
from bpe.lessons.practice.homework.class_link import STUDENTS_SECTION
from bpe.lessons.practice.homework.student import do_homework, open_homework
from bpe.lessons.practice.predict import predict
from bpe.lessons.practice.quiz.sections import questions
from bpe.lessons.practice.race.section import race_bpe
from bpe.messages import Message
from bpe.ui import controls, layout

TABS = {
    "predict": (Message("Predict the merge"), predict),
    "questions": (Message("Questions"), questions),
    "check": (Message("Check my merges"), check_my_merges),
    "race": (Message("Race BPE", "a tab: race against BPE"), race_bpe),
    "do": (Message("Homework"), open_homework),
}

with layout.page(
    Message("Work it out yourself, and then see whether you were right."),
    try_this=Message(
        "Write [[BPE]] yourself, and paste its [[merges|merge]] into *Check my merges*."
    ),
    keys=keys,
):
    if controls.chosen(SECTION, dict.fromkeys([*TABS, STUDENTS_SECTION], "")) == STUDENTS_SECTION:
        do_homework()
    else:
        controls.sections(**TABS)
