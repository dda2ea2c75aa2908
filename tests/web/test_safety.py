"""Who is answered, and what one bad request can do to the others. The app is called with no socket."""

import asyncio
import os
import time

import httpx
import pytest

from nutgraf import LimitError, NutgrafError
from nutgraf.cli.app import main
from nutgraf.web import page
from nutgraf.web.app import create_app
from nutgraf.web.calls import Reply
from nutgraf.web.runner import Runner, read_body
from nutgraf.web.server import token_for
from nutgraf.workers import Pool

TOKEN = "a-token-for-the-tests"


def connect(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost:8000")


def get(path="/", token=None, **headers):
    app = create_app(Runner(Pool(1)), token=token)
    return asyncio.run(connect(app).get(path, headers=headers, follow_redirects=True))


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:9", "127.0.0.1:8000", "[::1]:8000", "[::1]"])
def test_loopback_names_are_answered(host):
    assert get(host=host, origin=f"http://{host}").status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "localhost.other.example:8000"},
        {"host": "127.0.0.1.other.example"},
        {"host": ""},
        {"origin": "http://other.example"},
        {"origin": "http://localhost:8001"},
        {"origin": "null"},
    ],
)
def test_other_sites_are_refused(headers):
    assert get(**headers).status_code == 403


def test_a_token_guards_every_path():
    for path in ("/", "/openapi.json", "/static/main.js", "/api/summarize", "/?token=wröng"):
        assert get(path, TOKEN).status_code == 401
    assert get("/", TOKEN, authorization="Bearer wrong").status_code == 401
    assert get("/", TOKEN, authorization=f"Bearer {TOKEN}", host="lab.example").status_code == 200
    assert get("/", TOKEN, authorization=f"Bearer {TOKEN}", origin="http://other.example").status_code == 403


def test_the_printed_address_trades_its_token_for_a_cookie():
    reply = get(f"/?token={TOKEN}", TOKEN, host="localhost:8000")
    assert (reply.status_code, reply.url.query) == (200, b"")
    assert "HttpOnly" in reply.history[0].headers["set-cookie"]


def test_only_loopback_goes_without_a_token():
    assert [token_for(host, None) for host in ("127.0.0.1", "::1", "localhost")] == [None] * 3
    assert all(len(token_for(host, None)) > 30 for host in ("0.0.0.0", "::", "", "lab.example"))
    with pytest.raises(NutgrafError, match="16 or more"):
        token_for("0.0.0.0", "short")


def test_pages_are_not_cached_and_run_only_their_own_scripts():
    headers = get().headers
    assert headers["cache-control"] == "no-store"
    assert headers["content-security-policy"].startswith("default-src 'self';")


def test_a_body_of_no_declared_length_is_cut_off_at_the_limit():
    class Endless:
        def __init__(self):
            self.headers, self.sent = {}, 0

        async def stream(self):
            while True:
                self.sent += 1
                yield b"0123456789"

    request = Endless()
    with pytest.raises(LimitError):
        asyncio.run(read_body(request, most=100))
    assert request.sent == 11


def test_a_slow_crashing_or_faulty_document_costs_its_own_request_alone(monkeypatch, caplog):
    def work(call):
        {b"slow": lambda: time.sleep(600), b"crash": lambda: os._exit(1), b"fine": int}[call.body]()
        return Reply(b"done", "text/plain")

    async def visit(patient, hasty):
        slow = asyncio.create_task(patient.post("/page/work", content="slow"))
        bodies = ("crash", "fine", "Zebedee", "fine")
        assert [(await patient.post("/page/work", content=body)).status_code for body in bodies] == [
            500,
            200,
            500,
            200,
        ]
        late = await hasty.post("/page/work", content="slow")
        assert (late.status_code, "which is the limit" in late.text) == (413, True)
        assert not slow.done()
        slow.cancel()

    monkeypatch.setitem(page.TASKS, "work", work)
    with Pool(2) as pool:
        asyncio.run(visit(connect(create_app(Runner(pool))), connect(create_app(Runner(pool, seconds=0.2)))))
    assert "KeyError" in caplog.text
    assert "Zebedee" not in caplog.text


def test_mistakes_on_the_command_line_get_one_message(server, examples, tmp_path, capsys):
    mistakes = {
        "Try another --port": ["--port", server.base.rpartition(":")[2]],
        "Add --rate": ["--method", "lead"],
        "not a store of ratings": ["--ratings", str(tmp_path / "absent.db")],
        "at least one --method": [
            "--rate",
            str(examples / "article.xml"),
            "--ratings",
            str(tmp_path / "a.db"),
        ],
    }
    for message, arguments in mistakes.items():
        with pytest.raises(SystemExit):
            main(["serve", *arguments])
        assert message in capsys.readouterr().err
