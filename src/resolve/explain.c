/* The evidence in words. */
#include "resolve/evidence.h"
#include "resolve/resolve.h"

static const char *const phrases[EVIDENCE_COUNT] = {
    [EVIDENCE_BY_NAME] = "has the name",
    [EVIDENCE_DECLARED_HERE] = "declared at this place",
    [EVIDENCE_INCLUDE_PATH] = "the #include path leads to it",
    [EVIDENCE_MACRO_PARAMETER] = "a parameter of the macro",
    [EVIDENCE_VISIBLE_MACRO] = "a macro of that name",
    [EVIDENCE_LABEL] = "a label of the function",
    [EVIDENCE_TAG] = "named after struct, union, class or enum",
    [EVIDENCE_RECEIVER] = "a member of the receiver's type",
    [EVIDENCE_UNKNOWN_RECEIVER] = "the receiver's type is unknown",
    [EVIDENCE_DESIGNATOR] = "a member of what is being initialised",
    [EVIDENCE_QUALIFIED] = "in the scope before ::",
    [EVIDENCE_LOCAL] = "declared in an enclosing block or function",
    [EVIDENCE_INCLUDER_SCOPE] = "in scope where the file is included",
    [EVIDENCE_ENCLOSING_CLASS] = "a member of the enclosing class",
    [EVIDENCE_BASE_CLASS] = "inherited from a base class",
    [EVIDENCE_NAMESPACE] = "in a namespace that is searched",
    [EVIDENCE_USING] = "brought in by using",
    [EVIDENCE_IMPORTED] = "imported",
    [EVIDENCE_SAME_FILE] = "in the same file",
    [EVIDENCE_INCLUDED] = "declared in an included file",
    [EVIDENCE_NOT_INCLUDED] = "no included file declares it",
    [EVIDENCE_MADE_BY_MACRO] = "made by a macro",
    [EVIDENCE_ARGUMENT_COUNT] = "takes that many arguments",
    [EVIDENCE_ARGUMENT_TYPES] = "fits the types of the arguments",
    [EVIDENCE_ONLY_ONE] = "the only one of that name",
    [EVIDENCE_PREFERRED] = "in a preferred path",
    [EVIDENCE_COMPILED] = "compiled by the build",
    [EVIDENCE_NEARER] = "in a nearer folder",
    [EVIDENCE_ARCHITECTURE] = "for this architecture",
    [EVIDENCE_HIERARCHY] = "related by inheritance",
};

void resolve_explain(uint64_t evidence, Buffer *out)
{
    const char *separator = "";
    for (int reason = 0; reason < EVIDENCE_COUNT; reason++) {
        if (!(evidence >> reason & 1))
            continue;
        buffer_printf(out, "%s%s", separator, phrases[reason]);
        separator = "; ";
    }
}
