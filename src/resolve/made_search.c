/* From a name to the uses of macros that define it, through the clues in the index. */
#include "resolve/made.h"
#include "resolve/names.h"
#include "resolve/ties.h"
#include "syntax/c_parser/macro.h"

enum {
    MOST_PARTS = 24,        /* a name is cut in no more places */
    FAILURES_PER_MACRO = 2, /* then its other uses with that argument are passed over */
    MOST_HOSTS = 96,
    LEAST_TELLING_PIECE_BYTES = 6,
    MOST_PASTING_FILES = 4,
    MOST_BLIND_INVOCATIONS = 128, /* of a file in which all are tried */
};

typedef struct {
    Resolver *resolver;
    Str name;
    MadeSearch search;
    Decls *out;
    Map tried;    /* files, and invocations */
    Map failures; /* by macro and argument */
} Search;

static bool is_eligible(const Search *search, FileId file)
{
    return search->search != MADE_VISIBLE || includes_is_visible(search->resolver, file);
}

static void try_invocation(Search *search, Decl *invocation)
{
    Decls declared = {0};
    made_declarations(search->resolver, invocation, &declared);
    vec_each (Decl *, decl, &declared) {
        if (!str_equal((*decl)->name, search->name) || map_get(&search->tried, (uintptr_t)*decl))
            continue;
        map_put(&search->tried, (uintptr_t)*decl, search);
        scratch_push(search->resolver, search->out, *decl);
    }
}

/* Without a `part`, `macro` is a list, which may also be passed to another macro. */
static bool try_invocations(Search *search, Unit *unit, Str macro, Str part)
{
    size_t before = search->out->len;
    vec_each (Decl *, each, &unit->invocations) {
        bool is_of_macro = str_equal((*each)->name, macro);
        if (part.len ? is_of_macro && made_may_define(*each, part) &&
                           made_may_define(*each, search->name)
                     : is_of_macro || made_may_define(*each, macro))
            try_invocation(search, *each);
    }
    return search->out->len > before;
}

/* A list of invocations defines other things in each file that includes it. */
static bool try_file(Search *search, Unit *unit, Str macro, Str part)
{
    Resolver *resolver = search->resolver;
    File *file = unit->owner;
    const Host *usual = includes_host(resolver, file);
    if (!usual)
        return try_invocations(search, unit, macro, part);
    Host before = *usual;
    bool found = false;
    size_t tried = 0;
    vec_each (Inclusion, inclusion, includes_of(resolver, file->source.file)) {
        bool is_private = language_is_unit(snapshot_file(resolver->snapshot, inclusion->file).path);
        if (!is_eligible(search, inclusion->file) ||
            (is_private && search->search != MADE_VISIBLE && found) || ++tried > MOST_HOSTS)
            continue;
        Host host = includes_host_at(resolver, *inclusion);
        if (!host.file || (host.spot.scope->flags & DECL_BLOCK))
            continue;
        includes_adopt(resolver, file, host);
        found |= try_invocations(search, unit, macro, part);
    }
    includes_adopt(resolver, file, before);
    return found;
}

static bool try_list(Search *search, Unit *unit, Str list)
{
    Resolver *resolver = search->resolver;
    if (try_invocations(search, unit, list, (Str){0}))
        return true;
    FileIds holders = {0};
    snapshot_files_holding(resolver->snapshot, list, &holders);
    FileIds files = {0};
    vec_each (FileId, id, &holders)
        if (is_eligible(search, *id))
            scratch_push(resolver, &files, *id);
    vec_free(&holders);
    ties_keep_nearest(resolver, &files);
    bool found = false;
    vec_each (FileId, id, &files) {
        File *file = file_by_id(resolver, *id);
        found |= file && file_unit(file) && try_invocations(search, file->unit, list, (Str){0});
    }
    return found;
}

/* What is in sight and plain has been passed over already, as a variable is where a tag is sought.
 */
static bool is_defined_plainly(const Search *search, FileId file)
{
    if (search->search == MADE_VISIBLE)
        return false;
    TagList tags = names_tags(search->resolver, search->name, TAGS_GLOBALS);
    for (size_t i = 0; i < tags.len; i++)
        if (tags.items[i].file == file && !(tags.items[i].tag.flags & TAG_DECLARATION) &&
            !kind_is_tag(tags.items[i].tag.kind) && tags.items[i].tag.kind != KIND_LABEL &&
            tags.items[i].tag.kind != KIND_USING)
            return true;
    return false;
}

