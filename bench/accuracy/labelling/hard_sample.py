"""Draws the cases of the hard classes."""

import functools
import os
import re
from collections import Counter, defaultdict
from typing import Iterator

from labels import Case

from .answers import Answers, Line
from .facts import Entity, Place, Site
from .hard_unit import WITNESSES
from .sample import MOST_NO, MOST_YES, PER_TARGET, Sampler
from .sample import by_path, home_first, take_turns

CLASSES = ["operator", "constructor", "auto", "include", "macro_body", "dependent"]


def target(entity: Entity) -> tuple[str, object]:
    """The same for all the views of one entity, in any unit, expansion or instantiation."""
    if entity.kind == "local" and entity.body:
        return entity.kind, entity.body
    if entity.kind in ("function", "method", "constructor", "variable") and not entity.definition:
        return entity.kind, entity.usr
    return entity.kind, entity.definition or entity.usr


class HardSampler(Sampler):
    def __init__(self, answers: Answers, seed: int, askable: set[str], per_file: int) -> None:
        super().__init__(answers, seed, askable, per_file)
        self.files: dict[str, list[str]] = defaultdict(list)  # by base name
        for folder, _, names in os.walk(answers.tree):
            for name in names:
                self.files[name].append(os.path.join(folder, name))
        self.sites: dict[str, dict[Place, Site]] = {
            kind: {} for kind in CLASSES
        }  # those with one meaning
        for kind, place in self.shuffled(self.facts.sites):
            site = self.facts.sites[kind, place]
            if kind == "include":
                site.form = "shared_name" if self.namesakes(kind, site) > 1 else "unique_name"
            if answers.in_corpus(place[0]) and self.is_certain(kind, place, site):
                self.sites[kind][place] = site

    def is_certain(self, kind: str, place: Place, site: Site) -> bool:
        entity = self.meaning(site)
        if len({target(each) for each in site.entities}) > 1 or entity.kind == "other":
            return False
        if kind in ("macro_body", "dependent"):
            if (
                len(site.witnesses) < WITNESSES
                or place in self.facts.uses
                or place in self.facts.declarations
            ):
                return False
            if self.stands_for_itself(site.name) or self.agrees_by_chance(place, site, entity):
                return False
            if (
                entity.kind == "local"
            ):  # one that the body does not declare is another at the next use
                return kind == "macro_body" and bool(entity.body)
            return entity.kind != "constructor"
        return entity.spelled

    def agrees_by_chance(self, place: Place, site: Site, entity: Entity) -> bool:
        """What each unit defines for itself, or a member of a trait that others specialise."""
        path, line, _ = entity.definition or (place[0], 0, 0)
        private = entity.kind == "macro" or entity.usr.startswith("c:" + os.path.basename(path))
        if private and path != place[0] and path in self.facts.units:
            return True
        tags = [tag for tag in self.answers.tags.named[entity.name] if tag.path.endswith(".h")]
        scopes = {tag.scope for tag in tags if (tag.path, tag.line) == (path, line)}
        return site.form == "scoped" and any(
            tag.scope in scopes and tag.path != path for tag in tags
        )

    @functools.cache
    def stands_for_itself(self, name: str) -> bool:
        """After `#define readl readl`, the name is the macro and the function at once."""
        lines = [(tag.path, tag.line) for tag in self.answers.tags.named[name] if tag.kind == "d"]
        return any(
            re.search(rf"define\s+{name}\s+{name}\b".encode(), self.answers.source(path)[line - 1])
            for path, line in lines
            if path in self.facts.files
        )

    @staticmethod
    def meaning(site: Site) -> Entity:
        return min(site.entities, key=repr)

    def namesakes(self, kind: str, site: Site) -> int:
        if kind == "include":
            return sum(
                path.endswith("/" + site.name) for path in self.files[os.path.basename(site.name)]
            )
        entity = self.meaning(site)
        return self.answers.tags.namesakes(entity.name, entity.kind == "local")

    def lines(self, site: Site) -> set[Line] | None:
        entity = self.meaning(site)
        if entity.kind in ("file", "local"):
            assert entity.definition
            return {entity.definition[:2]} if self.answers.in_corpus(entity.definition[0]) else None
        lines, home = self.answers.accepted(entity), self.answers.home(entity)
        if not lines or not home:
            return None
        path, line, column = home
        head = b" ".join(self.answers.source(path)[line - 1 : line + 8])[column - 1 :]
        if entity.kind == "constructor" and not re.match(rb"\w+\s*\(", head):
            return None  # one that the compiler writes stands at the class's name
        if (
            entity.kind in ("function", "method", "constructor")
            and entity.spelled
            and not entity.bodiless
        ):
            if (end := re.search(rb"[;{]|= *default", head)) and end[0] == b";":
                return None  # clang leaves some instantiations at the declaration
        # An alias inside a template, such as `value_type`, does not tell which type it is.
        also = [each for each in site.also if each.name == entity.name or ">" not in each.usr]
        return lines.union(*(self.answers.accepted(each) or () for each in also))

    def hard_question(self, query: str, kind: str, place: Place, site: Site) -> Case:
        return {
            "query": query,
            "path": place[0],
            "line": place[1],
            "col": place[2],
            "name": site.name,
            "class": kind,
            "form": site.form,
            "namesakes": self.namesakes(kind, site),
        }

    def hard_definitions(self, kind: str, form: str, seen: Counter[object]) -> Iterator[Case]:
        for place, site in self.sites[kind].items():
            key = target(self.meaning(site))
            full = seen[key] >= PER_TARGET or seen[place[0]] >= self.per_file
            if full or site.form != form or place[0] not in self.askable:
                continue
            if (lines := self.lines(site)) and place[:2] not in lines:
                seen.update([key, place[0]])
                home = self.answers.home(self.meaning(site))
                assert home
                yield self.hard_question("def", kind, place, site) | {
                    "answers": home_first(lines, home)
                }

    def hard_references(self, kind: str) -> Iterator[Case]:
        """Asked at the definition. Only places of this class are `yes`."""
        named: dict[str, dict[Place, Site]] = defaultdict(dict)
        for place, site in self.sites[kind].items():
            named[site.name][place] = site
        tried: set[object] = set()
        asked: Counter[str] = Counter()
        for site in self.sites[kind].values():
            entity = self.meaning(site)
            if (
                target(entity) in tried
                or asked[site.name] >= (6 if kind == "operator" else 1)
                or not entity.spelled
            ):
                continue
            tried.add(target(entity))
            if (
                not entity.definition
                or entity.definition[0] not in self.askable
                or not self.lines(site)
            ):
                continue
            home, yes, no = entity.definition, [], []
            for place, namesake in named[site.name].items():
                other = self.meaning(namesake)
                if (
                    target(other) == target(entity)
                    or entity.usr
                    and other.usr == entity.usr
                    and not other.definition
                ):
                    yes.append(place)
                elif other.usr != entity.usr and (
                    kind == "constructor" or self.verdict(entity, home, other) is False
                ):
                    no.append(place)
            if kind in ("macro_body", "dependent"):
                no += [
                    place
                    for place, others in self.named[site.name].items()
                    if self.answers.in_corpus(place[0])
                    and all(self.verdict(entity, home, other) is False for other in others)
                ]
            if yes and len(no) >= 2:
                asked[site.name] += 1
                files = {place[0] for place in yes}
                no = sorted(self.shuffled(no), key=lambda place: place[0] not in files)
                yield self.hard_question("refs", kind, home, site) | {
                    "yes": by_path(self.shuffled(yes)[:MOST_YES]),
                    "no": by_path(no[:MOST_NO]),
                }

    def draw(self, definitions: int, references: int, hierarchies: int) -> list[Case]:
        cases = []
        for kind in CLASSES:
            seen: Counter[object] = Counter()
            forms = sorted({site.form for site in self.sites[kind].values()})
            cases += take_turns(
                [self.hard_definitions(kind, form, seen) for form in forms], definitions
            )
        for kind in ("operator", "constructor", "macro_body", "dependent"):
            cases += take_turns([self.hard_references(kind)], references)
        return cases
