"""What a column's name suggests. Each pattern is matched against `Column.words`.

Only TRUTH chooses a column by its name alone.
"""

from classifier_course.report.cells import Column

TRUTH = (
    r"y|(y )?(true|test|val)|((true|actual) )?(label|class|target)s?|actual|observed"
    r"|(ground )?truth|outcome|gold"
)
SCORE = r"(y )?(score|prob|proba|probability|pred|prediction|risk|logit|confidence)s?|p"
LIKE_TRUTH = r".*(label|class|target|actual|true|truth|outcome).*"
LIKE_SCORE = r".*(pred|prob|score|risk|logit|confidence|decision|\bp\b).*"
PREDICTED = r".*(pred|guess|\bhat\b|yhat).*"
ID = (
    r"(.* )?(id|uuid|mrn|u?subjid|patient|subject|participant|person|customer|user)"
    r"( no| number)?"
)
ROW_NUMBER = r"index|idx|row|inst|column \d+|unnamed \d+|fold|year"
SPLIT = (
    r"(model|algorithm|classifier|method|run|seed|epoch)( (name|id|version))?"
    r"|(data )?(split|set|subset|dataset|partition)|(is )?(train|test)( set)?"
)
LOGIT = r".*logit.*"
WEIGHT = r"(.* )?(weights?|wt|wgt)|w|count|freq|frequency"


def is_usual(name: str) -> bool:
    return Column("", name, []).is_called(f"{TRUTH}|{SCORE}")
