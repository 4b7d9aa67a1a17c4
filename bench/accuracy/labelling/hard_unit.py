"""Records the hard classes: operators, constructors, `auto`, #include, macro bodies, templates."""

import os
import re
from collections import defaultdict

from clang.cindex import Cursor, CursorKind as K, Type, TypeKind  # type: ignore[import]

from .facts import Entity, Facts, Place, Site
from .libclang import CALL, CONSTRUCTOR, CONTINUE, KINDS, RECURSE, USES, VARIABLE
from .libclang import Visitor, children, ids, lib, pattern, text, visit
from .unit import Unit, in_tree

OPERATOR_FORMS = {"==", "<<", "[]", "()", "->", "*", "="}
WITNESSES = 2  # so many expansions or instantiations must be seen, and none may disagree

FUNCTIONS = ids(K.FUNCTION_DECL, K.CXX_METHOD, K.CONSTRUCTOR, K.CONVERSION_FUNCTION)
TYPE_NAMES, ALIASES = ids(K.TYPE_REF, K.TEMPLATE_REF), ids(K.TYPEDEF_DECL, K.TYPE_ALIAS_DECL)
WRAPPER, NEW, CAST = K.UNEXPOSED_EXPR.value, K.CXX_NEW_EXPR.value, K.CXX_FUNCTIONAL_CAST_EXPR.value
NAME, FIELD = K.DECL_REF_EXPR.value, K.MEMBER_REF.value
INCLUDE, DEFINE, EXPANSION = (
    K.INCLUSION_DIRECTIVE.value,
    K.MACRO_DEFINITION.value,
    K.MACRO_INSTANTIATION.value,
)
NAMED_TYPES = {TypeKind.RECORD.value, TypeKind.ENUM.value}
INDIRECT = {TypeKind.POINTER.value, TypeKind.LVALUEREFERENCE.value, TypeKind.RVALUEREFERENCE.value}
AUTO = re.compile(rb"\bauto\b(?:[\s*&]|const\b)*$")
PATH = re.compile(rb'#[ \t]*include[ \t]*[<"]((?:[^>"\n]*/)?)([^>"\n]+)')
OPENS = re.compile(rb"\w+\s*([({])")
QUALIFIES = re.compile(rb"\w+\s*::")


def constructor_of(expression: Cursor) -> Cursor | None:
    while expression._kind_id == WRAPPER and len(inside := children(expression)) == 1:
        expression = inside[0]
    callee = lib.clang_getCursorReferenced(expression)
    return callee if expression._kind_id == CALL and callee._kind_id == CONSTRUCTOR else None


def pointee(type_: Type) -> Type:
    while type_._kind_id in INDIRECT:
        type_ = lib.clang_getPointeeType(type_)
    return type_


