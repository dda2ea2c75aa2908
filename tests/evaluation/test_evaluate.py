import csv
import json
import re
import shutil
from pathlib import Path

import pytest

import nutgraf
from nutgraf.cli.app import main
from nutgraf.evaluation import summaries, task
from nutgraf.evaluation.ratings_store import CRITERIA, Store
from nutgraf.render import render
from nutgraf.render.report_files import write_report
from nutgraf.summarizers.budget import Length

ARTICLE = Path(__file__).parents[2] / "examples" / "article.xml"
ROWS = [
    {
        "id": "=1+1",
        "text": "Aspirin lowers stroke risk. Rain fell all day. Doctors prescribe aspirin widely.",
        "summary": "Aspirin lowers stroke risk.",
        "keyphrases": ["aspirin", "prescribe", "penguins"],
    },
    {
        "id": "b",
        "text": "Parking opens at nine. The dog ran. A cat slept.",
        "summary": "A cat slept. The dog ran.",
        "keyphrases": ["cats"],
    },
]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def data(tmp_path):
    return write_rows(tmp_path / "data.jsonl", ROWS)


def test_scores_are_those_of_the_summaries(data):
    report = nutgraf.evaluate(data, methods=["oracle", "lead"], words=6)
    assert report.values("lead", "rouge1_f1") == [1, 0]
    assert report.values("oracle", "rougeLsum_f1") == [1, 1]
    assert report.values("oracle", "rougeL_f1") == [1, 0.5]
    assert report.statistics["oracle"]["rouge1_f1"].difference == 0.5
    lead = report.statistics["lead"]
    assert lead["subjectivity_rms"].mean == pytest.approx(lead["subjectivity_squared"].mean ** 0.5)
    assert "|words:6|stem:porter|tokens:unicode|" in report.signature


def test_a_share_of_the_sentences(data):
    assert nutgraf.evaluate(data, "lead", sentence_ratio=0.6).values("lead", "sentences") == [2, 2]


def test_each_document_is_analysed_once(data, monkeypatch):
    seen = []
    monkeypatch.setattr(task, "analyze", lambda text, language: seen.append(text.text) or nutgraf.analyze(text))
    nutgraf.evaluate(data, "all")
    assert seen[1:] == [row["text"] for row in ROWS]


def test_bare_text_has_no_title_or_headings(monkeypatch):
    seen = []
    monkeypatch.setattr(task, "analyze", lambda text, language: seen.append(text) or nutgraf.analyze(text))
    assert "input:bare" in nutgraf.evaluate(ARTICLE, "lead", bare=True).signature
    assert seen[-1] == nutgraf.read(ARTICLE).text


def test_workers_give_the_same_scores(data):
    alone, shared = (nutgraf.evaluate(data, ["textrank"], jobs=jobs) for jobs in (1, 2))
    assert [row.output for row in alone.rows] == [row.output for row in shared.rows]
    assert alone.statistics["textrank"]["rouge2_f1"] == shared.statistics["textrank"]["rouge2_f1"]


def test_what_is_left_out_is_counted_and_named(tmp_path):
    xml = ARTICLE.read_text()
    shutil.copy(ARTICLE, tmp_path)
    (tmp_path / "broken.xml").write_text(xml[:300])
    (tmp_path / "no-body.xml").write_text(re.sub("<body>.*</body>", "", xml, flags=re.S))
    (tmp_path / "no-abstract.xml").write_text(re.sub("<abstract>.*</abstract>", "", xml, flags=re.S))
    report = nutgraf.evaluate(tmp_path, "lead")
    assert [Path(each.source).name for each in report.failures + report.skipped] == [
        "broken.xml",
        "no-body.xml",
        "no-abstract.xml",
    ]
    assert "1 scored, 2 failed, 1 skipped" in render(report, "text")
    assert "no-body.xml has an abstract and no body" in report.note
    with pytest.raises(nutgraf.InputError, match="no body"):
        nutgraf.evaluate(tmp_path / "no-body.xml")
    assert nutgraf.evaluate(tmp_path, "lead", limit=1).failures == ()


