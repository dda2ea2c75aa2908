"""The ROUGE scores of one summary, in a notebook."""

from nutgraf.evaluation.rouge import NAMES, Rouge
from nutgraf.render.html import fill


def html(scores: Rouge) -> str:
    return fill("rouge.html", scores=scores, names=NAMES)
