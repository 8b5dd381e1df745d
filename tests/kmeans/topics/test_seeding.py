import re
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
from support import questions_on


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


def test_a_mistake_that_lands_beside_the_key_is_recognised_and_rules_the_ranges_out():
    ranges = Ranges(ends=list(map(Fraction, ["0.01", "0.02", "0.03", "0.05", "0.07", "0.1"])))
    data = seeding.Pick(line(0, 3, 8, 4, -5), (1, 2), True, "kmeans++", ranges)
    (part,) = seeding.ask_pick(data, Random(0)).parts
    assert part.value == (Fraction(9, 114) + Fraction(9, 99)) / 5
    doubled = {wrong.mistake: wrong.value for wrong in part.wrongs}["one-order-doubled"]
    assert doubled == 2 * Fraction(9, 114) / 5
    assert part.plan.options(part, Aim(2, 0, (), Random(0))) is None


def test_a_quoted_result_lies_in_the_range_that_it_explains():
    quoted = [
        (Fraction(found[1]), *map(Fraction, choice.range))
        for question in questions_on("seeding")
        for choice in question.parts[0].choices
        if (found := re.search(r"That gives \$([\d.]+)\$", choice.diagnosis or ""))
    ]
    assert quoted
    assert all(low <= value < high for value, low, high in quoted)


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("topic", [seeding.TOPIC, restarts.TOPIC], ids=lambda topic: topic.name)
def test_every_form_finds_mistakes_for_its_options_whatever_place_is_drawn(topic, place):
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
                parts = (draft.parts[0] for _ in range(8) for _, draft in form.drafts(draw))
                laid_out = filter(None, (part.plan.options(part, aim) for part in parts))
                named = (sum(bool(option.wrongs) for option in each) for each in laid_out)
                assert any(count >= 3 for count in named), request
