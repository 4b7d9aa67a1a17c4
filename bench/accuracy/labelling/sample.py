"""Draws the cases from the facts."""

import itertools
import random
from collections import Counter, defaultdict
from typing import Any, Iterable, Iterator

from labels import Case

from .answers import Answers, Line
from .facts import Entity, Place

CLASSES = ["function", "macro", "member", "method", "type", "enumerator", "variable", "local"]
# One round of the draw for `refs`: the classes where namesakes hurt most come up most often.
REFS_ROUND = [
    "member",
    "method",
    "local",
    "function",
    "member",
    "method",
    "type",
    "variable",
    "member",
    "method",
    "local",
    "function",
    "macro",
    "enumerator",
]
PER_TARGET, PER_NAME = 2, 4  # def cases, in each class
MOST_YES, MOST_NO, MOST_EXPECTED = 80, 160, 100


def take_turns(streams: list[Iterator[Case]], count: int) -> list[Case]:
    cases: list[Case] = []
    while len(cases) < count and (
        round_ := [case for stream in streams for case in itertools.islice(stream, 1)]
    ):
        cases += round_
    return cases[:count]


def home_first(lines: set[Line], home: Place) -> list[Line]:
    return sorted(lines, key=lambda line: (line != home[:2], line))


def by_path(places: Iterable[Place]) -> dict[str, list[list[int]]]:
    grouped = defaultdict(list)
    for path, line, column in sorted(places):
        grouped[path].append([line, column])
    return grouped


