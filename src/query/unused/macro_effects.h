/* What a macro may do, by any of its definitions in the tree and through the macros that those use.
 * Nothing is expanded, so this errs toward too many effects. */
#ifndef WEND_QUERY_UNUSED_MACRO_EFFECTS_H
#define WEND_QUERY_UNUSED_MACRO_EFFECTS_H

#include "base/buffer.h"
#include "base/map.h"
#include "store/snapshot.h"
#include "syntax/c_lexer/token.h"

enum {
    EFFECT_PASTES = 1 << 0,       /* `a##b` */
    EFFECT_NAMES_SYMBOL = 1 << 1, /* `asm(text)`, `__attribute__((alias(text)))` */
    EFFECT_MAY_KEEP = 1 << 2,     /* `__attribute__((section(".data")))`, `__declspec(dllexport)` */
    EFFECT_KEEPS = 1 << 3,        /* `__attribute__((constructor))`, `[[gnu::used]]` */
    EFFECT_VIRTUAL = 1 << 4,
    EFFECT_UNKNOWN = 1 << 5, /* the tree does not define the name at all */
};

/* A cache for one thread. Start zeroed but for `snapshot`. */
typedef struct {
    const Snapshot *snapshot;
    Map by_name;
    unsigned walks;
    FileId read_file; /* whose `text` is held, if there is any */
    Buffer text;
    Arena arena;
} MacroEffects;

/* The effects of the macros called `name`. */
unsigned macro_effects_of(MacroEffects *cache, Str name);

/* The effects that a token has by itself: `##`, `asm`, or `used` inside an attribute. */
unsigned macro_effects_of_token(const Token *token);

void macro_effects_free(MacroEffects *cache);

#endif
