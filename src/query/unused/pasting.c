#include "query/unused/pasting.h"

#include <ctype.h>

enum { CALL_DEPTH_MAX = 16, MACRO_DEPTH_MAX = 3, DEFINITIONS_READ_MAX = 8 };

typedef struct Callee Callee;

struct Callee {
    Str name;
    const Callee *next;
};

static bool is_word_of_tree(const Snapshot *snapshot, Str text)
{
    FileIds files = {0};
    snapshot_files_holding(snapshot, text, &files);
    bool found = files.len > 0;
    vec_free(&files);
    return found;
}

static bool starts_hump(Str name, size_t at)
{
    return isupper((unsigned char)name.ptr[at]) && islower((unsigned char)name.ptr[at - 1]);
}

static bool ends_in_pasted_word(const Snapshot *snapshot, Str rest)
{
    for (size_t cut = 1; cut < rest.len; cut++)
        if ((rest.ptr[cut] == '_' || starts_hump(rest, cut)) &&
            snapshot_has_piece(snapshot, str_from(rest, cut)) &&
            is_word_of_tree(snapshot, str_slice(rest, 0, cut)))
            return true;
    return false;
}

/* `size_show` is used without being spelled, if a macro has `name##_show` and is given `size`. A
 * piece may stand before the word too. */
static bool has_pasted_piece(const Snapshot *snapshot, Str name)
{
    for (size_t cut = 1; cut < name.len; cut++) {
        Str rest = str_from(name, cut);
        if ((name.ptr[cut - 1] == '_' || starts_hump(name, cut)) &&
            snapshot_has_piece(snapshot, str_slice(name, 0, cut)) &&
            (is_word_of_tree(snapshot, rest) || ends_in_pasted_word(snapshot, rest)))
            return true;
    }
    return ends_in_pasted_word(snapshot, name);
}

/* Removes a word or a mark from `rest`, with the blanks before it. Empty at the end. */
static Str take_token(Str *rest)
{
    size_t start = 0;
    while (start < rest->len && (unsigned char)rest->ptr[start] <= ' ')
        start++;
    size_t end = start;
    while (end < rest->len && str_is_name_byte((unsigned char)rest->ptr[end]))
        end++;
    Str token = str_slice(*rest, start, end > start ? end : start + 1);
    *rest = str_from(*rest, start + token.len);
    return token;
}

static void add_argument(Pasting *pasting, Str word, Str callee)
{
    uint64_t key = str_hash(word, 0);
    Callee added = {callee, map_get(&pasting->arguments, key)};
    if (!added.next || !str_equal(added.next->name, callee))
        map_put(&pasting->arguments, key, arena_copy(&pasting->arena, &added, sizeof added));
}

/* Comments and strings are read as code, which at worst leaves a row in doubt. */
static void read_arguments(Pasting *pasting)
{
    Source *source = resolver_open(pasting->resolver, pasting->path, NULL);
    Str rest = source ? source->text : STR("");
    Str callees[CALL_DEPTH_MAX] = {0}; /* a ring, since a parenthesis may lack its partner */
    size_t depth = 0;
    Str last = STR(" ");
    char before_last = ' ';
    for (Str token; (token = take_token(&rest)).len;) {
        char mark = token.ptr[0];
        if (mark == '\\')
            continue;
        if (str_is_one_of(mark, ",)") && str_is_one_of(before_last, "(,"))
            add_argument(pasting, last, callees[depth % CALL_DEPTH_MAX]);
        if (mark == '(')
            callees[++depth % CALL_DEPTH_MAX] = last;
        else if (mark == ')' && depth > 0)
            depth--;
        before_last = last.ptr[0];
        last = token;
    }
    pasting->is_read = true;
}

/* The #define at a tag, with its continued lines. */
static Str macro_text(const Pasting *pasting, const StoredTag *stored)
{
    Str path = snapshot_file(pasting->snapshot, stored->file).path;
    Source *source = resolver_open(pasting->resolver, path, NULL);
    if (!source)
        return (Str){0};
    Str text = str_from(source->text, lines_at_number(&source->lines, stored->tag.line).start);
    Str rest = text;
    while (rest.len && str_ends_with(str_trim(str_take(&rest, '\n')), STR("\\")))
        continue;
    return str_slice(text, 0, text.len - rest.len);
}

/* Does a macro of that name paste, itself or through those that it calls?
 * NOLINTNEXTLINE(misc-no-recursion): MACRO_DEPTH_MAX bounds it. */
static bool pastes(Pasting *pasting, Str name, unsigned depth)
{
    uint64_t key = str_hash(name, depth);
    const bool *known = map_get(&pasting->pasters, key);
    if (known || depth == MACRO_DEPTH_MAX || str_name_length(name) == 0)
        return known && *known;
    StoredTags tags = {0};
    snapshot_tags_named(pasting->snapshot, name, &tags);
    bool found = false;
    size_t read = 0;
    vec_each (StoredTag, stored, &tags) {
        if (found || stored->tag.kind != KIND_MACRO || read++ >= DEFINITIONS_READ_MAX)
            continue;
        Str rest = macro_text(pasting, stored);
        found = str_contains(rest, STR("##"));
        for (Str token; !found && (token = take_token(&rest)).len;)
            found = str_starts_with(rest, STR("(")) && !str_equal(token, name) &&
                    pastes(pasting, token, depth + 1);
    }
    vec_free(&tags);
    map_put(&pasting->pasters, key, arena_copy(&pasting->arena, &found, sizeof found));
    return found;
}

static bool any_pastes(Pasting *pasting, const Callee *callee)
{
    while (callee && !pastes(pasting, callee->name, 0))
        callee = callee->next;
    return callee != NULL;
}

/* In `JOIN(action, state)` no piece stands beside the `##`: both halves are arguments. */
static bool are_joined(Pasting *pasting, Str head, Str tail)
{
    const Callee *of_head = map_get(&pasting->arguments, str_hash(head, 0));
    const Callee *of_tail = of_head ? map_get(&pasting->arguments, str_hash(tail, 0)) : NULL;
    return of_tail && any_pastes(pasting, of_head) && any_pastes(pasting, of_tail);
}

bool pasting_may_make(Pasting *pasting, Str name)
{
    if (has_pasted_piece(pasting->snapshot, name))
        return true;
    if (!pasting->is_read)
        read_arguments(pasting);
    for (size_t cut = 1; cut < name.len; cut++) {
        Str head = str_slice(name, 0, cut);
        if (are_joined(pasting, head, str_from(name, cut)) ||
            (name.ptr[cut] == '_' && are_joined(pasting, head, str_from(name, cut + 1))))
            return true;
    }
    return false;
}

void pasting_free(Pasting *pasting)
{
    map_free(&pasting->arguments);
    map_free(&pasting->pasters);
    arena_free(&pasting->arena);
}
