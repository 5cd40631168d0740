from bpe.lessons.practice import keys
from bpe.lessons.practice.check.section import check_my_merges
from bpe.lessons.practice.predict import predict
from bpe.lessons.practice.quiz.sections import print_worksheets, questions
from bpe.lessons.practice.race.section import race_bpe
from bpe.ui import controls, layout

with layout.lesson(
    "Work it out yourself, and then see whether you were right.",
    try_this="Write BPE yourself, and paste its merges into *Check my merges*.",
    keys=keys,
):
    controls.sections(
        predict=("Predict the merge", predict),
        questions=("Questions", questions),
        check=("Check my merges", check_my_merges),
        race=("Race BPE", race_bpe),
        worksheets=("Worksheets", print_worksheets),
    )
