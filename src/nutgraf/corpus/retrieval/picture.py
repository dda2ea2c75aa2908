"""A map of the clusters, on which like rows lie together."""

import io
import warnings
from textwrap import shorten
from typing import TYPE_CHECKING

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from nutgraf.corpus.retrieval.grouping import sample
from nutgraf.errors import choose
from nutgraf.language.arrays import Floats

if TYPE_CHECKING:
    from nutgraf.corpus.clusters import Clusters

# Without the date, the same groups give the same file.
FORMATS: dict[str, dict[str, None]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_POINTS = 2_000
_NAMED = 40
_STYLE = {"text.parse_math": False, "svg.hashsalt": "nutgraf"}


def draw(clusters: "Clusters", format: str) -> bytes:
    metadata = choose(FORMATS, format, "picture format")
    # A row in several groups takes the colour of its nearest.
    ranked = sorted((member.similarity, member.row, each.number) for each in clusters for member in each.members)
    nearest = {row: number for _, row, number in ranked}
    rows = np.array(sorted(nearest))[sample(len(nearest), _POINTS)]
    numbers, points = np.array([nearest[row] for row in rows]), _flattened(clusters.vectors[rows])
    paired = colormaps["tab20"](np.arange(20))
    colours = np.concatenate([paired[::2], paired[1::2]])
    stream = io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(9, 8))
        axes = figure.add_axes((0, 0, 1, 1), frameon=False, xticks=[], yticks=[])
        size = float(np.clip(20_000 / len(rows), 14, 120))
        for each in clusters:
            inside, colour = points[numbers == each.number], colours[(each.number - 1) % len(colours)]
            label = f"{each.number}. {shorten(each.label, 70, placeholder='…')} ({len(each.members):,})"
            axes.scatter(
                inside[:, 0],
                inside[:, 1],
                s=size,
                color=colour,
                linewidths=0,
                label=label if each.number <= _NAMED else None,
            )
            if len(inside) and each.number <= _NAMED:
                badge = {"boxstyle": "circle", "facecolor": "white", "edgecolor": colour, "alpha": 0.85}
                # Where the group is densest: its mean may lie between two of its islands.
                x, y = inside[np.sqrt(cdist(inside, inside)).sum(axis=1).argmin()]
                axes.text(x, y, str(each.number), ha="center", va="center", weight="bold", bbox=badge)
        shown = f", of which {len(rows):,} are drawn" * (len(rows) < len(nearest))
        axes.set_title(f"{len(clusters)} groups of {len(nearest):,} documents{shown}", loc="left", weight="bold")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, markerscale=(60 / size) ** 0.5)
        figure.savefig(stream, format=format, dpi=120, bbox_inches="tight", pad_inches=0.3, metadata=metadata)
    return stream.getvalue()


def _flattened(vectors: Floats) -> Floats:
    if len(vectors) < 10 or np.ptp(vectors, axis=0).max() < 1e-3:
        return np.pad(vectors, ((0, 0), (0, 2)))[:, :2]
    with threadpool_limits(1):
        points: Floats = TSNE(perplexity=min(30, len(vectors) / 4), max_iter=500, random_state=0).fit_transform(vectors)
    return points
