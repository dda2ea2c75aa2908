"""One method after another (Siddique and Reza)."""

from math import ceil, inf

from nutgraf.language.analysis import Analysis
from nutgraf.summarizers.budget import Budget
from nutgraf.summarizers.selection import Selection, Summarizer


def cascade(first: Summarizer, share: float, second: Summarizer) -> Summarizer:
    """`first` keeps a share of the text, and `second` is run afresh on what was kept."""

    def summarize(analysis: Analysis, budget: Budget) -> Selection:
        sentences = analysis.sentences
        # The share is in the budget's own unit, and never less than the summary needs.
        if budget.words == inf:
            interim = Budget(sentences=max(ceil(share * sentences.prose.sum()), budget.sentences))
        else:
            interim = Budget(words=max(ceil(share * analysis.prose_words), budget.words))
        return second(analysis.keeping(first(analysis, interim).chosen), budget)

    return summarize
