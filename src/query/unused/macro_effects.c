#include "query/unused/macro_effects.h"

#include "base/memory.h"
#include "store/contents.h"
#include "syntax/c_lexer/lexer.h"
#include "syntax/text/lines.h"

static const struct {
    const char *words;
    unsigned effect;
} attributes[] = {
    {"alias weakref ifunc symver", EFFECT_NAMES_SYMBOL},
    {"section allocate code_seg dllexport externally_visible export_name interrupt signal weak",
     EFFECT_MAY_KEEP},
    {"constructor destructor used retain", EFFECT_KEEPS},
};

typedef struct MacroNode MacroNode;

struct MacroNode {
    Str name;
    bool is_read;
    unsigned own_effects;
    MacroNode **used; /* the names in its bodies */
    size_t used_count;
    bool has_all_effects;
    unsigned all_effects;
    unsigned last_walk;
};

typedef VEC(MacroNode *) MacroNodes;

/* `__attribute__((`, `[[`, or a wrapper such as `GNU_ATTRIBUTE(`. */
static bool is_in_attribute(const Token *token)
{
    for (const Token *open = token_enclosing(token); open && open->type != TOKEN_OPEN_BRACE;
         open = token_enclosing(open)) {
        Str word = token_text(open - 1);
        if (open[-1].type == TOKEN_ATTRIBUTE || str_contains(word, STR("ATTR")) ||
            str_contains(word, STR("_attr")) ||
            (open->type == TOKEN_OPEN_SQUARE && open[-1].type == TOKEN_OPEN_SQUARE))
            return true;
    }
    return false;
}

unsigned macro_effects_of_token(const Token *token)
{
    if (!token_is_word(token))
        return token->type == TOKEN_PASTE ? EFFECT_PASTES : 0;
    Str word = str_without_prefix(token_text(token), STR("__"));
    word.len -= str_ends_with(word, STR("__")) ? 2 : 0;
    if (token_spells(token, "virtual"))
        return EFFECT_VIRTUAL;
    if (str_list_has("asm _asm _Pragma pragma", word))
        return EFFECT_NAMES_SYMBOL;
    if (str_equal(word, STR("visibility")) && token[1].type == TOKEN_OPEN_PAREN)
        return token_spells(token + 2, "\"hidden\"") || token_spells(token + 2, "\"internal\"")
                   ? 0
                   : EFFECT_MAY_KEEP;
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (str_list_has(attributes[i].words, word) && is_in_attribute(token))
            return attributes[i].effect;
    return 0;
}

static MacroNode *node_named(MacroEffects *cache, Str name)
{
    uint64_t key = str_hash(name, 0);
    MacroNode *node = map_get(&cache->by_name, key);
    if (!node) {
        node = arena_new(&cache->arena, MacroNode, 1);
        node->name = arena_str(&cache->arena, name);
        map_put(&cache->by_name, key, node);
    }
    return node;
}

/* The #define at a tag, with its continued lines. */
static Str text_of_define(MacroEffects *cache, const StoredTag *stored)
{
    if (cache->text.len == 0 || cache->read_file != stored->file)
        (void)contents_read(cache->snapshot, snapshot_file(cache->snapshot, stored->file).path,
                            &cache->text, NULL);
    cache->read_file = stored->file;
    Str all = buffer_str(&cache->text);
    Str text = str_from(all, lines_at_number(&(LineCursor){.text = all}, stored->tag.line).start);
    const char *hash = text.len ? memchr(text.ptr, '#', text.len) : NULL;
    return hash ? directive_read(hash, text.ptr + text.len).text : STR("");
}

static void read_node(MacroEffects *cache, MacroNode *node)
{
    StoredTags tags = {0};
    MacroNodes used = {0};
    Arena arena = {0};
    snapshot_tags_named(cache->snapshot, node->name, &tags);
    node->own_effects = EFFECT_UNKNOWN;
    vec_each (StoredTag, stored, &tags) {
        if (!kind_is_clue(stored->tag.kind))
            node->own_effects &= ~(unsigned)EFFECT_UNKNOWN;
        if (stored->tag.kind != KIND_MACRO)
            continue;
        TokenRange body =
            lexer_run(text_of_define(cache, stored), LEX_DIRECTIVE, false, NULL, &arena);
        for (const Token *at = body.first; at < body.end; at++) {
            node->own_effects |= macro_effects_of_token(at);
            /* Parameters and members are rarely macros, and some are defined a thousand times. */
            if (at->type == TOKEN_NAME && !token_is_access(at - 1) &&
                (at[1].type == TOKEN_OPEN_PAREN || token_macro_likeness(at) != LIKENESS_NONE))
                vec_push(&used, node_named(cache, token_text(at)));
        }
    }
    node->used =
        used.len ? arena_copy(&cache->arena, used.items, used.len * sizeof(MacroNode *)) : NULL;
    node->used_count = used.len;
    node->is_read = true;
    arena_free(&arena);
    vec_free(&used);
    vec_free(&tags);
}

unsigned macro_effects_of(MacroEffects *cache, Str name)
{
    MacroNode *root = node_named(cache, name);
    if (root->has_all_effects)
        return root->all_effects;
    MacroNodes waiting = {0};
    root->last_walk = ++cache->walks;
    vec_push(&waiting, root);
    while (waiting.len) {
        MacroNode *node = waiting.items[--waiting.len];
        if (!node->is_read)
            read_node(cache, node);
        root->all_effects |= node->own_effects & (node == root ? ~0U : ~(unsigned)EFFECT_UNKNOWN);
        for (size_t i = 0; i < node->used_count; i++) {
            if (node->used[i]->last_walk != cache->walks)
                vec_push(&waiting, node->used[i]);
            node->used[i]->last_walk = cache->walks;
        }
    }
    vec_free(&waiting);
    root->has_all_effects = true;
    return root->all_effects;
}

void macro_effects_free(MacroEffects *cache)
{
    map_free(&cache->by_name);
    vec_free(&cache->text);
    arena_free(&cache->arena);
}