def test_a_method_that_fails_costs_one_document_for_all_methods(data, monkeypatch):
    def summarize(analysis, method, **options):
        if method == "tfidf" and "Parking" in analysis.document.text:
            raise ZeroDivisionError
        return nutgraf.summarize(analysis, method=method, **options)

    monkeypatch.setattr(summaries, "summarize", summarize)
    report = nutgraf.evaluate(data, ["lead", "tfidf"])
    assert [row.id for row in report.rows] == ["=1+1", "=1+1"]
    assert "data.jsonl#2 could not be scored" in report.failures[0].message


def test_mixed_splits_are_pointed_out(tmp_path):
    rows = [row | {"split": name} for row, name in zip(ROWS, ("train", "dev"), strict=True)]
    assert "--split" in nutgraf.evaluate(write_rows(tmp_path / "x.jsonl", rows), "lead").note


def test_another_tools_summaries(data, tmp_path):
    table = write_rows(tmp_path / "t.jsonl", [row | {"prediction": row["summary"]} for row in ROWS[::-1]])
    (lines := tmp_path / "lines.txt").write_bytes(b"\r\nThe dog ran. A cat slept.\r\n")
    (folder := tmp_path / "folder").mkdir()
    for row in ROWS:
        (folder / f"{row['id']}.txt").write_text(row["summary"])
    report = nutgraf.evaluate(data, summaries=[table, lines, folder])
    assert {name: report.values(name, "rougeLsum_f1") for name in report.statistics} == {
        "t": [1, 1],
        "lines": [0, 1],
        "folder": [1, 1],
    }
    lines.write_text("One.\nTwo.\nThree.\n")
    with pytest.raises(nutgraf.InputError, match="3 summaries for 2 documents"):
        nutgraf.evaluate(data, summaries=lines)
    (folder / "b.txt").unlink()
    assert "has no summary in" in nutgraf.evaluate(data, summaries=folder).note


def test_keywords(data):
    report = nutgraf.evaluate(data, ["rake"], task="keywords")
    found = [each.text for each in nutgraf.keywords(ROWS[1]["text"], method="rake")]
    assert report.rows[1].output.split("\n") == found
    assert report.rows[1].scores["own_precision"] == found.count("cat") / len(found)
    assert [len(report.values("rake", f"{kind}_f1")) for kind in ("nouns", "verbs")] == [2, 1]


def test_articles_need_three_keywords(tmp_path):
    (tmp_path / "two.xml").write_text(re.sub("(<kwd>.*?</kwd>\\s*)+", "<kwd>a</kwd><kwd>b</kwd>", ARTICLE.read_text()))
    shutil.copy(ARTICLE, tmp_path)
    report = nutgraf.evaluate(tmp_path, "rake", task="keywords")
    assert (report.documents, len(report.skipped)) == (1, 1)


def test_similarity_has_controls_of_the_combined_lists_length():
    rows = {row.method: row for row in nutgraf.evaluate(ARTICLE, "bm25", task="similarity").rows}
    count = rows["combined"].scores["keywords"]
    assert list(rows)[-3:] == ["combined", "same length", f"fixed {count}"]
    assert rows["same length"].scores == rows[f"fixed {count}"].scores
    assert rows["same length"].output.startswith(rows["text keywords"].output)
    assert rows["combined"].scores["to bm25 summary"] == pytest.approx(rows["bm25 summary"].scores["to combined"])


