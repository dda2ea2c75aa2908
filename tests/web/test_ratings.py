"""The store of ratings, and its report."""

import sqlite3
from contextlib import closing

import pytest

from nutgraf import Document, NutgrafError
from nutgraf.evaluation.ratings import krippendorff_alpha, report
from nutgraf.evaluation.ratings_store import CRITERIA, Store, is_ratings_store
from nutgraf.render import render
from nutgraf.summarizers.budget import Length

DOCUMENTS = [
    Document(f"Parking opens at {hour}. Insulin lowers glucose. Insulin and exercise lower glucose fast.")
    for hour in (7, 8, 9)
]
METHODS = ["lead", "frequency"]


@pytest.fixture
def store(tmp_path):
    return Store.start(tmp_path / "ratings.db", DOCUMENTS, METHODS, Length(sentences=1))


def rate(store, rater, document, lead, other):
    scores = [lead if "Parking" in each else other for each in store.case(rater, document).summaries]
    store.rate(rater, document, [dict.fromkeys(CRITERIA, score) for score in scores])


def test_the_order_differs_by_rater_and_survives_a_restart(store):
    orders = [store.case(f"rater {n}", 1).summaries for n in range(40)]
    assert len(set(map(tuple, orders))) == 2
    assert orders == [Store(store.path).case(f"rater {n}", 1).summaries for n in range(40)]


def test_scores_reach_the_method_that_was_shown(store):
    for rater in "abcdef":
        for document, score in enumerate((3, 4, 5), 1):
            rate(store, rater, document, 1, score)
    found = report(store.path)
    assert (found.raters, found.documents, found.ratings) == (6, 3, 36)
    assert list(found.methods) == ["frequency", "lead"]
    # Three documents, not eighteen scores: 4 - 4.303 / sqrt(3).
    assert found.methods["frequency"]["coverage"].to_dict() == pytest.approx(
        {"mean": 4, "low": 1.516, "high": 5}, abs=1e-3
    )
    assert found.agreement == dict.fromkeys(CRITERIA, 1)
    for format in ("text", "markdown", "html"):
        assert "4.00 (1.52 to 5.00)" in render(found, format)


def test_a_second_rating_replaces_the_first(store):
    rate(store, "a", 1, 1, 1)
    rate(store, "a", 1, 2, 2)
    found = report(store.path)
    assert found.ratings == 2
    assert found.methods["lead"]["coverage"].to_dict() == {"mean": 2, "low": None, "high": None}
    assert found.agreement["coverage"] is None


def test_alpha_on_krippendorffs_own_example():
    units = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3".split()
    assert krippendorff_alpha([list(map(int, unit)) for unit in units]) == pytest.approx(0.849, abs=5e-4)


def test_a_wrong_score_saves_nothing(store):
    good = dict.fromkeys(CRITERIA, 3)
    for document, scores in [
        (1, [good]),
        (1, [good, good | {"coverage": 6}]),
        (1, [good, {}]),
        (4, [good, good]),
    ]:
        with pytest.raises(NutgrafError):
            store.rate("a", document, scores)
    assert "no ratings yet" in report(store.path).note


def test_only_the_same_study_goes_on(store):
    rate(store, "a", 1, 2, 3)
    assert len(Store.start(store.path, DOCUMENTS[::-1], METHODS[::-1], Length(sentences=1)).ratings()) == 2
    with pytest.raises(NutgrafError, match="other documents, methods or length"):
        Store.start(store.path, DOCUMENTS, METHODS, Length(sentences=2))


def test_another_file_is_never_written(tmp_path):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE patients (name)")
    before = path.read_bytes()
    with pytest.raises(NutgrafError, match="not a store of ratings"):
        Store.start(path, DOCUMENTS, METHODS, Length())
    assert path.read_bytes() == before
    assert not any(map(is_ratings_store, [path, tmp_path, tmp_path / "absent"]))


def test_a_mistyped_method_leaves_no_file(tmp_path):
    with pytest.raises(NutgrafError, match="Unknown summary method"):
        Store.start(tmp_path / "ratings.db", DOCUMENTS, ["laed"], Length())
    assert not list(tmp_path.iterdir())


def test_a_later_schema_is_refused(store):
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(NutgrafError, match="schema version 2"):
        report(store.path)