static void try_part(Search *search, Str part)
{
    Resolver *resolver = search->resolver;
    TagList clues = names_tags(resolver, part, TAGS_ARGUMENTS);
    for (size_t i = 0; i < clues.len && !cancel_requested(resolver->cancel); i++) {
        const StoredTag *clue = &clues.items[i];
        uint64_t key = str_hash(clue->tag.scope, str_hash(part, 0));
        int *failures = map_get(&search->failures, key);
        if ((failures && *failures >= FAILURES_PER_MACRO) || !is_eligible(search, clue->file) ||
            is_defined_plainly(search, clue->file))
            continue;
        if (!failures) {
            failures = arena_new(&resolver->scratch, int, 1);
            map_put(&search->failures, key, failures);
        }
        Unit *unit = names_unit(resolver, clue);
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

static bool is_piece(const Search *search, Str text)
{
    return text.len == 0 || snapshot_has_piece(search->resolver->snapshot, text);
}

static void try_pasted(Search *search)
{
    Str name = search->name;
    size_t cuts[MOST_PARTS + 1];
    size_t count = 0;
    for (size_t at = 0; at <= name.len; at++)
        if (is_boundary(name, at) && (count < MOST_PARTS || at == name.len))
            cuts[count++] = at;
    size_t before = search->out->len;
    /* The longest parts are the rarest, and so the cheapest to try. */
    for (size_t span = count - 1; span-- > 1 && search->out->len == before;)
        for (size_t i = 0; i + span < count; i++) {
            Str part = str_slice(name, cuts[i], cuts[i + span]);
            if (search->search != MADE_LIKELY ||
                (is_piece(search, str_slice(name, 0, cuts[i])) &&
                 is_piece(search, str_slice(name, cuts[i + span], name.len))))
                try_part(search, part);
        }
}

static void try_whole_file(Search *search, File *file)
{
    Unit *unit = file ? file_unit(file) : NULL;
    if (unit && unit->invocations.len <= MOST_BLIND_INVOCATIONS)
        vec_each (Decl *, each, &unit->invocations)
            try_invocation(search, *each);
}

/* Tries the viewer, and the files that paste the piece if those are few. */
static void try_piece(Search *search, Str piece)
{
    Resolver *resolver = search->resolver;
    StoredTags tags = {0};
    if (piece.len >= LEAST_TELLING_PIECE_BYTES)
        snapshot_pieces(resolver->snapshot, piece, &tags);
    if (tags.len && resolver->viewer && search->search == MADE_VISIBLE)
        try_whole_file(search, resolver->viewer);
    for (size_t i = 0; i < tags.len && tags.len <= MOST_PASTING_FILES; i++)
        if (is_eligible(search, tags.items[i].file))
            try_whole_file(search, file_by_id(resolver, tags.items[i].file));
    vec_free(&tags);
}

/* No clue leads to a name whose other part is a number, or is spelled in another macro's body. */
static void try_pieces(Search *search)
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

void made_named(Resolver *resolver, Str name, MadeSearch how, Decls *out)
{
    Search search = {.resolver = resolver, .name = name, .search = how, .out = out};
    size_t before = out->len;
    try_part(&search, name);
    if (out->len > before && how == MADE_ANYWHERE)
        search.search = MADE_LIKELY;
    if (out->len == before || how != MADE_VISIBLE)
        try_pasted(&search);
    if (out->len == before && how != MADE_LIKELY)
        try_pieces(&search);
    map_free(&search.tried);
    map_free(&search.failures);
}

void made_in_bodies(Resolver *resolver, Str name, bool only_visible, Decls *out)
{
    TagList clues = names_tags(resolver, name, TAGS_WORDS);
    Decls declared = {0};
    for (size_t i = 0; i < clues.len; i++) {
        const StoredTag *clue = &clues.items[i];
        Unit *unit = !only_visible || includes_is_visible(resolver, clue->file)
                         ? names_unit(resolver, clue)
                         : NULL;
        for (const Directive *line = NULL;
             unit && (line = unit_next_macro_line(unit, clue->tag.scope, line));)
            if (line->type == DIRECTIVE_DEFINE)
                macro_declarations(unit_macro(unit, line), &declared);
    }
    vec_each (Decl *, decl, &declared)
        if (str_equal((*decl)->name, name))
            scratch_push(resolver, out, *decl);
    vec_free(&declared);
}

void made_choose_host(Resolver *resolver, Decl *invocation, const Token *token)
{
    File *file = file_of(invocation);
    const Host *usual = includes_host(resolver, file);
    if (!usual || !usual->directive->nested || token->type != TOKEN_NAME ||
        made_at(resolver, invocation, token))
        return;
    Host before = *usual;
    size_t tried = 0;
    vec_each (Inclusion, inclusion, includes_of(resolver, file->source.file)) {
        if (language_is_unit(snapshot_file(resolver->snapshot, inclusion->file).path) ||
            ++tried > MOST_HOSTS)
            continue;
        Host host = includes_host_at(resolver, *inclusion);
        if (!host.file || (host.spot.scope->flags & DECL_BLOCK))
            continue;
        includes_adopt(resolver, file, host);
        if (made_at(resolver, invocation, token))
            return;
    }
    includes_adopt(resolver, file, before);
}
