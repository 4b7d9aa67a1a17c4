#include "resolve/macros/clues.h"

#include "resolve/includes/fragments.h"
#include "resolve/includes/visibility.h"
#include "resolve/macros/expansions.h"
#include "resolve/rank/ties.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/macro.h"

/* Which clues are worth following. */
enum {
    FAILURES_PER_MACRO = 2, /* then its other uses with that argument are taken to fail too */
    LEAST_TELLING_PIECE_BYTES = 6,
    RARE_PIECE_FILES = 4,         /* a piece that more files paste tells nothing */
    SHORT_FILE_INVOCATIONS = 128, /* in a longer list, only the uses that a clue names are tried */
};

typedef struct {
    Viewpoint *view;
    Str name;
    ClueRange search;
    Decls *out;
    Map tried;    /* files, and invocations */
    Map failures; /* by macro and argument */
} ClueSearch;

static bool is_eligible(const ClueSearch *search, FileId file)
{
    return search->search != CLUES_VISIBLE || visibility_sees(search->view, file);
}

static void try_invocation(ClueSearch *search, Decl *invocation)
{
    Decls declared = {0};
    expansions_declarations(search->view, invocation, &declared);
    vec_each (Decl *, decl, &declared) {
        if (!str_equal((*decl)->name, search->name) || map_get(&search->tried, (uintptr_t)*decl))
            continue;
        map_put(&search->tried, (uintptr_t)*decl, search);
        scratch_push(search->view, search->out, *decl);
    }
}

/* Without a `part`, `macro` is a list, which may also be passed to another macro. */
static bool try_invocations(ClueSearch *search, Unit *unit, Str macro, Str part)
{
    size_t before = search->out->len;
    vec_each (Decl *, each, &unit->invocations) {
        bool is_of_macro = str_equal((*each)->name, macro);
        if (part.len ? is_of_macro && expansions_may_define(*each, part) &&
                           expansions_may_define(*each, search->name)
                     : is_of_macro || expansions_may_define(*each, macro))
            try_invocation(search, *each);
    }
    return search->out->len > before;
}

/* A list of invocations defines other things in each file that includes it. */
static bool try_file(ClueSearch *search, Unit *unit, Str macro, Str part)
{
    Viewpoint *view = search->view;
    File *file = unit->owner;
    const Host *usual = fragments_host(view, file);
    if (!usual)
        return try_invocations(search, unit, macro, part);
    Host before = *usual;
    bool found = false;
    size_t tried = 0;
    vec_each (Inclusion, inclusion, includers_of(view, file->source.file)) {
        bool is_private = language_is_unit(snapshot_file(view->snapshot, inclusion->file).path);
        if (!is_eligible(search, inclusion->file) ||
            (is_private && search->search != CLUES_VISIBLE && found) ||
            !limits_allow(view->resolver, LIMIT_HOSTS, ++tried))
            continue;
        Host host = fragments_host_at(view, *inclusion);
        if (!host.file || (host.spot.scope->flags & DECL_BLOCK))
            continue;
        fragments_adopt(view, file, host);
        found |= try_invocations(search, unit, macro, part);
    }
    fragments_adopt(view, file, before);
    return found;
}

static bool try_list(ClueSearch *search, Unit *unit, Str list)
{
    Viewpoint *view = search->view;
    if (try_invocations(search, unit, list, (Str){0}))
        return true;
    FileIds holders = {0};
    snapshot_files_holding(view->snapshot, list, &holders);
    FileIds files = {0};
    vec_each (FileId, id, &holders)
        if (is_eligible(search, *id))
            scratch_push(view, &files, *id);
    vec_free(&holders);
    ties_keep_nearest(view, &files);
    bool found = false;
    vec_each (FileId, id, &files) {
        File *file = file_by_id(view, *id);
        found |= file && file_unit(file) && try_invocations(search, file->unit, list, (Str){0});
    }
    return found;
}

/* A file that writes out `int count;` does not make `count` by a macro too, so its clues are passed
 * over. Not so for a file in sight: there the lookup has refused that `count` already, as when it
 * seeks `struct count`. */
