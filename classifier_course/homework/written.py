"""Find a student's written answers, wherever in the notebook they were typed."""

from collections import defaultdict
from collections.abc import Sequence

from classifier_course.homework.assignment import Assignment, role
from classifier_course.homework.submissions import Cell

FEW_WORDS = 15  # less than this may be just "see below"
ELSEWHERE = "[The student's other text, in case the answer is there]"


def written_answers(assignment: Assignment, cells: Sequence[Cell]) -> dict[str, str]:
    """Collect the student's own lines between each prompt and the next given cell.

    It goes by lines, since cells get merged. A given cell is known by its first line.
    """
    given = assignment.released.cells
    lines = [[line.strip() for line in cell.source.splitlines()] for cell in given]
    starts = {own[0]: place for place, own in enumerate(lines) if own}
    by_id = {role(cell).get("grade_id"): place for place, cell in enumerate(given)}
    ours = {line for own in lines for line in own if line}
    answers = {question.place: question.name for question in assignment.written}
    prompts = {place - 1: name for place, name in answers.items()}
    owners = prompts | answers

    def moved(place: int, to: int | None) -> int:
        # One question's answer cell may have been copied under another's prompt.
        return place if to is None or (place in prompts and to in answers) else to

    texts: dict[str | None, list[str]] = defaultdict(list)
    place = 0
    for cell in cells:
        place = moved(place, by_id.get(cell.grade_id))
        own: dict[str | None, list[str]] = defaultdict(list)
        for line in cell.source.splitlines():
            place = moved(place, starts.get(line.strip()))
            if line.strip() not in ours and (place in owners or not cell.is_code):
                own[owners.get(place)].append(line)
        for owner, found in own.items():
            if (text := "\n".join(found).strip()) and text not in texts[owner]:
                texts[owner].append(text)

    result = {}
    for name in answers.values():
        answer = texts[name]
        # With no answer at all, it may be under the other question.
        places = [None] if answer else list(texts)
        others = [text for owner in places for text in texts[owner]]
        if others and len(" ".join(answer).split()) < FEW_WORDS:
            answer = [*answer, ELSEWHERE, *others]
        result[name] = "\n\n".join(answer)
    return result
