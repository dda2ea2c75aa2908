import io
import tarfile
import zipfile

import pytest

from nutgraf.document import Document
from nutgraf.readers.file import Failure, File, ReadOptions
from nutgraf.readers.formats import documents


class Reader:
    """Reads content that is held in memory, as an upload is."""

    def items(self, name, content, **options):
        data = content.encode() if isinstance(content, str) else content
        return list(documents(File(name, data), ReadOptions(**options)))

    def many(self, name, content, **options):
        found = self.items(name, content, **options)
        assert all(isinstance(item, Document) for item in found), found
        return found

    def one(self, name, content, **options):
        (document,) = self.many(name, content, **options)
        return document

    def refusal(self, name, content, **options):
        (failure,) = self.items(name, content, **options)
        assert isinstance(failure, Failure)
        assert failure.message.startswith(name + " ")
        return failure.message


class Packer:
    def zip(self, members):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    def tar(self, members):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w") as archive:
            for name, content in members.items():
                info = tarfile.TarInfo(name)
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
        return packed.getvalue()


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture(scope="session")
def pack():
    return Packer()
