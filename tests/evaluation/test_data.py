import json
import shutil
from pathlib import Path

import pytest

import nutgraf
from nutgraf.evaluation.data import examples
from nutgraf.readers.file import Failure

ARTICLE = Path(__file__).parents[2] / "examples" / "article.xml"
TEXT = "Aspirin lowers the risk of stroke in adults. It also causes bleeding."
SUMMARY = "Aspirin prevents stroke, at some cost in bleeding."


@pytest.fixture
def read(tmp_path):
    def read(*rows, **options):
        (tmp_path / "data.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
        return list(examples(tmp_path / "data.jsonl", **options))

    return read


def test_an_article_brings_its_abstract_and_keywords():
    (example,), document = examples(ARTICLE), nutgraf.read(ARTICLE)
    assert example.references == (document.abstract,)
    assert example.keyphrases == tuple(document.metadata["keywords"])


@pytest.mark.parametrize(
    ("row", "references"),
    [
        ({"text": TEXT, "summary": SUMMARY}, (SUMMARY,)),
        ({"source": TEXT, "target": SUMMARY}, (SUMMARY,)),
        ({"article": TEXT, "Highlights": SUMMARY}, (SUMMARY,)),
        ({"text": TEXT, "references": ["One.", "Two."]}, ("One.", "Two.")),
        ({"text": TEXT, "summaries": "['One.', 'Two.']"}, ("One.", "Two.")),
        ({"sentences": [TEXT], "abstract": ["One.", "Two."]}, ("One.\n\nTwo.",)),
        ({"abstract": TEXT, "references": "Smith 2001; Jones 2004"}, ()),
        ({"text": TEXT, "summary": None}, ()),
        ({"text": TEXT, "abstract": TEXT}, ()),
        ({"text": TEXT, "summary": TEXT}, (TEXT,)),
    ],
)
def test_references_in_a_table(read, row, references):
    (example,) = read(row)
    assert (example.document.text, example.references) == (TEXT, references)


def test_a_named_reference_column(read):
    row = {"text": TEXT, "summary": SUMMARY, "gold": "Other."}
    assert read(row, reference_column="gold")[0].references == ("Other.",)
    with pytest.raises(nutgraf.OptionError, match="no column 'silver'"):
        read(row, reference_column="silver")


@pytest.mark.parametrize("cell", [["a b", "c"], "a b; c", "a b, c", "a b\nc\n", "['a b', 'c']", "['a b'\n 'c']"])
def test_keyphrases_as_people_write_them(read, cell):
    assert read({"text": TEXT, "keywords": cell})[0].keyphrases == ("a b", "c")


def test_a_set_with_a_query(read):
    (example,) = read({"id": 7, "query": "Why?", "documents": [TEXT, "More."], "summaries": [SUMMARY]})
    assert (example.id, example.query, [each.text for each in example.documents]) == (
        "7",
        "Why?",
        [TEXT, "More."],
    )


def test_a_split_is_a_column_or_a_word_of_the_path(read, tmp_path):
    rows = [{"id": name, "text": TEXT, "split": name} for name in ("train", "dev")]
    assert [each.id for each in read(*rows, split="dev")] == ["dev"]
    with pytest.raises(nutgraf.OptionError, match="Choose one of: train, dev"):
        read(*rows, split="test")
    folder = tmp_path / "train" / "articles"
    for name in ("dev", "train"):
        (folder / name).mkdir(parents=True)
        shutil.copy(ARTICLE, folder / name)
    assert [Path(each.document.source).parent.name for each in examples(folder, split="train")] == ["train"]


def test_a_bad_row_costs_only_itself(tmp_path):
    good = json.dumps({"text": TEXT, "summary": SUMMARY})
    nested = json.dumps({"text": TEXT, "summary": {"a": 1}})
    (tmp_path / "data.jsonl").write_text(f"{good}\n{{broken\n{nested}\n{good}\n")
    found = list(examples(tmp_path / "data.jsonl"))
    assert [isinstance(each, Failure) for each in found] == [False, True, True, False]
    assert "line 2" in found[1].message
