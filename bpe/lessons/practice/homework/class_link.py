"""The link that opens an assignment."""

from bpe.course import links
from bpe.course.keys import SECTION
from bpe.lessons.practice import keys
from bpe.lessons.practice.homework.assignment import Assignment

STUDENTS_SECTION = "assignment"  # of the Practice page; it has no tab


def class_query(assignment: Assignment) -> str:
    """It names no sitting, so it asks for a name even where another student has been working."""
    values = {
        SECTION.name: STUDENTS_SECTION,
        keys.SITTING.name: "",
        keys.ASSIGNMENT.name: assignment.text(),
    }
    query, _ = links.to_query(links.Screen("practice", values))
    return query
