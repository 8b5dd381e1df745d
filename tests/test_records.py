import pickle
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Pair:
    left: int
    right: int = 0
    note: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True)
class Named(Pair):
    def __repr__(self):
        return "named"


def test_records_are_equal_by_class_and_compared_fields():
    assert len({Pair(1, 2), Pair(1, 2, "aside"), Pair(2, 1), Named(1, 2)}) == 3
    assert Pair(1, 2) != (1, 2)


def test_a_record_prints_its_fields_unless_it_has_its_own_repr():
    assert (repr(Pair(1, note="aside")), repr(Named(1))) == ("Pair(left=1, right=0)", "named")


def test_a_record_can_be_copied_with_changes_and_sent_to_another_process():
    assert pickle.loads(pickle.dumps(replace(Pair(1), right=5))) == Pair(1, 5)