class HardUnit(Unit):
    operators = True

    def record(self, facts: Facts) -> None:
        self.facts, covered = facts, set(facts.files)
        self.queue: list[Cursor] = []  # instantiations, which libclang's walk leaves out
        self.queued: set[int] = set()
        self.macros: dict[str, list[tuple[int, Cursor]]] = defaultdict(list)
        # For each macro: itself, the turn of its first use, and its uses.
        self.expansions: dict[int, tuple[Cursor, int, set[Place]]] = {}
        self.turn = 0
        super().record(facts)

        def outer(cursor: Cursor, parent: Cursor, _: int) -> int:
            self.turn += 1
            if cursor._kind_id == DEFINE:
                name = text(lib.clang_getCursorSpelling(cursor))
                self.macros[name].append((self.turn, Cursor.from_buffer_copy(cursor)))
            elif in_tree(path := self.where(cursor)[0]) and path not in covered:
                self.written(cursor, parent, 0)
                lib.clang_visitChildren(cursor, written, None)
            return CONTINUE

        written, instantiated = Visitor(self.written), Visitor(self.instantiated)
        visit(self.unit.cursor, outer)
        for macro, turn, uses in self.expansions.values():
            self.macros_in_body(macro, turn, uses)
        while self.queue:
            function = self.queue.pop()
            self.instantiation = text(lib.clang_getCursorUSR(function))
            if self.instantiation not in facts.instantiations:
                facts.instantiations.add(self.instantiation)
                lib.clang_visitChildren(function, instantiated, None)

    def note(
        self, kind: str, place: Place, name: str, form: str, entity: Entity, witness: object = None
    ) -> Site:
        site = self.facts.sites.setdefault((kind, place), Site(name, form))
        site.entities.add(
            entity._replace(definition=entity.body)
            if entity.kind == "local" and entity.body
            else entity
        )
        if len(site.witnesses) < WITNESSES:
            site.witnesses.add(witness)
        return site

    def written(self, cursor: Cursor, _parent: Cursor, _: int) -> int:
        kind = cursor._kind_id
        if kind == EXPANSION:
            macro = lib.clang_getCursorReferenced(cursor)
            if macro._kind_id == DEFINE:
                self.expansions.setdefault(macro.data[0], (macro, self.turn, set()))[2].add(
                    self.where(cursor)[:3]
                )
        elif kind in USES:
            self.use(cursor, False)
        elif kind == CALL:
            self.call(cursor)
        elif kind in (NEW, CAST):
            self.construction("new" if kind == NEW else "temporary", children(cursor))
        elif kind == VARIABLE:
            self.variable(cursor)
        elif kind == CONSTRUCTOR:
            self.initialisers(cursor)
        elif kind == INCLUDE:
            self.include(cursor)
        return RECURSE

    def instantiated(self, cursor: Cursor, _parent: Cursor, _: int) -> int:
        if cursor._kind_id in USES:
            self.use(cursor, True)
        elif cursor._kind_id == CALL:
            self.enqueue(lib.clang_getCursorReferenced(cursor))
        return RECURSE

    def enqueue(self, function: Cursor) -> None:
        if function._kind_id in FUNCTIONS and function.data[0] not in self.queued:
            self.queued.add(function.data[0])
            body = lib.clang_getCursorDefinition(function)
            if (
                body._kind_id in FUNCTIONS
                and pattern(body).data[0] != body.data[0]
                and in_tree(self.where(body)[0])
            ):
                self.queue.append(body)

    def use(self, cursor: Cursor, in_instantiation: bool) -> None:
        referenced = lib.clang_getCursorReferenced(cursor)
        self.enqueue(referenced)
        path, line, column, offset = self.where(cursor)
        place = (path, line, column)
        if not in_tree(path) or not (entity := self.entity(referenced)):
            return
        if self.spells(path, offset, entity.name):
            if in_instantiation and place not in self.facts.uses and entity.name.isidentifier():
                before = (
                    self.source(path)[max(0, offset - 80) : offset]
                    .rstrip()
                    .removesuffix(b"template")
                    .rstrip()
                )
                form = (
                    "member"
                    if before.endswith((b".", b"->"))
                    else "scoped"
                    if before.endswith(b"::")
                    else "plain"
                )
                self.note("dependent", place, entity.name, form, entity, self.instantiation)
        elif entity.name.isidentifier():
            body, line, column, offset = self.spelling(lib.clang_getCursorLocation(cursor))
            if in_tree(body) and self.spells(body, offset, entity.name):
                self.note(
                    "macro_body", (body, line, column), entity.name, entity.kind, entity, place
                )
        elif cursor._kind_id == NAME and not in_instantiation:
            symbol = entity.name.removeprefix("operator")
            if self.source(path).startswith(
                (symbol[0] if symbol in ("()", "[]") else symbol).encode(), offset
            ):
                self.note(
                    "operator",
                    place,
                    entity.name,
                    symbol if symbol in OPERATOR_FORMS else "other",
                    entity,
                )

    def macros_in_body(self, macro: Cursor, turn: int, uses: set[Place]) -> None:
        """clang records no expansion inside another: take the names #defined once, earlier."""
        if not in_tree(self.where(macro)[0]):
            return
        macro._tu = self.unit
        tokens = list(macro.get_tokens())
        words = [token.spelling for token in tokens] + [""]
        start = (
            words.index(")") + 1
            if lib.clang_Cursor_isMacroFunctionLike(macro) and ")" in words
            else 1
        )
        for index in range(start, len(tokens)):
            definitions = self.macros.get(words[index], [])
            if (
                len(definitions) != 1
                or definitions[0][0] > turn
                or words[index] in words[:start]
                or words[index - 1] in ("#", "##")
                or words[index + 1] == "##"
            ):
                continue
            inner = definitions[0][1]
            expands = words[index + 1] == "(" or not lib.clang_Cursor_isMacroFunctionLike(inner)
            if expands and (entity := self.entity(inner)):
                place = self.locate(lib.clang_getTokenLocation(self.unit, tokens[index]))[:3]
                for use in sorted(uses)[:WITNESSES]:
                    self.note("macro_body", place, words[index], "macro", entity, use)

    def constructs(self, form: str, callee: Cursor | None, names: list[Cursor]) -> None:
        """Notes the constructor at the first of `names` that spells its class."""
        if not (entity := callee and self.entity(callee)):
            return
        for name in names:
            path, line, column, offset = self.where(name)
            if (
                name._kind_id in TYPE_NAMES
                and in_tree(path)
                and self.spells(path, offset, entity.name)
                and not QUALIFIES.match(self.source(path), offset)
            ):
                self.note("constructor", (path, line, column), entity.name, form, entity)
                return

    def construction(self, form: str, parts: list[Cursor]) -> None:
        if parts:
            self.constructs(form, constructor_of(parts[-1]), parts)

    def call(self, cursor: Cursor) -> None:
        callee = lib.clang_getCursorReferenced(cursor)
        self.enqueue(callee)
        if callee._kind_id == CONSTRUCTOR:
            self.constructs("temporary", callee, children(cursor))
        elif (
            callee._kind_id in FUNCTIONS
            and text(lib.clang_getCursorSpelling(callee)) == "make_unique"
        ):

            def descendants(top: Cursor) -> list[Cursor]:
                return [each for child in children(top) for each in (child, *descendants(child))]

            made = [
                each
                for each in descendants(lib.clang_getCursorDefinition(callee))
                if each._kind_id == NEW
            ]
            if len(made) == 1 and (parts := children(made[0])):
                self.constructs(
                    "make_unique", constructor_of(parts[-1]), descendants(children(cursor)[0])
                )

    def initialisers(self, cursor: Cursor) -> None:
        """A base is asked at its name; a member at its bracket, since its name means the member."""
        parts = children(cursor)
        for index, part in enumerate(parts):
            if part._kind_id not in (CALL, WRAPPER) or not (callee := constructor_of(part)):
                continue
            if parts[index - 1]._kind_id != FIELD:
                start = self.where(part)[3]
                self.constructs(
                    "base", callee, [name for name in parts[:index] if self.where(name)[3] >= start]
                )
                continue
            path, line, column, offset = self.where(parts[index - 1])
            opens = OPENS.match(self.source(path), offset) if in_tree(path) else None
            if (
                opens
                and b"\n" not in opens[0]
                and (entity := self.entity(callee))
                and self.spells(path, offset, text(lib.clang_getCursorSpelling(parts[index - 1])))
            ):
                self.note(
                    "constructor",
                    (path, line, column + opens.start(1) - offset),
                    entity.name,
                    "member",
                    entity,
                )

    def variable(self, cursor: Cursor) -> None:
        path, line, column, offset = self.where(cursor)
        name = text(lib.clang_getCursorSpelling(cursor))
        if not in_tree(path) or not name.isidentifier() or not self.spells(path, offset, name):
            return
        if OPENS.match(self.source(path), offset):
            self.construction("variable", children(cursor))
        if not (auto := AUTO.search(self.source(path)[offset - column + 1 : offset])):
            return
        written = lib.clang_getCursorType(cursor)
        deduced = pointee(lib.clang_getCanonicalType(written))
        declaration = lib.clang_getTypeDeclaration(deduced)
        if deduced._kind_id not in NAMED_TYPES or not (entity := self.entity(declaration)):
            return
        loop = re.match(rb"\w+\s*:", self.source(path)[offset : offset + 200])
        cast = re.match(rb"\w+\s*=\s*[\w:]*cast\w*<", self.source(path)[offset : offset + 200])
        site = self.note(
            "auto",
            (path, line, auto.start() + 1),
            "auto",
            "loop" if loop else "cast" if cast else "other",
            entity,
        )
        primary = declaration
        while (source := lib.clang_getSpecializedCursorTemplate(primary))._kind_id in KINDS:
            if source.data[0] == primary.data[0]:
                break
            primary = source
            site.also.add(self.entity(primary) or entity)
        for _ in range(16):  # the aliases on the way to it
            alias = lib.clang_getTypeDeclaration(written)
            if alias._kind_id in ALIASES:
                site.also.add(self.entity(alias) or entity)
                written = lib.clang_getTypedefDeclUnderlyingType(alias)
            elif not (written := lib.clang_getPointeeType(written))._kind_id:
                break

    def include(self, cursor: Cursor) -> None:
        path, line, column, offset = self.where(cursor)
        file, written = lib.clang_getIncludedFile(cursor), PATH.match(self.source(path), offset)
        if file and written:
            opened = os.path.realpath(
                os.path.join(self.directory, text(lib.clang_getFileName(file)))
            )
            name = (written[1] + written[2]).decode()
            entity = Entity(
                name,
                "file",
                "",
                (opened.removeprefix(self.tree + "/"), 1, 1),
                True,
                None,
                "",
                False,
            )
            self.note("include", (path, line, column + written.start(2) - offset), name, "", entity)
