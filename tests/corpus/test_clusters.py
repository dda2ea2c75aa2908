import json

import polars as pl
import pytest

from nutgraf import InputError, OptionError
from nutgraf.cli.app import main
from nutgraf.corpus.clusters import cluster
from nutgraf.corpus.search import search


def write(path, summaries):
    rows = [
        {"id": id, "summary": text, "keywords": [word for word in text.split() if len(word) > 7][:3]}
        for id, text in summaries.items()
    ]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.fixture(scope="module")
def table(tmp_path_factory, texts):
    rows = {f"{subject} {n}": text.replace(".", "") for n, (subject, text) in enumerate(texts(45))}
    rows |= {"both": "insulin glucose islet wheat drought soil", "blank": ""}
    return write(tmp_path_factory.mktemp("clusters") / "t.jsonl", rows)


def subjects(group):
    return {member.id.split()[0] for member in group.members}


def test_the_groups_and_their_number_are_found(table):
    found = cluster(table)
    assert sorted(sorted(subjects(each) - {"both"}) for each in found) == [["crop"], ["lung"], ["sugar"]]
    assert sum(len(each.members) for each in found) == 46
    assert found.ungrouped == ("blank",)
    [sugar] = (each for each in found if "sugar" in subjects(each))
    assert set(sugar.keywords) == {"metformin", "pancreas", "glycaemia", "retinopathy"}
    assert found.to_dict() == cluster(table).to_dict()


def test_a_row_on_two_subjects_overlaps(table):
    found = cluster(table, groups=3, overlap=True)
    assert sorted(sorted(subjects(each)) for each in found) == [["both", "crop"], ["both", "sugar"], ["lung"]]


@pytest.mark.parametrize("summaries", [["insulin"], ["insulin", "wheat"], ["insulin dose"] * 12])
def test_too_little_to_tell_apart_is_one_group(tmp_path, summaries):
    found = cluster(write(tmp_path / "t.jsonl", dict(enumerate(summaries, 1))))
    assert [len(each.members) for each in found] == [len(summaries)]
    assert found.picture().startswith(b"\x89PNG")


def test_what_cannot_be_grouped_is_refused(table, tmp_path):
    with pytest.raises(OptionError, match="Ask for fewer"):
        cluster(table, groups=100)
    with pytest.raises(InputError, match="nothing to group"):
        cluster(write(tmp_path / "t.jsonl", {"a": ""}))


def test_the_command_writes_members_and_a_picture(table, tmp_path, capsys):
    command = ["cluster", str(table), "--out", str(tmp_path / "m.csv"), "--picture", str(tmp_path / "m.svg")]
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--groups", "2"])
    assert set(pl.read_csv(tmp_path / "m.csv")["cluster"]) == {1, 2}
    assert "2 groups of 46 documents" in (tmp_path / "m.svg").read_text()
    for again, message in [
        (command, "already exists"),
        ([*command[:3], str(table), "--overwrite"], "inputs"),
    ]:
        with pytest.raises(SystemExit, match="1"):
            main(again)
        assert message in capsys.readouterr().err


def test_hits_and_groups_are_drawn_in_a_notebook_as_text(tmp_path):
    (table := tmp_path / "a.csv").write_text("id,title,summary,keywords\n1,<i>Cats</i>,Cats purr.,<i>cats</i>\n")
    for result in (search(table, "cats"), cluster(table)):
        assert "&lt;i&gt;cats&lt;/i&gt;" in result._repr_html_().lower()
