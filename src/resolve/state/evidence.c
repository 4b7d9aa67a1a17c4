#include "resolve/state/evidence.h"

_Static_assert((int)EVIDENCE_COUNT <= EVIDENCE_FIRST_SIGNAL, "each reason needs a bit");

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
    [EVIDENCE_ARGUMENT_NAMESPACE] = "in the namespace of an argument's type",
    [EVIDENCE_USING] = "brought in by using",
    [EVIDENCE_IMPORTED] = "imported",
    [EVIDENCE_SAME_FILE] = "in the same file",
    [EVIDENCE_INCLUDED] = "declared in an included file",
    [EVIDENCE_NOT_INCLUDED] = "no included file declares it",
    [EVIDENCE_MADE_BY_MACRO] = "made by a macro",
    [EVIDENCE_ARGUMENT_COUNT] = "takes that many arguments",
    [EVIDENCE_ARGUMENT_TYPES] = "fits the types of the arguments",
    [EVIDENCE_ONLY_ONE] = "the only one of that name",
    [EVIDENCE_HIERARCHY] = "related by inheritance",
    [EVIDENCE_DEDUCED] = "the type that the value gives",
    [EVIDENCE_SAMPLED] = "so at nearby uses of the macro or template",
    [EVIDENCE_UNREAD] = "the code here was not wholly understood",
    [EVIDENCE_LIMIT] = "a limit cut the lookup short",
};

const char *evidence_phrase(Evidence reason)
{
    return phrases[reason];
}
