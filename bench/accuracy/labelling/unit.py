"""Parses one translation unit, and records what its identifiers mean."""

import ctypes as C
import os
import re

from clang import cindex  # type: ignore[import]
from clang.cindex import Cursor, CursorKind as K, SourceLocation, Token  # type: ignore[import]

from .commands import Command, flags_of
from .facts import Entity, Facts, Place
from .libclang import BASE, CALL, CONSTRUCTOR, CONTINUE, EXTERN, KINDS, METHOD, NO_LINKAGE
from .libclang import RECORD_TYPE, RECORDS, RECURSE, USES
from .libclang import Visitor, lib, named_part, pattern, text, visit

# Path, line, column and offset. The path is absolute outside the tree, and empty for a built-in.
Location = tuple[str, int, int, int]
WORD = re.compile(rb"(?<![\w$])[A-Za-z_][\w$]*")
OPERATOR = re.compile(r"operator[^\w\s\"]+$")


def in_tree(path: str) -> bool:
    return bool(path) and not path.startswith("/")


def definition_of(cursor: Cursor, origin: Cursor) -> Cursor | None:
    """clang leaves some instantiations at the template's declaration, away from its body."""
    own, general = lib.clang_getCursorDefinition(cursor), lib.clang_getCursorDefinition(origin)
    if general._kind_id not in KINDS:
        return own if own._kind_id in KINDS else None
    places = lib.clang_getCursorLocation(own), lib.clang_getCursorLocation(origin)
    return general if own._kind_id not in KINDS or lib.clang_equalLocations(*places) else own


class Unit:
    """One parsed translation unit."""

    operators = False  # whether operator functions are entities

    def __init__(self, tree: str, command: Command, bodies: bool = True) -> None:
        self.tree, self.directory = tree, command.directory
        options = (
            cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
            if bodies
            else cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
        )
        self.unit = cindex.Index.create().parse(
            command.file,
            [*flags_of(command), "-w", "-working-directory", self.directory],
            options=options,
        )
        self.errors = [
            str(d) for d in self.unit.diagnostics if d.severity >= cindex.Diagnostic.Error
        ]
        self.paths: dict[int | None, str] = {None: ""}
        self.sources: dict[str, bytes] = {}
        self.entities: dict[int, Entity | None] = {}
        self.out = (C.c_void_p(), C.c_uint(), C.c_uint(), C.c_uint())
        self.out_pointers = [C.addressof(value) for value in self.out]

    def locate(self, location: SourceLocation) -> Location:
        """A token of a macro's body is found at the macro's use."""
        lib.clang_getFileLocation(location, *self.out_pointers)
        file, line, column, offset = self.out
        if file.value not in self.paths:
            path = os.path.realpath(os.path.join(self.directory, text(lib.clang_getFileName(file))))
            self.paths[file.value] = path.removeprefix(self.tree + "/")
        return self.paths[file.value], line.value, column.value, offset.value

    def where(self, cursor: Cursor) -> Location:
        return self.locate(lib.clang_getCursorLocation(cursor))

    def source(self, path: str) -> bytes:
        if path not in self.sources:
            with open(os.path.join(self.tree, path), "rb") as file:
                self.sources[path] = file.read()
        return self.sources[path]

    def spells(self, path: str, offset: int, name: str) -> bool:
        match = WORD.match(self.source(path), offset)
        return match is not None and match[0].decode() == (
            name if name.isidentifier() else "operator"
        )

    def spelling(self, location: SourceLocation) -> Location:
        """Like `locate`, but a token of a macro's body is found in the #define."""
        tokens, count = C.POINTER(Token)(), C.c_uint()
        lib.clang_tokenize(
            self.unit, lib.clang_getRange(location, location), C.byref(tokens), C.byref(count)
        )
        if not count.value:
            return "", 0, 0, 0
        found = self.locate(lib.clang_getTokenLocation(self.unit, tokens[0]))
        lib.clang_disposeTokens(self.unit, tokens, count)
        return found

    def in_macro_body(self, location: SourceLocation) -> Place | None:
        path, line, column, _ = self.spelling(location)
        return (path, line, column) if path else None

    def entity(self, cursor: Cursor) -> Entity | None:
        if cursor._kind_id not in KINDS:
            return None
        key = cursor.data[1] if cursor._kind_id == K.LABEL_STMT.value else cursor.data[0]
        if key not in self.entities:
            self.entities[key] = self.describe(cursor)
        return self.entities[key]

    def describe(self, cursor: Cursor) -> Entity | None:
        kind, origin = KINDS[cursor._kind_id], pattern(cursor)
        name = text(lib.clang_getCursorSpelling(cursor))
        in_class = kind != "macro" and lib.clang_getCursorSemanticParent(cursor)._kind_id in RECORDS
        if kind == "function" and in_class:
            kind = (
                "constructor"
                if lib.clang_getTemplateCursorKind(cursor) == CONSTRUCTOR
                else "method"
            )
        if kind == "variable" and not in_class and lib.clang_getCursorLinkage(cursor) == NO_LINKAGE:
            kind = "local"
        if kind == "constructor":
            name = name.partition("<")[0]
        if not (name.isidentifier() or self.operators and OPERATOR.match(name)):
            return None

        unlinked = kind in ("macro", "local", "other")
        target = cursor if unlinked else definition_of(cursor, origin)
        if target is None and kind == "variable" and not in_class:
            # `int x;` in C is only a tentative definition to clang.
            target = None if lib.clang_Cursor_getStorageClass(cursor) == EXTERN else cursor

        definition, spelled, body = None, True, None
        if target is not None:
            location = lib.clang_getCursorLocation(named_part(target))
            path, line, column, offset = self.locate(location)
            if not path:  # built in, or given on the command line
                return None
            definition, spelled = (path, line, column), self.spells(path, offset, name)
            body = None if spelled else self.in_macro_body(location)
        usr = "" if unlinked else text(lib.clang_getCursorUSR(origin))
        bodiless = in_class and (
            kind == "variable" or bool(lib.clang_CXXMethod_isPureVirtual(cursor))
        )
        return Entity(
            name, kind, usr, definition, spelled, body, usr if kind == "type" else "", bodiless
        )

    def record(self, facts: Facts) -> None:
        """Adds the identifiers of every file of the tree that no earlier unit has covered."""
        Walk(self, facts).run()

    def declared_in(self, path: str) -> list[tuple[str, int, int]]:
        """USR, line and column of what one file declares outside function bodies."""
        found = []

        def each(cursor: Cursor, _parent: Cursor, _: int) -> int:
            here, line, column, _ = self.where(cursor)
            if here != path:
                return CONTINUE
            if cursor._kind_id in KINDS:
                found.append((text(lib.clang_getCursorUSR(cursor)), line, column))
            return RECURSE if cursor._kind_id < 100 else CONTINUE

        visit(self.unit.cursor, each)
        return found


