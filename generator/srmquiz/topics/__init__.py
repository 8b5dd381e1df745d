"""The catalogue. Each module here is one topic, found by its `TOPIC`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from srmquiz.authoring.topic import Topic
from srmquiz.errors import unknown


@cache
def catalogue() -> dict[str, Topic]:
    topics = [import_module(f"{__name__}.{found.name}").TOPIC for found in iter_modules(__path__)]
    return {topic.name: topic for topic in sorted(topics, key=lambda topic: topic.position)}


def topic_named(name: str) -> Topic:
    spelt = name.strip().lower().replace("_", "-").replace(" ", "-")
    if spelt not in catalogue():
        raise unknown("topic", name, catalogue())
    return catalogue()[spelt]


def topics_named(names: list[str]) -> list[Topic]:
    """In the order given, with `all` standing for the catalogue."""
    found: list[Topic] = []
    for name in (each for several in names for each in several.split(",")):
        found += catalogue().values() if name.strip().lower() == "all" else [topic_named(name)]
    return found


def default_topics() -> list[Topic]:
    """The stopping-rule topics that make one question of one part."""
    return [t for t in catalogue().values() if t.group == "stopping rules" and t.name != "trace"]
