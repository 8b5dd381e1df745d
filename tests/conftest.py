from random import Random

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support", "platform_readers")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=120
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user-data"))
    monkeypatch.setenv("COLUMNS", "80")
    # A command given no seed draws one, and a test must go the same way every time.
    monkeypatch.setattr("secrets.randbits", Random(0).getrandbits)
