import inspect
import subprocess
import sys

import pytest

import srmquiz


@pytest.mark.parametrize("name", ["solve", "landscape", "hclust", "generate", "grade"])
def test_every_parameter_and_the_result_are_documented(name):
    function = getattr(srmquiz, name)
    wanted = [*inspect.signature(function).parameters, "Returns"]
    assert [each for each in wanted if f"{each}:" not in function.__doc__] == []


def test_dir_lists_everything_and_nothing_is_loaded_before_it_is_needed():
    code = """
import sys, srmquiz
assert {"solve", "landscape", "hclust", "generate", "grade", "UserError"} <= set(dir(srmquiz))
assert "srmquiz.api" not in sys.modules
srmquiz.solve([0, 1], [0])._repr_html_()
assert "pandas" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
