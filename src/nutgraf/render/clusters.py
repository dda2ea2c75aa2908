"""Groups of rows, each with its first keywords and its most typical members."""

from nutgraf.corpus.clusters import Cluster, Clusters
from nutgraf.render.escaping import one_line

_KEYWORDS, _MEMBERS = 10, 3


def text(clusters: Clusters) -> str:
    return "\n\n".join(map(_group, clusters))


def html(clusters: Clusters) -> str:
    from nutgraf.render.html import fill

    return fill("clusters.html", clusters=clusters)


def _group(group: Cluster) -> str:
    keywords = one_line("; ".join(list(group.keywords)[:_KEYWORDS]))
    members = (f"     {one_line(each.id)}  {one_line(each.title)}" for each in group.members[:_MEMBERS])
    return "\n".join([f"{group.number}. {keywords} ({len(group.members):,})", *members])
