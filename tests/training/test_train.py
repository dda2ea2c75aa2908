import json
import sys
from random import Random

import numpy as np
import pytest

import nutgraf
from nutgraf.evaluation.data import from_document
from nutgraf.models import store
from nutgraf.training.run import train
from nutgraf.training.summaries.fit import train_summaries
from nutgraf.training.tagger import align

NOUNS = "pump valve belt motor filter gauge cable switch bearing gasket nozzle sensor".split()


def inspection(random):
    """A log in which only the verdict matters, wherever it stands."""
    lines = [f"The {a} was checked beside the {b}." for a, b in (random.sample(NOUNS, 2) for _ in range(14))]
    verdict = f"Verdict: replace every {random.choice(NOUNS)} soon."
    lines.insert(random.randrange(5, 12), verdict)
    return {"text": " ".join(lines), "summary": verdict}


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    path, random = tmp_path_factory.mktemp("logs") / "logs.jsonl", Random(0)
    path.write_text("\n".join(json.dumps(inspection(random)) for _ in range(60)))
    return path


def test_a_tuned_model_learns_what_its_references_want(logs, tmp_path, article):
    train("summaries", [logs], tmp_path / "model")
    unseen = [inspection(Random(seed)) for seed in range(100, 110)]

    def right(model):
        return sum(nutgraf.summarize(log["text"], sentences=1, model=model).text == log["summary"] for log in unseen)

    assert (right(tmp_path / "model"), right(None) < 5) == (10, True)
    assert nutgraf.brief(article, model=tmp_path / "model").aim[0].text.startswith("The aim")


def test_training_from_scratch_is_seeded(article):
    first, second = (train_summaries([from_document(article)] * 10, seed=3) for _ in range(2))
    assert np.array_equal(first.cues.table, second.cues.table)
    assert np.array_equal(first.pairs.layers[0][0], second.pairs.layers[0][0])


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="gensim does not build on Python 3.14")
def test_own_vectors_are_used(logs, tmp_path):
    train("vectors", [logs], tmp_path / "own.npz")
    text = "The pump hit the valve. The belt hit the motor. Aspirin lowers fever."
    scores = nutgraf.summarize(text, method="wordrank", model=tmp_path / "own.npz").scores
    assert [each.score == 0 for each in scores] == [False, False, True]
    with pytest.raises(nutgraf.InputError, match="model for vectors"):
        nutgraf.summarize(text, model=tmp_path / "own.npz")


def test_mistakes_are_caught_before_anything_is_written(logs, tmp_path, article):
    before = logs.read_bytes()
    store.save(tmp_path / "old", "summaries", 99, {})
    for data, out, message in [
        (logs, logs, "not a model"),
        (logs, tmp_path / "old", "--overwrite"),
        (logs, tmp_path / "absent" / "model", "no folder"),
        (article.source, tmp_path / "new", "10 or more"),
        (tmp_path / "absent.csv", tmp_path / "new", "absent.csv"),
    ]:
        with pytest.raises(nutgraf.NutgrafError, match=message):
            train("summaries", [data], out)
    assert (logs.read_bytes(), (tmp_path / "new").exists()) == (before, False)
    with pytest.raises(nutgraf.InputError, match="format 99"):
        nutgraf.summarize("Text.", model=tmp_path / "old")


def test_treebank_tokens_are_aligned_with_ours():
    sentence = {"tokens": ["Rats", "do", "n't", "grow", "."], "xpos": ["NNS", "VBP", "RB", "VB", "."]}
    _, lengths, tags = align([sentence, sentence])
    assert (lengths.tolist(), tags.tolist()) == ([3, 3], [0, 2, 2] * 2)
