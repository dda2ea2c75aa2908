from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import nutgraf

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=HealthCheck,
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def article():
    return nutgraf.read(Path(__file__).parents[1] / "examples" / "article.xml")
