"""A mix asks in the proportions and the forms of a real exam."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from srmquiz.authoring.topic import Topic


@dataclass(frozen=True)
class Share:
    """So many of the exam's questions are like these forms of this topic. No form means any."""

    questions: int
    topic: str
    forms: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mix:
    name: str
    summary: str
    shares: tuple[Share, ...]
    """Any run of neighbours gets its due to within one question, so related ones stand together."""

    def topics(self, known: Mapping[str, Topic]) -> list[Topic]:
        """Each once, with only the forms that the mix asks."""
        names = dict.fromkeys(share.topic for share in self.shares)
        return [_narrowed(known[n], [s for s in self.shares if s.topic == n]) for n in names]

    def each_share(self, known: Mapping[str, Topic]) -> list[Topic]:
        return [_narrowed(known[share.topic], [share]) for share in self.shares]

    def drawn(self, count: int, known: Mapping[str, Topic], rng: Random) -> list[Topic]:
        """Takes the exam's questions at even steps from a random start, and shuffles them.

        So each share gets its due on average, and never a whole question more or less.
        """
        shares = zip(self.shares, self.each_share(known), strict=True)
        exam = [topic for share, topic in shares for _ in range(share.questions)]
        start = rng.randrange(len(exam))
        taken = [exam[(start + step * len(exam)) // count] for step in range(count)]
        return rng.sample(taken, count)


def _narrowed(topic: Topic, shares: Sequence[Share]) -> Topic:
    names = {name for share in shares for name in share.forms or topic.form_names}
    return replace(topic, forms=[form for form in topic.forms if form.name in names])
