"""What reports and practice call the topics."""

from srmquiz.quiz.model import OWN_TOPIC, Words
from srmquiz.render.templates import load_templates
from srmquiz.subjects import CATALOGUE


def test_every_topic_has_a_title_of_its_own():
    titles = load_templates().exports("topics.md.j2")["titles"]
    assert set(titles) == {*CATALOGUE.topics, OWN_TOPIC}
    assert len(set(titles.values())) == len(titles)


def test_a_title_is_in_the_instructors_words():
    templates = load_templates(None, Words(term="centroid"))
    assert templates.say("topics.md.j2", "title", "movement") == "Movement of the centroids"
