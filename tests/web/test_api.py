"""The HTTP API, on a real server."""

import io
import json
import socket
import zipfile
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

import nutgraf
from nutgraf.web.runner import UPLOAD_BYTES

TEXT = "Insulin needs cold storage. 😀 Glucose rises after meals. Insulin and exercise both lower glucose."
NOTES = "2021-03-04\nStarted warfarin 5 mg daily.\n\n2022-01-05\nStopped warfarin. Allergic to penicillin."


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("summarize", {"sentences": 1, "method": "lexrank"}),
        ("keywords", {"top": 2, "exclude": ["insulin"]}),
        ("brief", {}),
    ],
)
def test_json_gives_what_the_library_does(client, name, options):
    expected = getattr(nutgraf, name)(TEXT, **options).to_dict()
    assert client.post(f"/api/{name}", json={"text": TEXT, **options}).json() == expected


def test_a_file_gives_what_the_library_does(client, examples):
    path = examples / "article.xml"
    expected = nutgraf.summarize(replace(nutgraf.read(path), source="a.xml"), words=60).to_dict()
    assert client.post("/api/summarize?words=60&name=a.xml", content=path.read_bytes()).json() == expected
    assert client.post("/api/summarize?words=60", files={"file": ("a.xml", path.read_bytes())}).json() == expected


def test_a_history_gives_what_the_library_does(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_bytes(NOTES.encode())
    expected = nutgraf.history("notes.txt").to_dict()
    assert expected["entries"]
    assert client.post("/api/history?name=notes.txt", content=NOTES).json() == expected
    assert "penicillin" in client.post("/api/history", json={"text": NOTES, "format": "text"}).text


def test_a_fhir_bundle_is_a_file_though_it_is_json(client):
    allergy = {"resourceType": "AllergyIntolerance", "code": {"text": "Peanut"}}
    bundle = {"resourceType": "Bundle", "entry": [{"resource": allergy}]}
    assert "Peanut" in client.post("/api/history", json=bundle).json()["entries"][0]["text"]


def test_curl_needs_no_header(client):
    form = {"content-type": "application/x-www-form-urlencoded"}
    for body in (json.dumps({"text": TEXT}), TEXT):
        reply = client.post("/api/summarize?method=lead&sentences=1&format=text", content=body, headers=form)
        assert reply.text == "Insulin needs cold storage.\n"


def test_a_form_keeps_binary_files_whole(client):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as stored:
        stored.writestr("a.txt", "Give 50 µg.\r\n\r\nThen stop.\r")
        stored.writestr("noise.png", bytes(range(256)) * 9)
    files = [("file", ("é.zip", archive.getvalue())), ("file", ("b.txt", "Dogs bark.".encode("utf-16")))]
    reply = client.post("/api/summarize?method=lead&format=text", files=files)
    assert reply.text.splitlines() == [
        "Give 50 µg. [é.zip/a.txt]",
        "Then stop. [é.zip/a.txt]",
        "Dogs bark. [b.txt]",
    ]


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("summarize", '{"text": "A b.", "words": true}', 400, "give a number"),
        ("summarize", '{"text": "A b.", "words": 0}', 400, "words must be a whole number of 1 or more"),
        ("summarize", '{"text": "A b.", "method": "best"}', 400, "Unknown summary method 'best'"),
        ("summarize", '{"text": "A b.", "model": "a.npz"}', 400, "Unknown option 'model'"),
        ("summarize", '{"text": 3}', 400, "text: "),
        ("summarize", '{"text": "A b.', 400, "not valid JSON"),
        ("summarize", '{"text": ' + "[" * 5000, 400, "not valid JSON"),
        ("summarize", "{}", 400, 'no "text"'),
        ("summarize?words=many", "A b.", 400, "words: "),
        ("summarize", "", 422, "The request is empty"),
        ("summarize?name=a.bin", "\0\1\2" * 50, 422, "a.bin is a binary file"),
        ("brief?name=a.xml", "<article><body>", 422, "a.xml"),
        ("keywords", '{"text": ["A b.", "C d."]}', 400, "takes one document, not 2"),
        ("history?date_order=ymd", NOTES, 400, "date_order: "),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_a_clear_4xx(client, path, body, status, message):
    reply = client.post(f"/api/{path}", content=body)
    assert reply.status_code == status
    assert message in reply.json()["detail"]


def test_half_an_emoji_is_no_server_error(client):
    for body in (r'{"text": "Cats \ud83d purr."}', r'{"text": "Cats purr.", "method": "\ud83d"}'):
        assert client.post("/api/summarize", content=body).status_code < 500


def test_a_large_upload_is_refused_before_it_is_sent(server):
    address = urlsplit(server.base)
    with socket.create_connection((address.hostname, address.port), timeout=30) as connection:
        head = f"POST /api/brief HTTP/1.1\r\nHost: localhost\r\nContent-Length: {UPLOAD_BYTES + 1}\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_no_text_is_left_on_disk_or_in_the_log(server, client):
    before = set(server.folder.rglob("*"))
    large = b"Zebedee has asthma. " + b" " * 2_000_000  # past the size at which form parsers spool
    assert client.post("/api/summarize?query=Zebedee", files={"file": ("Zebedee.txt", large)}).is_success
    assert client.post("/api/summarize?name=Zebedee.pdf", content=b"%PDF-Zebedee").is_client_error
    assert set(server.folder.rglob("*")) == before
    assert "Zebedee" not in (server.folder / "log").read_text()


def fits(value, schema):
    if "anyOf" in schema:
        return any(fits(value, each) for each in schema["anyOf"])
    if "enum" in schema:
        return value in schema["enum"]
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        return value.keys() == properties.keys() and all(fits(value[name], properties[name]) for name in value)
    if isinstance(value, list):
        return all(fits(item, schema["items"]) for item in value)
    return (
        schema["type"]
        == {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}[type(value)]
    )


@pytest.mark.parametrize("name", ["summarize", "keywords", "brief", "history"])
def test_openapi_describes_the_real_answer(client, examples, name):
    operation = client.get("/openapi.json").json()["paths"][f"/api/{name}"]["post"]
    file = examples / ("ten-notes.txt" if name == "history" else "article.xml")
    answer = client.post(f"/api/{name}", content=file.read_bytes()).json()
    assert fits(answer, operation["responses"]["200"]["content"]["application/json"]["schema"])
    assert f"/api/{name}" in client.get("/docs").text


@pytest.mark.parametrize("name", ["summarize", "keywords", "brief"])
def test_a_scanned_page_is_named_in_the_note(client, half_scanned, name):
    note = client.post(f"/api/{name}?name=a.pdf", content=half_scanned).json()["note"]
    assert "a.pdf has pictures with no text to read, on page 2." in note
