"""From an entity to the lines that count as its definition."""

import fnmatch
import functools
import os
import re
from collections import defaultdict

from .commands import Command
from .facts import Entity, Facts, Place
from .tags import DECLARATIONS, Tag, Tags
from .unit import Unit

Line = tuple[str, int]
MOST_CANDIDATES = 4  # files that are parsed in search of one definition
CONDITIONAL = re.compile(rb"\s*#\s*(if|el|endif)")
# The ctags kinds that may stand in for each other in the two arms of an #if.
TWIN_KINDS = {
    "function": "fd",
    "method": "f",
    "macro": "dfvet",
    "variable": "vd",
    "enumerator": "ed",
    "member": "m",
    "type": "sucgtd",
}


class Answers:
    def __init__(
        self,
        tree: str,
        commands: dict[str, Command],
        facts: Facts,
        tags: Tags,
        generated: list[str],
        headers_only: bool,
        most_searched: int,
    ) -> None:
        self.tree, self.commands, self.facts, self.tags = tree, commands, facts, tags
        self.generated, self.headers_only, self.most_searched = (
            generated,
            headers_only,
            most_searched,
        )
        self.searched: set[str] = set()  # the units parsed in search of a definition
        self.defined: dict[str, set[Place]] = defaultdict(set)  # by USR
        self.declared: dict[str, set[Place]] = defaultdict(set)  # by USR
        self.live = {
            (path, line, entity.name)
            for (path, line, _), entities in facts.declarations.items()
            for entity in entities
        }
        for place, entities in facts.declarations.items():
            for entity in entities:
                if entity.usr:
                    self.declared[entity.usr].add(place)
                    if entity.definition:
                        self.defined[entity.usr].add(entity.definition)

    @functools.cache
    def in_corpus(self, path: str) -> bool:
        return not path.startswith("/") and not any(
            fnmatch.fnmatch(path, glob) for glob in self.generated
        )

    @functools.cache
    def source(self, path: str) -> list[bytes]:
        with open(os.path.join(self.tree, path), "rb") as file:
            return file.read().split(b"\n")

    @functools.cache
    def branches(self, path: str) -> list[tuple[int, ...]]:
        """For each line, the #if, #elif and #else lines whose arms it stands in."""
        arms: tuple[int, ...] = ()
        result = [arms]
        for number, line in enumerate(self.source(path), 1):
            if match := CONDITIONAL.match(line):
                arms = {b"if": arms + (number,), b"el": arms[:-1] + (number,), b"endif": arms[:-1]}[
                    match[1]
                ]
            result.append(arms)
        return result

    @functools.cache
    def declared_in(self, path: str) -> list[tuple[str, int, int]]:
        unit = Unit(self.tree, self.commands[path], bodies=False)
        return [] if unit.errors else unit.declared_in(path)

    @functools.cache
    def home(self, entity: Entity) -> Place | None:
        """The one place that defines it, or declares it if nothing can define it, if certain."""
        if entity.definition:
            return entity.definition
        found = set(self.defined[entity.usr])
        kinds = {"variable": "vm", "type": "sucg"}.get(entity.kind, "f")
        unseen = [
            tag
            for tag in self.tags.named[entity.name]
            if tag.kind in kinds and tag.path not in self.facts.files
        ]
        if not entity.name.isidentifier():  # an operator has too many namesakes outside its class
            unseen = [
                tag for tag in unseen if not tag.scope or f"@{tag.scope}@F@operator" in entity.usr
            ]
            unseen = (
                [tag for tag in unseen if tag.scope]
                if "@S@" in entity.usr.partition("@F@")[0]
                else unseen
            )
        candidates = {tag.path for tag in unseen if tag.path in self.commands}
        if (
            len(candidates) > MOST_CANDIDATES
            or len(self.searched | candidates) > self.most_searched
        ):
            return None
        self.searched |= candidates
        lines = {(tag.path, tag.line) for tag in unseen}
        for path in candidates:
            found |= {
                (path, line, column)
                for usr, line, column in self.declared_in(path)
                if usr == entity.usr and (path, line) in lines
            }
        if found:
            return min(found) if len(found) == 1 else None
        if entity.bodiless or (self.headers_only and not unseen):
            return min(self.declared[entity.usr], default=None)
        return None

    def twins(self, entity: Entity, home: Place) -> list[Tag]:
        """Namesakes in the same file and scope, in an arm of an #if that clang did not take."""
        path, line, _ = home
        here = [tag for tag in self.tags.named[entity.name] if tag.path == path]
        scopes = {tag.scope for tag in here if tag.line == line}
        kinds = TWIN_KINDS.get(entity.kind, "") + (
            DECLARATIONS if entity.kind not in ("member", "local") else ""
        )
        branches = self.branches(path)

        def excludes(tag: Tag) -> bool:
            if entity.kind == "macro":  # an inner arm may #undef it
                return branches[tag.line] != branches[line]
            return any(ours != theirs for ours, theirs in zip(branches[line], branches[tag.line]))

        def same_scope(tag: Tag) -> bool:
            scope_is_moot = tag.kind in "de" or entity.kind == "macro" or not scopes
            return tag.scope in scopes or (
                scope_is_moot and entity.kind not in ("member", "method")
            )

        return [
            tag
            for tag in here
            if tag.kind in kinds
            and (path, tag.line, entity.name) not in self.live
            and excludes(tag)
            and same_scope(tag)
        ]

    def pasted_lines(self, entity: Entity, home: Place) -> set[Line]:
        """The use of the macro that makes the name, and the next line that spells a part of it."""
        path, first, column = home
        for number in range(first, min(first + 4, len(self.source(path)) + 1)):
            line = self.source(path)[number - 1]
            words = re.findall(
                rb"\w{2,}", line[column - 1 :].partition(b"(")[2] if number == first else line
            )
            if any(word.decode() in entity.name for word in words):
                return {(path, first), (path, number)}
        return {(path, first)}

    def accepted(self, entity: Entity) -> set[Line] | None:
        """None for an entity that makes no fair question."""
        home = self.home(entity)
        if home is None or not self.in_corpus(home[0]):
            return None
        twins = self.twins(entity, home)
        defined_twins = {(tag.path, tag.line) for tag in twins if tag.kind not in DECLARATIONS}
        if len(defined_twins) < len(twins) and self.has_rival(entity, home):
            return None  # a stub: the other arm declares the real one, which is not compiled
        lines = {home[:2]} | defined_twins
        if not entity.spelled:
            lines |= {entity.body[:2]} if entity.body else self.pasted_lines(entity, home)
        if (
            entity.bodiless
            or not (entity.definition or self.defined[entity.usr])
            and self.headers_only
        ):
            lines |= {place[:2] for place in self.declared[entity.usr]}
        return {line for line in lines if self.in_corpus(line[0])}

    def has_rival(self, entity: Entity, home: Place) -> bool:
        return any(tag.path != home[0] and tag.kind in "fv" for tag in self.tags.named[entity.name])
