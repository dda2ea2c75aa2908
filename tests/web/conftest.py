"""One real server and one browser, shared by the tests."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

EXAMPLES = Path(__file__).parents[2] / "examples"
_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@contextmanager
def _serving(folder, *arguments):
    """`nutgraf serve`, for which `folder` is the working, home and temporary folder, and holds its log."""
    places = dict.fromkeys(("HOME", "TMPDIR"), str(folder))
    command = [
        sys.executable,
        "-c",
        "from nutgraf.cli.app import main; main()",
        "serve",
        "--port",
        "0",
        *arguments,
    ]
    with (
        (folder / "log").open("a") as log,
        subprocess.Popen(
            command, cwd=folder, env=os.environ | places, stdout=subprocess.PIPE, stderr=log, text=True
        ) as process,
    ):
        try:
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, (folder / "log").read_text()
            yield SimpleNamespace(
                address=address[0],
                base=re.match("http://[^/]+", address[0])[0],
                process=process,
                folder=folder,
            )
        finally:
            process.kill()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="session")
def examples():
    return EXAMPLES


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with _serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server.base, timeout=60, trust_env=False) as connected:
        yield connected


# Playwright keeps an event loop running in this thread, which other modules' tests must not meet.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse("No Chromium on PATH. On Debian: apt-get install chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET.split())


@pytest.fixture
def page(browser, server):
    """The first page. A script error, a dialog or a request to another address fails the test."""
    faults = []
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.grant_permissions(["clipboard-read"])
        opened = context.new_page()
        opened.on("pageerror", lambda error: faults.append(error))
        opened.on("dialog", lambda dialog: faults.append(dialog.message))
        opened.on("request", lambda sent: "http://127.0.0.1:" in sent.url or faults.append(sent.url))
        opened.goto(server.base)
        yield opened
    assert not faults


@pytest.fixture(scope="session")
def half_scanned():
    """A PDF whose second page of three is a picture."""
    canvas = Canvas(out := BytesIO())
    for text in ("Insulin lowers glucose in adults.", None, "Exercise lowers it too."):
        if text:
            canvas.drawString(50, 760, text)
        else:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, 595, 842)
        canvas.showPage()
    canvas.save()
    return out.getvalue()