class Sampler:
    def __init__(self, answers: Answers, seed: int, askable: set[str], per_file: int) -> None:
        self.answers, self.facts, self.random = answers, answers.facts, random.Random(seed)
        self.askable, self.per_file = askable, per_file
        self.named: dict[str, dict[Place, set[Entity]]] = defaultdict(dict)
        for table in (self.facts.uses, self.facts.declarations):
            for place, entities in table.items():
                self.named[next(iter(entities)).name].setdefault(place, set()).update(entities)
        self.uses: dict[str, list[Place]] = defaultdict(list)  # by class, shuffled
        for place in self.shuffled(self.facts.uses):
            kinds = {entity.kind for entity in self.facts.uses[place]}
            kinds = kinds - {"macro"} or kinds  # `#define readl readl` stands for the function
            if (
                len(kinds) == 1
                and place not in self.facts.declarations
                and place[0] in self.askable
            ):
                self.uses[kinds.pop()].append(place)
        self.above: dict[str, set[str]] = defaultdict(set)  # what a method overrides, by USR
        for method, base in self.facts.overridden:
            self.above[method.usr].add(base.usr)

    def shuffled(self, items: Iterable[Any]) -> list[Any]:
        order = sorted(items)
        self.random.shuffle(order)
        return order

    def question(self, query: str, place: Place, entity: Entity) -> Case:
        return {
            "query": query,
            "path": place[0],
            "line": place[1],
            "col": place[2],
            "name": entity.name,
            "class": entity.kind,
            "namesakes": self.answers.tags.namesakes(entity.name, entity.kind == "local"),
        }

    def constructors(self, place: Place, entity: Entity) -> set[Line]:
        path, line, column = place
        after = self.answers.source(path)[line - 1][column - 1 + len(entity.name) :].lstrip()
        if entity.kind != "type" or after[:1] not in (b"(", b"{", b"<"):
            return set()
        called = self.facts.constructions.get((path, line, entity.name), ())
        return {line for constructor in called for line in self.answers.accepted(constructor) or ()}

    def definitions(self, kind: str) -> Iterator[Case]:
        seen: Counter[object] = Counter()
        for place in self.uses[kind]:
            entities = self.facts.uses[place]
            entity, *others = [entity for entity in entities if entity.kind == kind]
            if others or seen[entity.name] >= PER_NAME or seen["file", place[0]] >= self.per_file:
                continue
            accepted = [self.answers.accepted(each) or set() for each in entities]
            home = self.answers.home(entity)
            if not home or not all(accepted) or seen[home] >= PER_TARGET:
                continue
            lines = self.constructors(place, entity).union(*accepted)
            if place[:2] in lines:  # rows are judged by line: an echo of the question would pass
                continue
            seen.update([entity.name, ("file", place[0]), home])
            case = self.question("def", place, entity)
            case["answers"] = home_first(lines, home)
            yield case if entity.spelled else case | {"made_by_macro": True}

    def verdict(self, entity: Entity, home: Place, other: Entity) -> bool | None:
        """Is `other` this entity? None where a careful tool might say either."""
        same_usr = bool(entity.usr) and entity.usr == other.usr
        if other.definition == home and other.kind == entity.kind:
            return True
        if same_usr and other.definition is None:
            return self.answers.home(other) == home or None
        if same_usr and entity.kind != "member" or other.kind == "constructor":
            return None
        if entity.family and entity.family == other.family:
            return None
        if entity.kind == "method" and ({entity.usr} | self.above[entity.usr]) & (
            {other.usr} | self.above[other.usr]
        ):
            return None
        return False

    def references(self, kind: str) -> Iterator[Case]:
        tried: set[Entity] = set()
        asked: set[str] = set()
        for use in self.uses[kind]:
            entity, *others = self.facts.uses[use]
            occurrences = self.named[entity.name]
            if (
                others
                or entity in tried
                or entity.name in asked
                or len(occurrences) < 5
                or not entity.spelled
            ):
                continue
            tried.add(entity)
            if self.answers.tags.namesakes(entity.name, True) < 2 or not self.answers.accepted(
                entity
            ):
                continue
            home = self.answers.home(entity)
            assert home
            verdicts = {
                other: self.verdict(entity, home, other)
                for other in set().union(*occurrences.values())
            }
            for entities in occurrences.values():  # a macro that shares a token with it is no rival
                if any(verdicts[other] for other in entities):
                    verdicts.update(
                        {other: None for other in entities if other.kind == "macro" != kind}
                    )
            judged = {
                place: {verdicts[other] for other in entities}
                for place, entities in occurrences.items()
                if self.answers.in_corpus(place[0])
            }
            yes = [place for place, verdict in judged.items() if True in verdict]
            no = [place for place, verdict in judged.items() if verdict == {False}]
            if len(yes) < 3 or len(no) < 2:
                continue
            asked.add(entity.name)
            at_home = (
                judged.get(home) == {True}
                and home[0] in self.askable
                and self.random.random() < 0.5
            )
            files = {place[0] for place in yes}
            no = sorted(self.shuffled(no), key=lambda place: place[0] not in files)
            yield self.question("refs", home if at_home else use, entity) | {
                "yes": by_path(self.shuffled(yes)[:MOST_YES]),
                "no": by_path(no[:MOST_NO]),
            }

    def judged_below(self, query: str, below: set[Entity]) -> tuple[list[list[Line]], set[Line]]:
        """The lines of each one that must be listed, and the lines that may be."""
        expected: set[tuple[Line, ...]] = set()
        unjudged: set[Line] = set()
        for child in below:
            defined = {child.definition} if child.definition else set()
            places = defined if query == "derived" else self.answers.declared[child.usr]
            lines = {each[:2] for each in places}
            if child.spelled and lines and all(self.answers.in_corpus(path) for path, _ in lines):
                expected.add(tuple(sorted(lines)))
            else:
                unjudged |= {(path, line + step) for path, line in lines for step in (0, 1, 2)}
        return [list(group) for group in sorted(expected)], unjudged

    def hierarchy(self, query: str) -> Iterator[Case]:
        """`derived` or `overrides` cases."""
        below: dict[str, set[Entity]] = defaultdict(set)
        tops: dict[str, Entity] = {}
        links = self.facts.bases if query == "derived" else self.facts.overridden
        for child, top in sorted(links, key=repr):
            below[top.usr].add(child)
            tops[top.usr] = top

        def at_any_depth(usr: str) -> set[Entity]:
            return below[usr].union(*(at_any_depth(child.usr) for child in below[usr]))

        asked: Counter[str] = Counter()
        for usr in self.shuffled(tops):
            top = tops[usr]
            declaration = min(self.answers.declared[usr], default=None)
            place = top.definition if query == "derived" else declaration
            if not place or place not in self.facts.declarations or place[0] not in self.askable:
                continue
            children = below[usr] if query == "derived" else at_any_depth(usr)
            expected, unjudged = self.judged_below(query, children)
            for method in self.facts.undecided if query == "overrides" else ():
                if method.name == top.name:
                    unjudged |= {each[:2] for each in self.answers.declared[method.usr]}
            if expected and len(children) <= MOST_EXPECTED and asked[top.name] < PER_TARGET:
                asked[top.name] += 1
                case = self.question(query, place, top)
                yield case | {"expected": expected, "unjudged": sorted(unjudged)}

    def draw(self, definitions: int, references: int, hierarchies: int) -> list[Case]:
        streams = {kind: self.references(kind) for kind in CLASSES}
        return (
            take_turns([self.definitions(kind) for kind in CLASSES], definitions)
            + take_turns([streams[kind] for kind in REFS_ROUND], references)
            + take_turns([self.hierarchy("derived")], hierarchies)
            + take_turns([self.hierarchy("overrides")], hierarchies)
        )
