from bpe.lessons.practice.teach import keys
from bpe.lessons.practice.teach.homework import homework
from bpe.lessons.practice.teach.lessons import lessons
from bpe.lessons.practice.teach.worksheets import print_worksheets
from bpe.messages import Message
from bpe.ui import controls, layout

with layout.page(
    Message("Present a lesson, print worksheets, or set and mark homework."),
    try_this=Message("On any page, press *Share* for a link that opens your own example."),
    keys=keys,
):
    controls.sections(
        lessons=(Message("Lessons"), lessons),
        worksheets=(Message("Worksheets"), print_worksheets),
        homework=(Message("Homework"), homework),
    )
