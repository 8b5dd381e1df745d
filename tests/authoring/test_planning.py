import pytest

from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.subjects import CATALOGUE


@pytest.mark.parametrize(
    "topic, form", [("tolerance", "whether"), ("ties", "centers"), ("measures", "beside")]
)
def test_a_form_that_is_easy_to_guess_on_a_line_comes_there_only_by_name(topic, form):
    def forms(**asked):
        slots = plan([QuestionRequest([topic], 60, dim=1, **asked)], 1, CATALOGUE)
        return {slot.form for slot in slots}

    assert form not in forms()
    assert forms(form=form) == {form}
