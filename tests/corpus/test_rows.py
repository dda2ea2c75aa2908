import pytest

from nutgraf import Document, OptionError
from nutgraf.corpus.tables.layout import Sheet
from nutgraf.corpus.work.rows import Row, Settings, item_rows, make_row
from nutgraf.readers.file import Failure, File

TEXT = (
    "Chronic obstructive pulmonary disease (COPD) narrows the airways. "
    "We aimed to test an inhaler in COPD. The inhaler reduced exacerbations by 30%."
)


def flat(*owns):
    made = {"id": "a.csv#2", "source": "a.csv#2", "title": "Ours", "summary": "Ours.", "status": "ok"}
    return list(Sheet.of([Row(made, own) for own in owns]))


def test_a_row_has_its_cells_in_order():
    made, own = make_row(Document(TEXT, title="Inhalers", source="a.txt"), Settings(sentences=1, top=2))
    assert list(made) == ["id", "source", "title", "summary", "keywords", "abbreviations", "status"]
    assert (made["id"], made["title"], made["status"], own) == ("a.txt", "Inhalers", "ok", {})
    assert made["summary"] in TEXT
    assert len(made["keywords"]) == 2


def test_abbreviations_are_those_that_the_row_uses():
    text = f"{TEXT} Samples went to mass spectrometry (MS)."
    made = make_row(Document(text), Settings(sentences=1, method="lead", top=1, exclude=["MS"])).made
    assert made["abbreviations"] == ["COPD = Chronic obstructive pulmonary disease"]


def test_a_denied_keyword_says_so():
    made = make_row(Document("The patient denies chest pain. She has a dry cough."), Settings()).made
    assert "chest pain (negated)" in made["keywords"]
    assert "chest pain" not in made["keywords"]


@pytest.mark.parametrize(("affirmed", "shown"), [(1, "chest pain (mixed)"), (9, "chest pain")])
def test_one_denial_among_many_mentions_needs_no_note(affirmed, shown):
    text = "She has chest pain. " * affirmed + "Today she denies chest pain."
    assert shown in make_row(Document(text), Settings()).made["keywords"]


def test_brief_and_forms_add_their_columns_to_every_row():
    settings = Settings(brief=True, forms=True)
    made = make_row(Document(TEXT), settings).made
    assert {"aim", "design", "result", "conclusion", "embedding_summary", "combined_keywords"} < made.keys()
    cosines = [cell for name, cell in made.items() if name.startswith("cosine_")]
    assert len(cosines) == 21
    assert 0 < made["cosine_text_to_combined_keywords"] <= 1
    for other in (Document(""), Failure("b.pdf", "b.pdf is damaged.")):
        row = make_row(other, settings).made
        assert list(row) == list(made)
        assert row["cosine_text_to_combined_keywords"] is None


@pytest.mark.parametrize("text", ["", "  \n", "..."])
def test_no_text_is_a_status(text):
    assert make_row(Document(text), Settings()).made["status"].startswith("empty: ")


def test_an_unreadable_file_is_a_status():
    [row] = item_rows(File("cut.pdf", b"%PDF-1.4 and no more"), Settings())
    assert row.made["status"].startswith("failed: cut.pdf ")
    assert (row.made["summary"], row.made["keywords"]) == ("", [])


@pytest.mark.parametrize("wrong", [{"words": 0}, {"method": "x"}, {"keyword_method": "x"}, {"language": "?"}])
def test_a_mistaken_setting_is_an_error(wrong):
    with pytest.raises(OptionError):
        make_row(Document(TEXT), Settings(**wrong))


def test_own_id_and_title_serve_and_other_clashes_take_a_prefix():
    [row] = flat({"id": "00123", "Title": "Theirs", "summary": "Theirs.", "Status": "open"})
    assert row == {
        "id": "00123",
        "source": "a.csv#2",
        "Title": "Theirs",
        "nutgraf_summary": "Ours.",
        "nutgraf_status": "ok",
        "summary": "Theirs.",
        "Status": "open",
    }


def test_a_clash_in_a_later_row_names_the_column_for_all():
    first, second = flat({}, {"summary": 1, "nutgraf_summary": 2})
    assert first["nutgraf_nutgraf_summary"] == second["nutgraf_nutgraf_summary"] == "Ours."
    assert (first["summary"], second["summary"], second["nutgraf_summary"]) == (None, 1, 2)
