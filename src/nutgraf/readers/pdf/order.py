"""The order in which the lines of a page are read."""

from nutgraf.readers.pdf.lines import Line

# More than this are the labels of a chart or the cells of a table, and comparing them all would be slow.
_MOST_FLOWS = 40


class Flow:
    """Lines that the file draws one under another."""

    def __init__(self, line: Line) -> None:
        self.lines = [line]
        self.left, self.right, self.top, self.bottom = line.left, line.right, line.y - line.size / 2, line.y

    def take(self, line: Line) -> bool:
        drop, beside = line.y - self.bottom, line.left > self.right or line.right < self.left
        if not -0.5 * line.size < drop < 3.2 * line.size or (beside and drop > 0.5 * line.size):
            return False
        self.lines.append(line)
        self.bottom = line.y
        if line.left < self.left:
            self.left = line.left
        if line.right > self.right:
            self.right = line.right
        return True

    def precedes(self, other: "Flow") -> bool:
        if self.right <= other.left:
            return self.top < other.bottom and other.top < self.bottom
        return self.left < other.right and self.bottom < other.top


def flows(page: list[Line]) -> list[Flow]:
    """The order of the file, except that what stands above a flow, or to its left, comes before it."""
    found: list[Flow] = []
    for line in page:
        if not (found and found[-1].take(line)):
            found.append(Flow(line))
    largest = set(sorted(found, key=lambda flow: -len(flow.lines))[:_MOST_FLOWS])
    waiting = [flow for flow in found if flow in largest]
    ordered: list[Flow] = []

    def place(flow: Flow) -> None:
        waiting.remove(flow)
        for other in [other for other in waiting if other.precedes(flow)]:
            if other in waiting:
                place(other)
        ordered.append(flow)

    for flow in found:
        if flow not in largest:
            ordered.append(flow)
        elif flow in waiting:
            place(flow)
    return ordered
