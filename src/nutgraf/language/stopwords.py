"""Words that carry no topic."""

from functools import cache

# General lists hold words that matter in medicine (mg, il, back, first), so English has one of its own.
ENGLISH = frozenset(
    """a about above across after again against al all almost along already also although always am among amongst
    an and another any anyone anything are aren't around as at be became because become becomes been before
    being below besides between beyond both but by can can't cannot could couldn't did didn't do does doesn't
    doing don't done during each either else enough especially et etc even ever every everyone everything few
    for from further furthermore had hadn't has hasn't have haven't having he he'd he'll he's hence her here
    hers herself him himself his how however i i'd i'll i'm i've if in indeed instead into is isn't it it's its
    itself just least less let's many may me meanwhile might more moreover most mostly much must my myself
    namely neither never nevertheless no nobody none nonetheless nor not nothing now of off often on once only
    onto or other others otherwise our ours ourselves out over own per perhaps quite rather really respectively
    said same say says several shall she she'd she'll she's should shouldn't since so some someone something
    sometimes still such than that that's the their theirs them themselves then there there's thereafter
    thereby therefore these they they'd they'll they're they've this those though through throughout thus to
    together too toward towards under unless until up upon us versus very via vs was wasn't we we'd we'll we're
    we've were weren't what what's whatever when whenever where whereas whereby wherein whether which while
    whilst who who's whom whose why will with within without won't would wouldn't yet you you'd you'll you're
    you've your yours yourself""".split()
)


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return ENGLISH
    import stopwordsiso

    return frozenset(stopwordsiso.stopwords(language))
