"""The calls of libclang that the labeller makes, and the kinds of cursor that it tells apart."""

import ctypes as C
import os
from typing import Callable

from clang import cindex  # type: ignore[import]
from clang.cindex import Cursor, CursorKind as K  # type: ignore[import]
from clang.cindex import SourceLocation, SourceRange, Token, Type

# The bindings of clang 14 also drive a newer library, which C++20 needs.
LIBCLANG = os.environ.get("LIBCLANG", "libclang-14.so.1")
cindex.Config.set_library_file(LIBCLANG)


def ids(*kinds: K) -> set[int]:
    return {kind.value for kind in kinds}


RECORDS = ids(
    K.STRUCT_DECL,
    K.UNION_DECL,
    K.CLASS_DECL,
    K.CLASS_TEMPLATE,
    K.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
)
KINDS = {
    kind: name
    for name, kinds in {
        "function": ids(K.FUNCTION_DECL, K.FUNCTION_TEMPLATE),
        "method": ids(K.CXX_METHOD),
        "constructor": ids(K.CONSTRUCTOR),
        "macro": ids(K.MACRO_DEFINITION),
        "member": ids(K.FIELD_DECL),
        "type": RECORDS
        | ids(K.ENUM_DECL, K.TYPEDEF_DECL, K.TYPE_ALIAS_DECL, K.TYPE_ALIAS_TEMPLATE_DECL),
        "enumerator": ids(K.ENUM_CONSTANT_DECL),
        "variable": ids(K.VAR_DECL),
        "local": ids(K.PARM_DECL),
        "other": ids(K.TEMPLATE_TYPE_PARAMETER, K.TEMPLATE_NON_TYPE_PARAMETER, K.LABEL_STMT),
    }.items()
    for kind in kinds
}
USES = ids(
    K.DECL_REF_EXPR,
    K.MEMBER_REF_EXPR,
    K.MEMBER_REF,
    K.TYPE_REF,
    K.TEMPLATE_REF,
    K.VARIABLE_REF,
    K.LABEL_REF,
    K.MACRO_INSTANTIATION,
)
CALL, BASE, METHOD, VARIABLE = (
    K.CALL_EXPR.value,
    K.CXX_BASE_SPECIFIER.value,
    K.CXX_METHOD.value,
    K.VAR_DECL.value,
)
CONSTRUCTOR, NO_LINKAGE, EXTERN, RECORD_TYPE = (
    K.CONSTRUCTOR.value,
    1,
    2,
    cindex.TypeKind.RECORD.value,
)
CONTINUE, RECURSE = 1, 2


class String(C.Structure):
    _fields_ = [("data", C.c_void_p), ("flags", C.c_uint)]


# A unit has up to a million cursors, and cindex's wrappers cost more than the calls that they
# wrap. So the walk binds its own.
Visitor = C.CFUNCTYPE(C.c_int, Cursor, Cursor, C.c_void_p)
lib = C.CDLL(LIBCLANG)
for _name, _result, _arguments in [
    ("visitChildren", C.c_uint, [Cursor, Visitor, C.c_void_p]),
    ("getCursorLocation", SourceLocation, [Cursor]),
    ("equalLocations", C.c_uint, [SourceLocation, SourceLocation]),
    ("getFileLocation", None, [SourceLocation] + [C.c_void_p] * 4),
    ("getFileName", String, [C.c_void_p]),
    ("getCursorSpelling", String, [Cursor]),
    ("getCursorUSR", String, [Cursor]),
    ("getCString", C.c_char_p, [String]),
    ("disposeString", None, [String]),
    ("getCursorReferenced", Cursor, [Cursor]),
    ("getCursorDefinition", Cursor, [Cursor]),
    ("getCursorSemanticParent", Cursor, [Cursor]),
    ("getSpecializedCursorTemplate", Cursor, [Cursor]),
    ("getTemplateCursorKind", C.c_int, [Cursor]),
    ("getCursorLinkage", C.c_int, [Cursor]),
    ("Cursor_getStorageClass", C.c_int, [Cursor]),
    ("CXXMethod_isPureVirtual", C.c_uint, [Cursor]),
    ("getCursorType", Type, [Cursor]),
    ("getCanonicalType", Type, [Type]),
    ("getTypeDeclaration", Cursor, [Type]),
    ("getOverriddenCursors", None, [Cursor, C.c_void_p, C.c_void_p]),
    ("disposeOverriddenCursors", None, [C.c_void_p]),
    ("getRange", SourceRange, [SourceLocation, SourceLocation]),
    ("tokenize", None, [cindex.TranslationUnit, SourceRange, C.c_void_p, C.c_void_p]),
    ("getTokenLocation", SourceLocation, [cindex.TranslationUnit, Token]),
    ("disposeTokens", None, [cindex.TranslationUnit, C.c_void_p, C.c_uint]),
    ("getIncludedFile", C.c_void_p, [Cursor]),
    ("getPointeeType", Type, [Type]),
    ("getTypedefDeclUnderlyingType", Type, [Cursor]),
    ("Cursor_isMacroFunctionLike", C.c_uint, [Cursor]),
]:
    _function = getattr(lib, "clang_" + _name)
    _function.restype, _function.argtypes = _result, _arguments


def text(string: String) -> str:
    value: str = (lib.clang_getCString(string) or b"").decode(errors="replace")
    lib.clang_disposeString(string)
    return value


def visit(cursor: Cursor, visitor: Callable[[Cursor, Cursor, int], int]) -> None:
    lib.clang_visitChildren(cursor, Visitor(visitor), None)


def pattern(cursor: Cursor) -> Cursor:
    """The template, or the member of a template, that a cursor was made from."""
    while (source := lib.clang_getSpecializedCursorTemplate(cursor))._kind_id in KINDS:
        if source.data[0] == cursor.data[0]:
            break
        cursor = source
    return cursor


def children(cursor: Cursor) -> list[Cursor]:
    found = []

    def each(child: Cursor, _parent: Cursor, _: int) -> int:
        found.append(Cursor.from_buffer_copy(child))
        return CONTINUE

    visit(cursor, each)
    return found


def named_part(cursor: Cursor) -> Cursor:
    """An alias template stands at its `using`; the alias inside it stands at the name."""
    if cursor._kind_id != K.TYPE_ALIAS_TEMPLATE_DECL.value:
        return cursor
    aliases = [each for each in children(cursor) if each._kind_id == K.TYPE_ALIAS_DECL.value]
    return aliases[-1] if aliases else cursor