class Walk:
    """One pass over a unit, through the files that no earlier unit has covered."""

    def __init__(self, unit: Unit, facts: Facts) -> None:
        self.unit, self.facts = unit, facts
        self.fresh: set[str] = set()
        self.open_classes: set[int] = set()  # those with a base that depends on a template argument

    def run(self) -> None:
        inner = Visitor(self.each)

        def outer(cursor: Cursor, parent: Cursor, _: int) -> int:
            if self.is_fresh(self.unit.where(cursor)[0]):
                self.each(cursor, parent, 0)
                lib.clang_visitChildren(cursor, inner, None)
            return CONTINUE

        visit(self.unit.unit.cursor, outer)
        self.facts.files |= self.fresh

    def is_fresh(self, path: str) -> bool:
        if not in_tree(path) or path in self.facts.files:
            return False
        self.fresh.add(path)
        return True

    def note(self, table: dict[Place, set[Entity]], cursor: Cursor, is_use: bool) -> Entity | None:
        path, line, column, offset = self.unit.where(cursor)
        if not self.is_fresh(path):
            return None
        entity = self.unit.entity(lib.clang_getCursorReferenced(cursor) if is_use else cursor)
        if entity and self.unit.spells(path, offset, entity.name):
            table.setdefault((path, line, column), set()).add(entity)
        return entity

    def note_construction(self, cursor: Cursor) -> None:
        callee = lib.clang_getCursorReferenced(cursor)
        if callee._kind_id == CONSTRUCTOR and (entity := self.unit.entity(callee)):
            path, line, _, _ = self.unit.where(cursor)
            self.facts.constructions.setdefault((path, line, entity.name), set()).add(entity)

    def note_base(self, cursor: Cursor, parent: Cursor) -> None:
        base_type = lib.clang_getCanonicalType(lib.clang_getCursorType(cursor))
        if base_type._kind_id != RECORD_TYPE:
            self.open_classes.add(parent.data[0])
        derived, base = self.unit.entity(parent), self.unit.entity(
            pattern(lib.clang_getTypeDeclaration(base_type))
        )
        if derived and base:
            self.facts.bases.add((derived, base))

    def note_overridden(self, cursor: Cursor, method: Entity) -> None:
        cursors, count = C.POINTER(Cursor)(), C.c_uint()
        lib.clang_getOverriddenCursors(cursor, C.byref(cursors), C.byref(count))
        for index in range(count.value):
            if base := self.unit.entity(pattern(cursors[index])):
                self.facts.overridden.add((method, base))
                self.note_overridden(cursors[index], base)
        if count.value:
            lib.clang_disposeOverriddenCursors(cursors)

    def each(self, cursor: Cursor, parent: Cursor, _: int) -> int:
        kind = cursor._kind_id
        if kind in USES:
            self.note(self.facts.uses, cursor, True)
        elif kind in KINDS:
            entity = self.note(self.facts.declarations, cursor, False)
            if entity and kind == METHOD:
                self.note_overridden(cursor, entity)
                if parent.data[0] in self.open_classes:
                    self.facts.undecided.add(entity)
        elif kind == CALL:
            self.note_construction(cursor)
        elif kind == BASE:
            self.note_base(cursor, parent)
        return RECURSE
