#include "query/unused/reason.h"

static const char *const clauses[] = {
    [REASON_NAMED_BY_STRING] = "a string spells its name",
    [REASON_EXPORTED] = "it may be exported to other programs",
    [REASON_VIRTUAL] = "it is virtual, so the table of its class refers to it",
    [REASON_UNREAD_FILE] = "a source file could not be read",
    [REASON_PASTED] = "a macro may paste its name together",
    [REASON_COMPUTED] = "its name may be put together at run time",
    [REASON_MADE_BY_MACRO] = "the macro that defines it may use it",
    [REASON_READ_BY_HEADER] = "a header may read it",
    [REASON_READ_BY_TOOL] = "a tool may read it",
    [REASON_HANDED_OVER] = "a library or a command may be handed it, and use it without its name",
    [REASON_MAY_OVERRIDE] = "it may override a method outside the tree",
    [REASON_TOOLCHAIN] = "the compiler or a runtime library may call it",
    [REASON_LINKER_ATTRIBUTE] = "an attribute may make the linker keep it",
    [REASON_IN_MACRO_STRING] = "a macro may pass its name to the assembler",
    [REASON_OTHER_LANGUAGE] = "a file in another language spells its name",
    [REASON_MISREAD] = "what looks like a declaration of its name may be a use",
    [REASON_TWIN] = "another build may use it in place of a namesake",
    [REASON_UNCLEAR_USE] = "its name is used with an unclear meaning",
    [REASON_NOT_SEARCHED] = "not every file was searched",
    [REASON_IMPLICIT] = "it can be used without being named",
    [REASON_KEPT] = "an attribute makes the linker keep it",
    [REASON_NAMED_TO_LINKER] = "an attribute, a pragma or assembly code names it",
    [REASON_REFERENCED] = "it may be used through a base, an alias or a namesake",
};

Str reason_describe(UseReason reason)
{
    return str_of(clauses[reason]);
}
