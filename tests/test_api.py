import inspect

import pytest

import srmquiz


@pytest.mark.parametrize("name", ["solve", "hclust", "generate", "grade"])
def test_every_parameter_and_the_result_are_documented(name):
    function = getattr(srmquiz, name)
    wanted = [*inspect.signature(function).parameters, "Returns"]
    assert [each for each in wanted if f"{each}:" not in function.__doc__] == []
