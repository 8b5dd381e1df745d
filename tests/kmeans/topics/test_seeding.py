from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from srmquiz.authoring.planning import QuestionRequest, slot_for
from srmquiz.authoring.ranges import Ranges
from srmquiz.authoring.topic import Aim, Draw
from srmquiz.kmeans.mistakes.seeding_working import SeedingWorking
from srmquiz.kmeans.seeding import SEEDINGS, next_center, squares_of
from srmquiz.kmeans.topics import restarts, seeding


def line(*values):
    return tuple((Fraction(value),) for value in values)


@pytest.mark.parametrize("how", SEEDINGS)
def test_a_working_without_a_mistake_agrees_with_the_engine_through_ties(how):
    squares = squares_of(line(0, 1, 3, 5, 6))
    for first, second in permutations(range(5), 2):
        wanted = next_center(squares, (first,), how, 2)[second]
        assert SeedingWorking(squares, how).given((first,), second) == wanted


def test_a_third_center_is_weighted_from_the_nearer_of_two():
    data = seeding.Pick(line(0, 10, 2, 7, 11), (1, 2, 3), False, "kmeans++", Ranges())
    (part,) = seeding.ask_pick(data, Random(0)).parts
    wrongs = {wrong.mistake: wrong.value for wrong in part.wrongs}
    assert part.value == Fraction(4, 4 + 9 + 1)
    assert wrongs["first-center-only"] == Fraction(4, 4 + 49 + 121)
    assert wrongs["latest-center-only"] == Fraction(64, 64 + 9 + 1)


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("topic", [seeding.TOPIC, restarts.TOPIC], ids=lambda topic: topic.name)
def test_every_form_puts_its_key_at_any_place_among_mistakes(topic, place):
    rng = Random(place)
    for form in topic.forms:
        for difficulty in form.difficulties:
            for dim in [form.dim] if form.dim else [1, 2]:
                k = form.size(difficulty, dim)[1] or None
                request = QuestionRequest(difficulty=difficulty, form=form.name, dim=dim, k=k)
                draw, aim = (
                    Draw(slot_for(topic, request, rng), rng, (place,)),
                    Aim(place, 0, (), rng),
                )
                parts = (draft.parts[0] for _ in range(4) for _, draft in form.drafts(draw))
                laid_out = filter(None, (part.plan.options(part, aim) for part in parts))
                named = (sum(bool(option.wrongs) for option in each) for each in laid_out)
                assert any(count >= 3 for count in named), request
