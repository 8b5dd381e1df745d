"""Frozen dataclasses that are quick to define and to make.

`dataclass(frozen=True)` compiles six methods for each class, which slows every command's start.
Here only `__init__` is compiled, and it is mypy that refuses an assignment to a field.
"""

from dataclasses import dataclass, field, fields, is_dataclass
from operator import attrgetter
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Compared, hashed and printed by its fields, unless the class says otherwise."""
    # Without a docstring, `dataclass` would take as long again to write one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    record: object = dataclass(repr=False, eq=False)(cls)
    assert is_dataclass(record)
    declared = fields(record)
    compared = [each.name for each in declared if each.compare]
    identity = attrgetter(*compared) if compared else lambda self: ()

    def equals(self: T, other: object) -> object:
        return identity(self) == identity(other) if type(other) is type(self) else NotImplemented

    def hashed(self: T) -> int:
        return hash(identity(self))

    def printed(self: T) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in declared if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"

    for name, method in {"__eq__": equals, "__hash__": hashed, "__repr__": printed}.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls
