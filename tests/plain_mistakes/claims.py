"""What a diagnosis says in passing about the right working and the wrong one, and if it is so."""

import re

from plain_kmeans import changed, square
from plain_mistakes.in_runs import placed
from plain_mistakes.reading import length, observations, printed_as

T, X, J = r"iteration (\d+)", r"\$x_\{?(\d+)\}?\$", r"\$c_(\d)\$"
VALUE = r"(\$[^$]*\$)"
LIST = r"((?:\$[^$]*\$(?:, | and )?)+)"
MEASURE = r"(max|total)\w* movement"


def is_nearer(right, wrong, t, i, mistaken, own, squared, near, far):
    point, centers = right.points[i - 1], right.centers(t - 1)
    gaps = [(square if squared else length)(point, centers[j - 1]) for j in (own, mistaken)]
    return gaps[0] < gaps[1] and printed_as(gaps, f"{near} {far}")


def each_is_nearer_to_another(right, wrong, t, text):
    gaps = [
        ([square(right.points[i - 1], c) for c in right.centers(t - 1)], j) for i, j in placed(text)
    ]
    return all(min(row) < row[j - 1] for row, j in gaps)


def both(read):
    """The claim ends with the wrong working's figure and the right one's."""

    def is_so(right, wrong, *cited):
        *where, mistaken, true = cited
        return printed_as(read(wrong, *where), mistaken) and printed_as(read(right, *where), true)

    return is_so


def are_the_measures(right, wrong, t, mistaken, measure, true):
    return both(lambda s: s.measured(t, measure))(right, wrong, mistaken, true)


def is_the_answer(right, wrong, shown):
    return printed_as(wrong.answers()[0], shown)


CLAIMS = {
    rf"{T} this puts {X} in cluster (\d)\. It is nearer to {J}: "
    rf"(squared )?distance {VALUE} against {VALUE}": is_nearer,
    rf"{T}: it puts (.*), though each is nearer": each_is_nearer_to_another,
    rf"{T} that puts {LIST} in the wrong": lambda right, wrong, t, moved: (
        changed(right.labels(t), wrong.labels(t)) == observations(moved)
    ),
    rf"{T}, .* makes {J} equal to {VALUE}, not {VALUE}": both(lambda s, t, j: s.centers(t)[j - 1]),
    rf"{T} they move from {LIST} to {LIST}": lambda right, wrong, t, old, new: (
        printed_as(right.centers(t - 1), old) and printed_as(right.centers(t), new)
    ),
    rf"{T}(?:, which are|\. They moved by) {LIST}": lambda right, wrong, t, moves: printed_as(
        right.moves(t), moves
    ),
    rf"{T}\b.* That gives {VALUE} where the {MEASURE} is {VALUE}": are_the_measures,
    rf"{T}\b.* the {MEASURE} .* seems to (hold|fail)": lambda right, wrong, t, measure, seems: (
        wrong.met(t, measure) == (seems == "hold") != right.met(t, measure)
    ),
    rf"{T} the {MEASURE} is (?:exactly )?{VALUE}": lambda right, wrong, t, measure, shown: (
        printed_as(right.measured(t, measure), shown) and right.met(t, measure)
    ),
    rf"{T} that gives {VALUE}, where the WCSS is {VALUE}": both(lambda s, t: s.wcss(t)),
    rf"iterations (\d+) and (\d+) that gives {LIST} instead of {LIST}": both(
        lambda s, *two: list(map(s.wcss, two))
    ),
    rf"{T} comes to {VALUE}, not {VALUE}": both(lambda s, t: s.wcss(t)),
    rf"WCSS after {T}, {VALUE}, from that [^$]*{VALUE}": lambda right, wrong, t, *two: printed_as(
        [right.wcss(t), right.wcss(t - 1)], " ".join(two)
    ),
    rf"first moves {LIST} to .* belongs to {T}": lambda right, wrong, moved, t: (
        right.switching(t - 1) == observations(moved)
    ),
    rf"Here {LIST} would change": lambda right, wrong, moved: (
        right.switching(right.asked_iteration()) == observations(moved)
    ),
    rf"(?:nearest to its own center after|centers moved in) {T}": lambda right, wrong, t: (
        not right.switching(t)
    ),
    rf"The assignments changed in {T}": lambda right, wrong, t: not right.repeated(t),
    rf"They repeat only in {T}": lambda right, wrong, t: (
        right.repeated(t) and not right.repeated(t - 1)
    ),
    rf"(?:ends the run,|already holds) after {T}": lambda right, wrong, t: right.stop() == t,
    rf"(?:and gets|which gives|difference is then|remains,) {VALUE}": is_the_answer,
    rf"That gives {VALUE}\.": is_the_answer,
    rf"chance to miss {VALUE}, not {VALUE}": both(lambda s: s.miss()),
    rf"then misses with probability {VALUE}": lambda right, wrong, shown: printed_as(
        wrong.miss(), shown
    ),
}


def untrue_claims(text, right, wrong):
    def cited(found):
        return (int(each) if each and each.isdigit() else each for each in found.groups())

    made = ((re.search(pattern, text), is_so) for pattern, is_so in CLAIMS.items())
    return [found[0] for found, is_so in made if found and not is_so(right, wrong, *cited(found))]
