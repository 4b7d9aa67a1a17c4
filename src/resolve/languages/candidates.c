#include "base/memory.h"
#include "resolve/languages/internal.h"
#include "resolve/languages/overloads.h"
#include "resolve/rank/signals.h"
#include "syntax/dialects/symbols.h"

/* With more tags of a name, they are listed as ctags gives them, and their files are not read. */
enum { FEW_TAGS = 48 };

typedef struct {
    const TaggedPlace *items;
    size_t len;
} KeptPlaces;

/* What the index has under one name. */
typedef struct {
    NamedTags symbols;
    NamedTags clues;
} IndexedName;

static NamedTags keep_tags(Tagged *tagged, StoredTags *tags)
{
    NamedTags kept = {.len = tags->len};
    if (tags->len > 0)
        kept.items =
            arena_copy(&tagged->resolver->lasting, tags->items, tags->len * sizeof(StoredTag));
    vec_free(tags);
    return kept;
}

static const IndexedName *indexed_name(Tagged *tagged, Str name)
{
    MEMO(IndexedName, names, MEMO_LASTING);
    Viewpoint *view = tagged_view(tagged);
    IndexedName *named = memo_find(view, names, str_hash(name, 0));
    if (named)
        return named;
    StoredTags all = {0};
    StoredTags symbols = {0};
    StoredTags clues = {0};
    snapshot_tags_named(tagged->snapshot, arena_str(&tagged->resolver->lasting, name), &all);
    vec_each (const StoredTag, stored, &all) {
        const Language *language = snapshot_file(tagged->snapshot, stored->file).language;
        if (language_family(language) != FAMILY_OTHER)
            continue;
        if (kind_is_clue(stored->tag.kind))
            vec_push(&clues, *stored);
        else if (!language || !language->dialect || !symbols_is_stray(&stored->tag))
            vec_push(&symbols, *stored);
    }
    vec_free(&all);
    named = memo_begin(view, names, str_hash(name, 0));
    *named = (IndexedName){keep_tags(tagged, &symbols), keep_tags(tagged, &clues)};
    return named;
}

NamedTags tagged_tags(Tagged *tagged, Str name)
{
    return indexed_name(tagged, name)->symbols;
}

NamedTags tagged_clues(Tagged *tagged, Str name)
{
    return indexed_name(tagged, name)->clues;
}

bool tagged_names_trait(Tagged *tagged, Str name)
{
    NamedTags tags = name.len > 0 ? tagged_tags(tagged, name) : (NamedTags){0};
    for (size_t i = 0; i < tags.len; i++) {
        if (str_list_has("interface trait", tags.items[i].tag.label))
            return true;
    }
    return false;
}

static void add_bound(Tagged *tagged, TaggedFile *document, Str name, TaggedPlaces *out)
{
    for (NamedBindings each = document_named(document, name); scopes_next_named(&each);) {
        const NameBinding *binding = each.binding;
        if (binding_is_symbol(binding))
            vec_push(out, tagged_binding_place(tagged, document, binding));
    }
}

/* Reads a file's symbols of that name, unless `read` shows that it has been read. */
static void add_file(Tagged *tagged, FileId file, Str name, Map *read, TaggedPlaces *out)
{
    uint64_t key = map_key(file, 0);
    if (map_get(read, key))
        return;
    map_put(read, key, tagged);
    TaggedFile *document = tagged_open(tagged, snapshot_file(tagged->snapshot, file).path);
    if (document)
        add_bound(tagged, document, name, out);
}

/* The place of a tag in a language without a dialect, with its twins' key if `is_exact`. */
static TaggedPlace place_of_tag(Tagged *tagged, const StoredTag *stored, bool is_exact)
{
    TaggedPlace place = tagged_tag_place(tagged, stored);
    TaggedFile *document = is_exact ? tagged_open(tagged, place.path) : NULL;
    for (NamedBindings each = document_named(document, place.name); scopes_next_named(&each);) {
        const NameBinding *binding = each.binding;
        if (binding->tag && binding->tag->line == place.line)
            return tagged_binding_place(tagged, document, binding);
    }
    return place;
}

static void add_symbols(Tagged *tagged, Str scope, Str name, bool reads_all, TaggedPlaces *out)
{
    NamedTags tags = tagged_tags(tagged, name);
    Str innermost = str_after_last(scope, ':');
    Map read = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *stored = &tags.items[i];
        FileInfo file = snapshot_file(tagged->snapshot, stored->file);
        bool is_exact =
            tags.len <= FEW_TAGS || (reads_all && (str_contains(stored->tag.scope, innermost) ||
                                                   str_contains(file.path, innermost)));
        if (is_exact && file.language && file.language->dialect)
            add_file(tagged, stored->file, name, &read, out);
        else
            vec_push(out, place_of_tag(tagged, stored, is_exact));
    }
    map_free(&read);
}

void tagged_symbols(Tagged *tagged, Str scope, Str name, TaggedPlaces *out)
{
    add_symbols(tagged, scope, name, true, out);
}

/* The symbols of that name that files in `language` could use. A language's own spelling of its
 * names stays within it, and the spelling with its prefix is for all the others. */
