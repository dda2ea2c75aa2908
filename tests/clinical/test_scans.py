import json
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from nutgraf.api.history import history_of_files
from nutgraf.errors import InputError
from nutgraf.readers.file import File
from nutgraf.render import render


def notes(*scanned):
    """Four pages, each a typed note unless it is a scan."""
    out = BytesIO()
    canvas = Canvas(out, invariant=True)
    for number in range(1, 5):
        if number in scanned:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)
        else:
            canvas.drawString(50, 760, f"Date: 2024-03-1{number}")
            canvas.drawString(50, 745, "The patient has diabetes. Continue metformin 500 mg twice daily.")
        canvas.showPage()
    canvas.save()
    return out.getvalue()


@pytest.mark.parametrize(("scanned", "named"), [([2], "page 2."), ([2, 4], "pages 2, 4.")])
def test_scanned_pages_are_named_and_the_rest_is_read(scanned, named):
    history = history_of_files([File("notes.pdf", notes(*scanned))])
    (warning,) = history.warnings
    assert warning.startswith("notes.pdf ")
    assert named in warning
    assert "metformin" in {entry.subject for entry in history.entries}
    assert all(named in render(history, format) for format in ("text", "markdown", "html", "json"))


def test_typed_pages_bring_no_warning():
    assert history_of_files([File("notes.pdf", notes())]).warnings == ()


def test_a_scanned_page_of_an_attachment_is_named():
    attachment = {"contentType": "application/pdf", "data": b64encode(notes(3)).decode()}
    reference = {"resourceType": "DocumentReference", "id": "letter", "content": [{"attachment": attachment}]}
    bundle = {"resourceType": "Bundle", "entry": [{"resource": reference}]}
    warnings = history_of_files([File("bundle.json", json.dumps(bundle).encode())]).warnings
    assert any("DocumentReference/letter" in each and "page 3." in each for each in warnings)


def test_a_login_page_saved_as_a_pdf_is_refused():
    page = File("letter.pdf", b"<!DOCTYPE html><html><body><p>Please sign in.</p></body></html>")
    with pytest.raises(InputError, match="login page"):
        history_of_files([page])
