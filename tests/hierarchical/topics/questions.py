"""Drawn questions of a form, and what they tell of each mistake."""

from functools import cache

from srmquiz.authoring.planning import QuestionRequest
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.subjects import CATALOGUE


@cache
def drawn(topic, form):
    levels = CATALOGUE.topics[topic].form_named(form).difficulties
    requests = [QuestionRequest([topic], 6, level, form=form) for level in levels]
    return QuizMaker(CATALOGUE, workers=1).make(QuizRequest(requests), 16, 1).versions[0].questions


def told(question):
    (part,) = question.parts
    return [(w.mistake, w.diagnosis, part.answer_kind.restore(w.value)) for w in part.mistaken]