static bool is_spelled_out_in(const ClueSearch *search, FileId file)
{
    if (search->search == CLUES_VISIBLE)
        return false;
    TagList tags = tags_named(search->view, search->name, TAGS_GLOBALS);
    for (size_t i = 0; i < tags.len; i++)
        if (tags.items[i].file == file && !(tags.items[i].tag.flags & TAG_DECLARATION) &&
            !kind_is_tag(tags.items[i].tag.kind) && tags.items[i].tag.kind != KIND_LABEL &&
            tags.items[i].tag.kind != KIND_USING)
            return true;
    return false;
}

static void try_part(ClueSearch *search, Str part)
{
    Viewpoint *view = search->view;
    TagList clues = tags_named(view, part, TAGS_ARGUMENT_CLUES);
    for (size_t i = 0; i < clues.len && !limits_is_cancelled(view); i++) {
        const StoredTag *clue = &clues.items[i];
        uint64_t key = str_hash(clue->tag.scope, str_hash(part, 0));
        int *failures = map_get(&search->failures, key);
        if ((failures && *failures >= FAILURES_PER_MACRO) || !is_eligible(search, clue->file) ||
            is_spelled_out_in(search, clue->file))
            continue;
        if (!failures) {
            failures = arena_new(view->scratch, int, 1);
            map_put(&search->failures, key, failures);
        }
        Unit *unit = tags_unit(view, clue);
        Str macro = str_before_last(clue->tag.scope, ' ');
        if (unit &&
            (str_ends_with(clue->tag.scope, STR(" 0")) ? try_list(search, unit, macro)
                                                       : try_file(search, unit, macro, part)))
            *failures = -(int)clues.len;
        else
            ++*failures;
    }
}

static bool is_boundary(Str name, size_t at)
{
    if (at == 0 || at == name.len)
        return true;
    char before = name.ptr[at - 1];
    char after = name.ptr[at];
    bool starts_capital = after >= 'A' && after <= 'Z' &&
                          (before >= 'a' || (at + 1 < name.len && name.ptr[at + 1] >= 'a'));
    return before == '_' || after == '_' || starts_capital || (before <= '9') != (after <= '9');
}

static bool is_piece(Viewpoint *view, Str text)
{
    return text.len == 0 || snapshot_has_piece(view->snapshot, text);
}

/* Do macros paste both what stands before `part` in `name` and what stands after it? */
static bool lies_between_pieces(Viewpoint *view, Str name, Str part)
{
    size_t start = (size_t)(part.ptr - name.ptr);
    return is_piece(view, str_slice(name, 0, start)) &&
           is_piece(view, str_from(name, start + part.len));
}

/* The offsets at which a name may have been pasted, its ends included. */
static size_t find_cuts(Viewpoint *view, Str name, size_t **cuts)
{
    size_t count = 0;
    *cuts = arena_new(view->scratch, size_t, name.len + 1);
    for (size_t at = 0; at <= name.len; at++)
        if (is_boundary(name, at))
            (*cuts)[count++] = at;
    return count;
}

Strs clues_pasted_parts(Viewpoint *view, Str name)
{
    size_t *cuts;
    size_t count = find_cuts(view, name, &cuts);
    Strs parts = {0};
    for (size_t i = 0; i < count; i++) {
        bool may_begin = is_piece(view, str_slice(name, 0, cuts[i]));
        for (size_t j = i + 1; may_begin && j < count - (i == 0) && limits_spend(view, 1); j++)
            if (is_piece(view, str_from(name, cuts[j])))
                scratch_push(view, &parts, str_slice(name, cuts[i], cuts[j]));
    }
    return parts;
}

static void try_pasted(ClueSearch *search)
{
    Str name = search->name;
    size_t *cuts;
    size_t count = find_cuts(search->view, name, &cuts);
    size_t before = search->out->len;
    /* The longest parts are the rarest, and so the cheapest to try. */
    for (size_t span = count - 1; span-- > 1 && search->out->len == before;)
        for (size_t i = 0; i + span < count && limits_spend(search->view, 1); i++) {
            Str part = str_slice(name, cuts[i], cuts[i + span]);
            if (search->search != CLUES_LIKELY || lies_between_pieces(search->view, name, part))
                try_part(search, part);
        }
}

