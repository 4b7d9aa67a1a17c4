/* Why a definition is not surely unused. */
#ifndef WEND_QUERY_UNUSED_REASON_H
#define WEND_QUERY_UNUSED_REASON_H

#include "base/str.h"

/* Weakest first: a definition keeps the strongest reason that is found. */
typedef enum {
    REASON_NONE, /* nothing refers to it: a sure row */

    /* Something may use it: a possible row. */
    REASON_NAMED_BY_STRING, /* `dlsym(library, "f")` */
    REASON_EXPORTED,
    REASON_VIRTUAL,
    REASON_UNREAD_FILE,
    REASON_PASTED,
    REASON_COMPUTED, /* `"stage_$name"` */
    REASON_MADE_BY_MACRO,
    REASON_READ_BY_HEADER, /* `#define NDEBUG` before an #include */
    REASON_READ_BY_TOOL,   /* a variable of a makefile */
    REASON_HANDED_OVER,    /* `@app.route("/")` */
    REASON_MAY_OVERRIDE,
    REASON_TOOLCHAIN,        /* the compiler calls `memcpy` to copy a struct */
    REASON_LINKER_ATTRIBUTE, /* `__attribute__((section(".init")))` */
    REASON_IN_MACRO_STRING,  /* `ASM("call f")` */
    REASON_OTHER_LANGUAGE,   /* `library.f()` in Python */
    REASON_MISREAD,          /* `emit f(x);` */
    REASON_TWIN,
    REASON_UNCLEAR_USE,

    /* No row. */
    REASON_NOT_SEARCHED,
    REASON_IMPLICIT,        /* `main`, a destructor */
    REASON_KEPT,            /* `__attribute__((constructor))` */
    REASON_NAMED_TO_LINKER, /* `__attribute__((alias("f")))`, `asm("call f")` */
    REASON_REFERENCED,
} UseReason;

/* Is it a reason to leave the definition out, rather than to list it as possible? */
static inline bool reason_is_use(UseReason reason)
{
    return reason >= REASON_NOT_SEARCHED;
}

static inline UseReason reason_stronger(UseReason one, UseReason other)
{
    return one > other ? one : other;
}

/* A clause about the definition: "a macro may paste its name together". Empty for REASON_NONE. */
Str reason_describe(UseReason reason);

#endif
