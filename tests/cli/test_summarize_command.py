import io
import json

import pytest

import nutgraf
from nutgraf.cli.app import main


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(list(map(str, arguments)))
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_formats(run, article, format):
    code, out, err = run("summarize", article.source, "--sentences", 1, "--method", "lead", "--format", format)
    assert (code, err) == (0, "")
    assert "Night cramps affect about half" in out


def test_json_is_the_result(run, article):
    _, out, _ = run("summarize", article.source, "--words", 50, "--format", "json")
    assert json.loads(out) == nutgraf.summarize(article, words=50).to_dict()


def test_brief(run, article):
    _, out, _ = run("summarize", article.source, "--brief", "--format", "json")
    assert json.loads(out) == nutgraf.brief(article).to_dict()


def test_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Take 50 µg daily.".encode("cp1252"))))
    assert run("summarize", "-") == (0, "Take 50 µg daily.\n", "")


def test_lists(run):
    assert "wordrank-64-textrank" in run("summarize", "--list-methods")[1]
    assert "cluster" in run("--help")[1]


def test_an_empty_file_says_so(run, tmp_path):
    (tmp_path / "empty.txt").touch()
    code, out, err = run("summarize", tmp_path / "empty.txt")
    assert (code, out) == (0, "")
    assert "no words" in err


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("absent.txt", None, [], "absent.txt"),
        ("program.bin", bytes(range(256)) * 9, [], "program.bin"),
        ("cut.xml", b"<article><body><p>Hello", [], "cut.xml"),
        ("a.txt", b"Hello.", ["--method", "lsa"], "Unknown summary method"),
        ("a.txt", b"Hello.", ["--words", "0"], "1 or more"),
        ("a.txt", b"Hello.", ["--brief", "--words", "9"], "--brief"),
    ],
)
def test_a_mistake_gives_one_message(run, tmp_path, name, content, options, message):
    if content:
        (tmp_path / name).write_bytes(content)
    code, out, err = run("summarize", tmp_path / name, *options)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert message in err