static void try_whole_file(ClueSearch *search, File *file)
{
    Unit *unit = file ? file_unit(file) : NULL;
    if (unit && unit->invocations.len <= SHORT_FILE_INVOCATIONS)
        vec_each (Decl *, each, &unit->invocations)
            try_invocation(search, *each);
}

/* Tries the viewer, and the files that paste the piece if those are few. */
static void try_piece(ClueSearch *search, Str piece)
{
    Viewpoint *view = search->view;
    StoredTags tags = {0};
    if (piece.len >= LEAST_TELLING_PIECE_BYTES)
        snapshot_pieces(view->snapshot, piece, &tags);
    if (tags.len && view->file && search->search == CLUES_VISIBLE)
        try_whole_file(search, view->file);
    for (size_t i = 0; i < tags.len && tags.len <= RARE_PIECE_FILES; i++)
        if (is_eligible(search, tags.items[i].file))
            try_whole_file(search, file_by_id(view, tags.items[i].file));
    vec_free(&tags);
}

/* No clue leads to a name whose other part is a number, or is spelled in another macro's body. */
static void try_pieces(ClueSearch *search)
{
    Str name = search->name;
    size_t before = search->out->len;
    for (size_t at = 1; at < name.len && search->out->len == before; at++) {
        if (name.ptr[at - 1] == '_')
            try_piece(search, str_slice(name, 0, at));
        if (name.ptr[at] == '_')
            try_piece(search, str_slice(name, at, name.len));
    }
}

void clues_find(Viewpoint *view, Str name, ClueRange how, Decls *out)
{
    /* A sweep would otherwise seek a name that no macro makes anew in each file. */
    MEMO(bool, in_vain, MEMO_LASTING);
    uint64_t key = str_hash(name, how);
    if (memo_find(view, in_vain, key))
        return;
    ClueSearch search = {.view = view, .name = name, .search = how, .out = out};
    size_t before = out->len;
    try_part(&search, name);
    if (out->len > before && how == CLUES_ANYWHERE)
        search.search = CLUES_LIKELY;
    if (out->len == before || how != CLUES_VISIBLE)
        try_pasted(&search);
    if (out->len == before && how != CLUES_LIKELY)
        try_pieces(&search);
    if (out->len == before && how != CLUES_VISIBLE && !limits_are_near(view))
        memo_note_limits(view, memo_begin(view, in_vain, key));
    map_free(&search.tried);
    map_free(&search.failures);
}

void clues_find_in_bodies(Viewpoint *view, Str name, bool only_visible, Decls *out)
{
    TagList clues = tags_named(view, name, TAGS_BODY_CLUES);
    Decls declared = {0};
    for (size_t i = 0; i < clues.len; i++) {
        const StoredTag *clue = &clues.items[i];
        Unit *unit =
            !only_visible || visibility_sees(view, clue->file) ? tags_unit(view, clue) : NULL;
        for (const Directive *line = NULL;
             unit && (line = unit_next_macro_line(unit, clue->tag.scope, line));)
            if (line->type == DIRECTIVE_DEFINE)
                macro_declarations(unit_macro(unit, line), &declared);
    }
    vec_each (Decl *, decl, &declared)
        if (str_equal((*decl)->name, name))
            scratch_push(view, out, *decl);
    vec_free(&declared);
}

void clues_choose_host(Viewpoint *view, Decl *invocation, const Token *token)
{
    File *file = file_of(invocation);
    const Host *usual = fragments_host(view, file);
    if (!usual || !usual->directive->nested || token->type != TOKEN_NAME ||
        expansions_declared_at(view, invocation, token))
        return;
    Host before = *usual;
    size_t tried = 0;
    vec_each (Inclusion, inclusion, includers_of(view, file->source.file)) {
        if (language_is_unit(snapshot_file(view->snapshot, inclusion->file).path) ||
            !limits_allow(view->resolver, LIMIT_HOSTS, ++tried))
            continue;
        Host host = fragments_host_at(view, *inclusion);
        if (!host.file || (host.spot.scope->flags & DECL_BLOCK))
            continue;
        fragments_adopt(view, file, host);
        if (expansions_declared_at(view, invocation, token))
            return;
    }
    fragments_adopt(view, file, before);
}
