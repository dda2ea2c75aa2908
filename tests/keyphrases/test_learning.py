from random import Random

import pytest

import nutgraf
from nutgraf import Document, InputError
from nutgraf.evaluation.data import Example
from nutgraf.keyphrases.learned import shipped_model
from nutgraf.language.lemmas import lemma_key
from nutgraf.training.keywords import train_keywords

THINGS = "valve pump turbine boiler piston gasket nozzle rotor gearbox sensor cable furnace".split()


def report(seed):
    """The keyphrase is the part named last and once, which no general model would choose."""
    first, second, last = Random(seed).sample(THINGS, 3)
    text = f"The {first} was new. The {first} and the {second} were fine. We replaced the {last}."
    return Example(str(seed), (Document(text),), keyphrases=(last,))


@pytest.mark.parametrize("adapts", [False, True])
def test_a_few_dozen_documents_teach_a_users_own_taste(tmp_path, adapts):
    path = tmp_path / "own.npz"
    train_keywords(map(report, range(40)), start=shipped_model() if adapts else None).save(path)
    unseen = [report(seed) for seed in range(100, 110)]

    def hits(**options):
        return sum(nutgraf.keywords(each.document, **options)[0].text in each.keyphrases for each in unseen)

    assert hits(model=path) >= 9 > 3 >= hits()


def test_the_same_seed_gives_the_same_model(tmp_path):
    for name in "ab":
        train_keywords(map(report, range(6))).save(tmp_path / name)
    document = report(50).document
    assert nutgraf.keywords(document, model=tmp_path / "a") == nutgraf.keywords(document, model=tmp_path / "b")


def test_a_summary_teaches_but_none_of_its_words_is_stored():
    stories = [
        Example(each.id, each.documents, (f"It was the {each.keyphrases[0]}.",)) for each in map(report, range(6))
    ]
    assert lemma_key("valve", "en") not in train_keywords(stories).precedents.keys.tolist()
    assert lemma_key("valve", "en") in train_keywords(map(report, range(6))).precedents.keys.tolist()


@pytest.mark.parametrize("keyphrases", [(), ("absent phrase",)])
def test_data_without_usable_labels_is_refused(keyphrases):
    with pytest.raises(InputError, match="keyphrases"):
        train_keywords(Example(str(n), report(n).documents, keyphrases=keyphrases) for n in range(10))
