import io

import polars as pl
import pytest
from PIL import Image

import nutgraf
from nutgraf.cli.app import main
from nutgraf.models import store

TEXT = "The drug worked in 3/4 of adults. It was safe. " * 200
CALLS = {
    "read": nutgraf.read,
    "history": nutgraf.history,
    "evaluate": nutgraf.evaluate,
    "search": lambda given: nutgraf.search(given, "drug"),
    "cluster": nutgraf.cluster,
    "batch": lambda given: list(nutgraf.batch(given, jobs=1)),
    "batch of a list": lambda given: list(nutgraf.batch([given], jobs=1)),
    "batch read twice": lambda given: list(nutgraf.batch([given], jobs=1, corpus_idf=True)),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    "given",
    [None, b"a.txt", io.StringIO("a"), pl.DataFrame({"text": [TEXT]}), TEXT, "药物有效。" * 99],
    ids=["none", "bytes", "file", "frame", "text", "chinese"],
)
def test_what_is_not_a_path_gets_one_short_message(call, given):
    with pytest.raises(nutgraf.NutgrafError, match=r"Expected a path|the text itself") as raised:
        CALLS[call](given)
    assert len(str(raised.value)) < 250


def test_a_name_like_a_sentence_is_still_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes on the new drug").write_text("It worked.")
    rows = nutgraf.batch(["notes on the new drug", "Lee et al. A lost paper.pdf"], jobs=1)
    assert [row["status"].split(":")[0] for row in rows] == ["ok", "failed"]


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    assert ended.value.code
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["summarize", "The drug worked. It was safe."], "give - as the file"),
        (["keywords", "a", "b"], "nutgraf batch"),
        (["summarise", "a"], "Did you mean 'summarize'?"),
    ],
)
def test_a_slip_gets_advice(arguments, advice, capsys):
    assert advice in refusal(capsys, *arguments)


@pytest.mark.parametrize("ending", ["png", "jpg", "gif", "tiff", "bmp", "webp"])
def test_an_image_is_named_as_one(ending, tmp_path, capsys):
    Image.new("L", (8, 8)).save(path := tmp_path / f"page.{ending}")
    message = refusal(capsys, "summarize", path)
    assert ("is an image" in message, "--encoding" in message) == (True, False)


@pytest.mark.parametrize("name", ["words", "sentences", "ratio"])
def test_true_is_not_a_length(name):
    with pytest.raises(nutgraf.OptionError, match=f"{name} must be .* not True"):
        nutgraf.summarize(TEXT, **{name: True})


@pytest.mark.parametrize(("stored", "remedy"), [(1, "Train it again"), (3, "Upgrade Nutgraf")])
def test_a_model_of_another_format_gets_the_remedy_that_fits(tmp_path, stored, remedy):
    store.save(path := tmp_path / "model.npz", "summaries", stored, {})
    with pytest.raises(nutgraf.InputError, match=remedy):
        store.load(path, "summaries", 2)