def test_a_model_goes_only_to_the_methods_that_take_it(data, tmp_path):
    (model := tmp_path / "words.txt").write_text("2 2\ndog 1 0\ncat 1 0.1\n")
    report = nutgraf.evaluate(data, ["wordrank", "lead"], model=model, sentences=2)
    assert report.rows[2].output == "The dog ran.\nA cat slept."
    assert "model:words.txt@" in report.signature
    with pytest.raises(nutgraf.OptionError, match="none of the methods"):
        nutgraf.evaluate(data, ["lead"], model=model)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"methods": ["nope"]}, "Unknown summary method"),
        ({"baseline": "nope"}, "Unknown summary method"),
        ({"task": "nope"}, "Unknown task"),
        ({"task": "keywords", "words": 5}, "no use for words"),
        ({"task": "similarity", "methods": ["bm25", "lead"]}, "one method"),
        ({"words": 5, "sentence_ratio": 0.1}, "one way only"),
        ({"sentence_ratio": 8}, "at most 1"),
        ({"language": "nope"}, "nope"),
        ({"limit": 0}, "limit"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_bad_options(data, options, message):
    with pytest.raises(nutgraf.OptionError, match=message):
        nutgraf.evaluate(data, **options)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["evaluate", *map(str, arguments)])
    return stop.value.code, *capsys.readouterr()


@pytest.mark.parametrize("name", ["summaries", "keywords", "similarity"])
def test_the_report_folder(name, data, tmp_path, capsys):
    write_rows(data, [*ROWS, {"id": "empty", "text": ""}])
    status, out, err = run(capsys, data, "--task", name, "--report", folder := tmp_path / "new" / "out")
    assert (status, f"task:{name}" in out, "data.jsonl#3" in err) == (0, True, True)
    page = (folder / "report.html").read_text("utf-8")
    assert page.count('<img src="data:image/svg+xml') == len(list(folder.glob("*.pdf"))) == 3
    assert "data.jsonl#3" in page
    with (folder / "per-document.csv").open(encoding="utf-8-sig", newline="") as file:
        *scored, failed = csv.DictReader(file)
    assert len(scored) == len(json.loads((folder / "report.json").read_bytes())["rows"])
    assert (scored[0]["id"], "#3" in failed["error"]) == ("'=1+1", True)


def test_a_name_stays_text(data):
    report = nutgraf.evaluate(data.rename(data.with_name("a&lt;b_c_.jsonl")), "lead")
    assert "a&amp;lt;b" in report._repr_html_()
    assert "b\\_c\\_" in render(report, "markdown")


def test_a_report_is_not_written_over_a_file(data, capsys):
    status, _, err = run(capsys, data, "--report", data)
    assert (status, "takes a folder" in err) == (1, True)


def test_a_store_of_ratings_is_reported(tmp_path, capsys):
    store = Store.start(tmp_path / "ratings.db", [nutgraf.read(ARTICLE)], ["lead"], Length(words=30))
    store.rate("first", 1, [dict.fromkeys(CRITERIA, 4)])
    status, out, _ = run(capsys, store.path, "--report", tmp_path / "out")
    assert (status, "4.00" in out, (tmp_path / "out" / "report.html").exists()) == (0, True, True)


def test_an_earlier_report_is_replaced_only_on_request(data, tmp_path, capsys):
    folder = tmp_path / "out"
    folder.mkdir()
    for name in ("report.json", "chart-pairs.pdf", "notes.txt"):
        (folder / name).write_text("earlier")
    status, out, err = run(capsys, data, "--report", folder)
    assert (status, out, "--overwrite" in err, "Scoring" in err) == (1, "", True, False)
    with pytest.raises(nutgraf.OptionError, match="already exists"):
        write_report(nutgraf.evaluate(data, "lead"), folder)
    assert (folder / "report.json").read_text() == "earlier"
    assert run(capsys, data, "--method", "lead", "--report", folder, "--overwrite")[0] == 0
    assert [path.name for path in folder.iterdir() if path.read_bytes() == b"earlier"] == ["notes.txt"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_limit_counts_scored_documents(data, jobs):
    write_rows(data, [ROWS[0] | {"keyphrases": []}, ROWS[1]] * 4)
    report = nutgraf.evaluate(data, task="keywords", limit=3, jobs=jobs)
    assert (report.documents, len(report.skipped), report.baseline) == (3, 3, "pagerank")


def test_one_document_has_no_interval_or_test(data):
    one, two = (render(nutgraf.evaluate(data, ["lead", "oracle"], limit=n), "text") for n in (1, 2))
    for word in ("interval", "randomization", "deviation"):
        assert (word in one, word in two) == (False, True)
    assert "ROUGE-Lsum" in one
