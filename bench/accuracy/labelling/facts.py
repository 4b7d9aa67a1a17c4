"""What clang knows about the identifiers spelled in a tree: which entity each one means."""

from dataclasses import dataclass, field
from typing import NamedTuple

Place = tuple[str, int, int]  # path in the tree, line, byte column


class Entity(NamedTuple):
    name: str
    kind: str  # a value of KINDS, or "local"
    usr: str  # clang's name for it across translation units
    definition: Place | None  # None where this unit sees only a declaration
    spelled: bool  # False where a macro makes the name: `definition` is then the macro's use
    body: Place | None  # where such a name stands in the macro's body, unless it is pasted
    family: str  # shared by a class template and its specialisations
    bodiless: bool  # a pure virtual method or a static data member: its declaration will do


@dataclass
class Site:
    """A place of one of the hard classes, and all that it was seen to mean."""

    name: str
    form: str
    entities: set[Entity] = field(default_factory=set)
    also: set[Entity] = field(default_factory=set)  # other right answers
    witnesses: set[object] = field(default_factory=set)  # a few expansions or instantiations


@dataclass
class Facts:
    units: list[str] = field(default_factory=list)
    files: set[str] = field(default_factory=set)
    uses: dict[Place, set[Entity]] = field(default_factory=dict)
    declarations: dict[Place, set[Entity]] = field(default_factory=dict)
    # The constructors that are called, by path, line and class.
    constructions: dict[tuple[str, int, str], set[Entity]] = field(default_factory=dict)
    bases: set[tuple[Entity, Entity]] = field(default_factory=set)  # class, direct base
    overridden: set[tuple[Entity, Entity]] = field(default_factory=set)  # method, overridden one
    undecided: set[Entity] = field(default_factory=set)  # may override in a dependent base
    # Filled for the hard classes alone:
    sites: dict[tuple[str, Place], Site] = field(default_factory=dict)  # by class and place
    instantiations: set[str] = field(default_factory=set)  # USRs of those already walked
