import csv
import random

import pytest

SUBJECTS = {
    "lung": "airway inhaler spirometry bronchodilator wheeze emphysema sputum",
    "sugar": "insulin glucose metformin pancreas glycaemia islet retinopathy",
    "crop": "wheat drought irrigation harvest fertilizer soil seedling",
}


@pytest.fixture(scope="session")
def texts():
    """Makes (subject, text) pairs, the subjects taking turns."""

    def make(count):
        chance = random.Random(0)
        for number in range(count):
            subject = list(SUBJECTS)[number % len(SUBJECTS)]
            picks = (chance.sample(SUBJECTS[subject].split(), 3) for _ in range(4))
            yield subject, " ".join(f"The {a} and the {b} changed with the {c}." for a, b, c in picks)

    return make


@pytest.fixture
def table(tmp_path, texts):
    """Writes a CSV file with so many rows."""

    def write(count, name="in.csv"):
        with (tmp_path / name).open("w", newline="") as file:
            rows = ((f"{number:05}", text) for number, (_, text) in enumerate(texts(count)))
            csv.writer(file).writerows([("id", "text"), *rows])
        return tmp_path / name

    return write