static KeptPlaces usable_symbols(Tagged *tagged, const Language *language, Str name)
{
    MEMO(KeptPlaces, names, MEMO_LASTING);
    Viewpoint *view = tagged_view(tagged);
    uint64_t key = memo_key(language, NULL, str_hash(name, 0));
    KeptPlaces *kept = memo_find(view, names, key);
    if (kept)
        return *kept;
    kept = memo_begin(view, names, key);
    TaggedPlaces all = {0};
    add_symbols(tagged, (Str){0}, name, false, &all);
    TaggedPlace *usable = arena_new(&tagged->resolver->lasting, TaggedPlace, all.len + 1);
    kept->items = usable;
    vec_each (TaggedPlace, place, &all) {
        FileId file = snapshot_find_file(tagged->snapshot, place->path);
        FileInfo info = snapshot_file(tagged->snapshot, file);
        const char *prefix = info.language ? info.language->prefix : NULL;
        bool is_exported = prefix && str_starts_with(name, str_of(prefix));
        if (place->is_local || !(is_exported || languages_mix(language, info.language)))
            continue;
        place->path = info.path;
        place->name = arena_str(&tagged->resolver->lasting, place->name);
        place->kind_name = arena_str(&tagged->resolver->lasting, place->kind_name);
        place->scope = arena_str(&tagged->resolver->lasting, place->scope);
        usable[kept->len++] = *place;
    }
    vec_free(&all);
    memo_note_limits(view, kept);
    return *kept;
}

/* An unqualified name is seldom a member, and what follows a dot mostly is. */
static bool is_likely(const TaggedFile *document, uint32_t at, Kind kind)
{
    const Scopes *scopes = &document->scopes;
    if (scopes->dialect == &dialect_tags || scopes_is(scopes, at - 1, "::"))
        return true;
    Use use = scopes_lexeme(scopes, at)->use;
    bool is_selected =
        use != USE_UNQUALIFIED &&
        (use == USE_KEY || scopes_is(scopes, at - 1, ". ?.") || scopes_is(scopes, at + 1, ":"));
    return kind_is_member(kind) == is_selected;
}

/* Appends those of `all` that the name at `at` could mean: the likely ones, or the others. */
static void add_fitting(const TaggedFile *document, uint32_t at, const TaggedPlaces *all,
                        bool likely, TaggedPlaces *out)
{
    bool is_unqualified = scopes_lexeme(&document->scopes, at)->use == USE_UNQUALIFIED;
    bool may_be_member = !is_unqualified || !document_has(document, DIALECT_CLOSED) ||
                         document_has(document, DIALECT_IMPLICIT_SELF | DIALECT_MODULE_TREE);
    vec_each (const TaggedPlace, place, all) {
        if (!place->is_local && is_likely(document, at, place->kind) == likely &&
            (may_be_member || !kind_is_member(place->kind)) &&
            tagged_kind_fits(document, at, place->kind))
            vec_push(out, *place);
    }
}

void tagged_candidates(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    Str name = scopes_text(&document->scopes, at);
    Str path = document->source->path;
    const Language *language = document->source->language;
    TaggedPlaces all = {0};
    bool reads_own = language && language->dialect;
    if (reads_own)
        add_bound(tagged, document, name, &all);
    KeptPlaces others = usable_symbols(tagged, language, name);
    for (size_t i = 0; i < others.len; i++) {
        if (!reads_own || !str_equal(others.items[i].path, path))
            vec_push(&all, others.items[i]);
    }
    size_t start = out->len;
    add_fitting(document, at, &all, true, out);
    if (out->len == start)
        add_fitting(document, at, &all, false, out);
    tagged_rank(tagged, path, out, start);
    vec_free(&all);
}

void tagged_member_candidates(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    const Lexeme *lexeme = scopes_lexeme(&document->scopes, at);
    KeptPlaces all =
        usable_symbols(tagged, document->source->language, scopes_text(&document->scopes, at));
    size_t start = out->len;
    vec_each (const TaggedPlace, place, &all) {
        if (kind_is_member(place->kind) &&
            (lexeme->is_shorthand || tagged_kind_fits(document, at, place->kind)))
            vec_push(out, *place);
    }
    tagged_rank(tagged, document->source->path, out, start);
}

void tagged_rank(Tagged *tagged, Str path, TaggedPlaces *places, size_t first)
{
    size_t count = places->len - first;
    if (count == 0)
        return;
    TaggedPlace *unsorted = memcpy(memory_new(count, sizeof *unsorted), places->items + first,
                                   count * sizeof *unsorted);
    Candidate *candidates = memory_new(count, sizeof *candidates);
    for (size_t i = 0; i < count; i++)
        candidates[i] = (Candidate){unsorted[i].path, unsorted[i].line, unsorted[i].kind,
                                    unsorted[i].is_declaration, .number = i};
    const File *from = path.len ? file_open(tagged->resolver, path, NULL) : NULL;
    signals_sort(&(Ranker){.view = tagged_view(tagged), .from = from, .origin = path}, candidates,
                 count);
    for (size_t i = 0; i < count; i++) {
        TaggedPlace *place = &places->items[first + i];
        *place = unsorted[candidates[i].number];
        place->evidence =
            (place->evidence ? place->evidence & ~BECAUSE_IT_RANKS : BECAUSE(BY_NAME)) |
            candidates[i].evidence;
    }
    free(candidates);
    free(unsorted);
}
