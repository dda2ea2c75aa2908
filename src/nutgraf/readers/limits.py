"""How large and how deeply nested an input may be. Each limit lies far above real use."""

from nutgraf.errors import LimitError

MEGABYTE = 1_000_000
DOCUMENT_BYTES = 250 * MEGABYTE
# Text compresses about fivefold. Only a file built to exhaust memory comes near this.
EXPANSION = 250
ARCHIVE_DEPTH = 4


def check_document(size: int) -> None:
    if size > DOCUMENT_BYTES:
        raise LimitError(
            f"holds a document or record of over {DOCUMENT_BYTES // MEGABYTE} MB, which is the limit. "
            "Split it into parts."
        )


def check_expansion(expanded: int, stored: int) -> None:
    if expanded > max(DOCUMENT_BYTES, EXPANSION * stored):
        raise LimitError(
            f"expands to over {DOCUMENT_BYTES // MEGABYTE} MB and over {EXPANSION} times its size, "
            "which is the limit. If you trust it, unpack it first."
        )
