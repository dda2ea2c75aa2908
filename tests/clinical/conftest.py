import pytest

from nutgraf.api.history import history_of_files
from nutgraf.readers.file import File


@pytest.fixture
def digest():
    """The whole history of notes that are a month apart, or of a text as it stands."""

    def digest(*notes, text=None, words=10_000, **options):
        dated = (f"Date: 2024-{month:02}-15\n{note}" for month, note in enumerate(notes, 1))
        file = File("notes.txt", (text or "\n\n".join(dated)).encode())
        return history_of_files([file], words=words, **options)

    return digest


@pytest.fixture
def statuses():
    def statuses(history, kind="medication"):
        return {each.subject: each.status for each in history.entries if each.kind == kind and each.leads}

    return statuses
