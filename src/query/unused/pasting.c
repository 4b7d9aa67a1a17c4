#include "query/unused/pasting.h"

#include <ctype.h>

enum { PIECES_KEPT_MAX = 16 * 1024 };

typedef struct CalleeName CalleeName;

struct CalleeName {
    Str name;
    const CalleeName *next;
};

static bool is_word_of_tree(const Pasting *pasting, Str text)
{
    if (pasting->counts)
        return name_counts_has(pasting->counts, text);
    FileIds files = {0};
    snapshot_files_holding(pasting->macros->snapshot, text, &files);
    bool found = files.len > 0;
    vec_free(&files);
    return found;
}

/* The names of one file have most of their starts and ends in common. */
static bool is_piece(Pasting *pasting, Str text)
{
    static const bool results[] = {false, true};
    uint64_t key = str_hash(text, 0);
    const bool *known = map_get(&pasting->pieces, key);
    if (known)
        return *known;
    if (pasting->pieces.len == PIECES_KEPT_MAX)
        map_free(&pasting->pieces);
    known = &results[snapshot_has_piece(pasting->macros->snapshot, text)];
    map_put(&pasting->pieces, key, (bool *)known);
    return *known;
}

static bool starts_hump(Str name, size_t at)
{
    return isupper((unsigned char)name.ptr[at]) && islower((unsigned char)name.ptr[at - 1]);
}

static bool ends_in_pasted_word(Pasting *pasting, Str rest)
{
    for (size_t cut = 1; cut < rest.len; cut++) {
        if (rest.ptr[cut] != '_' && !starts_hump(rest, cut))
            continue;
        Str word = str_slice(rest, 0, cut);
        /* The cheaper test goes first. */
        if (pasting->counts
                ? is_word_of_tree(pasting, word) && is_piece(pasting, str_from(rest, cut))
                : is_piece(pasting, str_from(rest, cut)) && is_word_of_tree(pasting, word))
            return true;
    }
    return false;
}

/* `size_show` is used without being spelled, if a macro has `name##_show` and is given `size`. A
 * piece may stand before the word too. */
static bool has_pasted_piece(Pasting *pasting, Str name)
{
    for (size_t cut = 1; cut < name.len; cut++) {
        Str rest = str_from(name, cut);
        if ((name.ptr[cut - 1] == '_' || starts_hump(name, cut)) &&
            is_piece(pasting, str_slice(name, 0, cut)) &&
            (is_word_of_tree(pasting, rest) || ends_in_pasted_word(pasting, rest)))
            return true;
    }
    return ends_in_pasted_word(pasting, name);
}

static void add_arguments(Pasting *pasting, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        bool is_argument = (token_is_word(at) || at->type == TOKEN_NUMBER) &&
                           (at[-1].type == TOKEN_OPEN_PAREN || at[-1].type == TOKEN_COMMA) &&
                           (at[1].type == TOKEN_CLOSE_PAREN || at[1].type == TOKEN_COMMA);
        const Token *open = is_argument ? token_enclosing(at) : NULL;
        if (!open || open->type != TOKEN_OPEN_PAREN || open[-1].type != TOKEN_NAME)
            continue;
        uint64_t key = str_hash(token_text(at), 0);
        CalleeName added = {token_text(open - 1), map_get(&pasting->callees, key)};
        if (!added.next || !str_equal(added.next->name, added.name))
            map_put(&pasting->callees, key, arena_copy(&pasting->arena, &added, sizeof added));
    }
}

static void read_arguments(Pasting *pasting)
{
    add_arguments(pasting, file_tokens_code(pasting->tokens));
    vec_each (const Directive, line, &pasting->tokens->directives) {
        if (!memchr(line->text.ptr, '(', line->text.len))
            continue;
        Arena arena = {0};
        add_arguments(pasting, lexer_run(line->text, LEX_DIRECTIVE, false, NULL, &arena));
        arena_free(&arena);
    }
    pasting->is_read = true;
}

static bool any_pastes(Pasting *pasting, const CalleeName *callee)
{
    while (callee && !(macro_effects_of(pasting->macros, callee->name) & EFFECT_PASTES))
        callee = callee->next;
    return callee != NULL;
}

/* In `JOIN(action, state)` no piece stands beside the `##`: both halves are arguments. */
static bool are_joined(Pasting *pasting, const CalleeName *of_head, Str tail)
{
    const CalleeName *of_tail = map_get(&pasting->callees, str_hash(tail, 0));
    return of_tail && any_pastes(pasting, of_head) && any_pastes(pasting, of_tail);
}

bool pasting_may_make(Pasting *pasting, Str name)
{
    if (has_pasted_piece(pasting, name))
        return true;
    if (pasting->tokens && !pasting->is_read)
        read_arguments(pasting);
    for (size_t cut = 1; cut < name.len && pasting->callees.len; cut++) {
        const CalleeName *of_head =
            map_get(&pasting->callees, str_hash(str_slice(name, 0, cut), 0));
        if (of_head &&
            (are_joined(pasting, of_head, str_from(name, cut)) ||
             (name.ptr[cut] == '_' && are_joined(pasting, of_head, str_from(name, cut + 1)))))
            return true;
    }
    return false;
}

static void read_stems(Pasting *pasting, Str text)
{
    for (size_t at = 0; at < text.len; at++) {
        Str word = str_slice(text, at, at + str_name_length(str_from(text, at)));
        Str rest = word;
        Str stem = str_take(&rest, '$');
        size_t end = at + stem.len;
        if (stem.len > 1 && str_ends_with(stem, STR("_")) && end < text.len &&
            str_is_one_of(text.ptr[end], "$\"'`{%"))
            map_put(&pasting->stems, str_hash(stem, 0), pasting);
        at += word.len;
    }
    pasting->is_read = true;
}

bool pasting_may_compute(Pasting *pasting, Str text, Str name)
{
    if (!pasting->is_read)
        read_stems(pasting, text);
    for (size_t cut = 2; cut < name.len; cut++)
        if (name.ptr[cut - 1] == '_' &&
            map_get(&pasting->stems, str_hash(str_slice(name, 0, cut), 0)))
            return true;
    return false;
}

void pasting_free(Pasting *pasting)
{
    map_free(&pasting->stems);
    map_free(&pasting->pieces);
    map_free(&pasting->callees);
    arena_free(&pasting->arena);
}
