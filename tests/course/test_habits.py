from srmquiz.course.outputs.habits import Habit, habits_of_class, habits_of_student
from srmquiz.grading.marking import Mark


def wrong(*mistakes, ambiguous=True):
    return Mark("1", "B", "wrong", mistakes=mistakes, ambiguous=ambiguous)


def test_one_ambiguous_answer_proves_nothing():
    assert habits_of_student([wrong("max", "rare"), wrong("squared", "rare")]) == []


def test_a_repeated_likeliest_mistake_outranks_one_certain_answer():
    answers = [wrong("squared", ambiguous=False), wrong("max", "rare"), wrong("max", "rare")]
    assert habits_of_student(answers) == [Habit("max", 1, 2, 0), Habit("squared", 1, 1, 1)]


def test_an_answer_that_takes_two_mistakes_shows_both():
    habits = habits_of_student([wrong("max", "squared", ambiguous=False)])
    assert [habit.mistake for habit in habits] == ["max", "squared"]


def test_a_class_establishes_what_none_of_its_students_does():
    script = [wrong("max", "rare")]
    assert habits_of_class([script] * 2) == []
    one_student = [wrong("squared", ambiguous=False)] * 5
    assert habits_of_class([one_student, *[script] * 3]) == [
        Habit("max", 3, 3, 0),
        Habit("squared", 1, 5, 5),
    ]
