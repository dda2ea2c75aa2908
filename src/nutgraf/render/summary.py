"""A summary, for reading."""

from nutgraf.summarizers.summary import Summary


def text(summary: Summary) -> str:
    return "\n".join(sentence.text for sentence in summary.sentences)
