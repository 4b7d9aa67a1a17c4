#include "query/finders/listing.h"

#include "match/fuzzy.h"
#include "match/glob.h"
#include "query/answers/answers.h"
#include "query/finders/members.h"
#include "resolve/state/evidence.h"
#include "store/contents.h"

/* Rows are made a page at a time, so that each file is read once for all of its rows there. The
 * first page is small, to be out soon. */
enum { FIRST_PAGE_ROWS = 64, PAGE_GROWTH = 4, LARGEST_PAGE_ROWS = 256 * 1024 };

/* The resolver parses the file of each tag. */
enum { RESOLVED_TAGS_MAX = 24 };

typedef struct {
    Row row;       /* from a tag, it lacks its text and column until its file is read */
    uint64_t rank; /* among namesakes; lower is better */
    bool is_complete;
} SymbolRow;

typedef struct {
    Run *run;
    Fuzzy scope;
    Str last_scope_part; /* or empty for any */
    VEC(SymbolRow) page;
    size_t page_rows;
    KeptRows resolved; /* owns the text of complete entries */
    Arena arena;       /* and of the others */
    StoredTags tags;
    Buffer text;
} SymbolListing;

static unsigned kind_rank(Kind kind)
{
    switch (kind) {
    case KIND_FUNCTION:
    case KIND_STRUCT:
    case KIND_UNION:
    case KIND_CLASS:
    case KIND_ENUM:
        return 0;
    case KIND_TYPEDEF:
    case KIND_MACRO:
    case KIND_METHOD:
        return 1;
    case KIND_MEMBER:
        return 3;
    case KIND_LABEL:
    case KIND_OTHER:
        return 4;
    default:
        return 2;
    }
}

static bool matches_any(const Strs *globs, Str path)
{
    vec_each (const Str, glob, globs)
        if (glob_matches(*glob, path))
            return true;
    return false;
}

/* The closest scope, then a preferred path, then the weightier kind, then the shallower path. */
static uint64_t rank_of(const SymbolListing *listing, const Tag *tag, Str path)
{
    uint64_t rank =
        listing->scope.terms ? UINT32_MAX - fuzzy_score(&listing->scope, tag->scope) : 0;
    rank = rank << 1 | !matches_any(&listing->run->settings->prefer, path);
    rank = rank << 3 | kind_rank(tag->kind);
    rank = rank << 1 | ((tag->flags & TAG_STATIC) != 0);
    rank <<= 16;
    for (size_t i = 0; i < path.len; i++)
        rank += path.ptr[i] == '/';
    return rank;
}

static int compare_namesakes(const void *first, const void *second)
{
    const SymbolRow *a = first;
    const SymbolRow *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return row_compare(&a->row, &b->row);
}

static bool is_wanted(const SymbolListing *listing, Str scope, Str path)
{
    Str part = listing->last_scope_part;
    return fuzzy_score(&listing->scope, scope) != FUZZY_NO_MATCH &&
           (part.len == 0 || members_scope_ends_in(scope, part)) &&
           run_wants_path(listing->run, path);
}

static void add_tags(SymbolListing *listing, Str name, Role role)
{
    size_t first = listing->page.len;
    vec_each (StoredTag, stored, &listing->tags) {
        const Tag *tag = &stored->tag;
        Str path = snapshot_file(listing->run->snapshot, stored->file).path;
        if (kind_is_clue(tag->kind) ||
            (tag->flags & TAG_DECLARATION ? ROLE_DECLARATION : ROLE_DEFINITION) != role ||
            !is_wanted(listing, tag->scope, path))
            continue;
        Str kind = kind_name(tag->kind);
        Row row = {.path = path,
                   .line = tag->line,
                   .name = name,
                   .role = role,
                   .kind = kind.len ? kind : tag->label,
                   .scope = tag->scope,
                   .sure = true,
                   .evidence = BECAUSE(BY_NAME)};
        vec_push(&listing->page, (SymbolRow){.row = row, .rank = rank_of(listing, tag, path)});
    }
    if (listing->page.len > first)
        qsort(listing->page.items + first, listing->page.len - first, sizeof(SymbolRow),
              compare_namesakes);
}

static void add_resolved(SymbolListing *listing, Str name)
{
    Resolver *resolver = run_resolver(listing->run);
    Entities entities = resolve_name(resolver, (Str){0}, name);
    size_t first = listing->resolved.rows.len;
    for (size_t i = 0; i < entities.len; i++)
        answer_add_definitions(&listing->resolved, resolver, &entities.items[i], true);
    for (size_t i = first; i < listing->resolved.rows.len; i++) {
        const Row *row = &listing->resolved.rows.items[i];
        if (is_wanted(listing, row->scope, row->path))
            vec_push(&listing->page, (SymbolRow){.row = *row, .is_complete = true});
    }
    resolver_trim(resolver);
}

/* ctags gives no column. Where the name is not on its line, the row stands at the line's start. */
static void find_column(Row *row)
{
    Str text = row->text;
    row->column = 1;
    for (size_t at = 0; (at = str_find_name(text, row->name, at)) < text.len; at++) {
        row->column = (uint32_t)at + 1;
        row->length = (uint32_t)row->name.len;
        /* In `Lock::Lock()` the second is meant. */
        if (!str_starts_with(str_slice(text, at + row->name.len, text.len), STR("::")))
            break;
    }
}

static int compare_places(const void *first, const void *second)
{
    return row_compare(*(Row *const *)first, *(Row *const *)second);
}

static void complete_rows(SymbolListing *listing, SymbolRow *entries, size_t count)
{
    VEC(Row *) rows = {0};
    for (size_t i = 0; i < count; i++)
        if (!entries[i].is_complete)
            vec_push(&rows, &entries[i].row);
    vec_sort(&rows, compare_places);
    LineCursor lines = {0};
    for (size_t i = 0; i < rows.len && !run_is_over(listing->run); i++) {
        Row *row = rows.items[i];
        const Row *last =
            i && str_equal(row->path, rows.items[i - 1]->path) ? rows.items[i - 1] : NULL;
        if (!last) {
            /* A file that has gone leaves the buffer empty, and its rows without text. */
            (void)contents_read(listing->run->snapshot, row->path, &listing->text, NULL);
            lines = (LineCursor){.text = buffer_str(&listing->text)};
        }
        row->text = last && last->line == row->line
                        ? last->text
                        : arena_str(&listing->arena, lines_at_number(&lines, row->line).text);
        find_column(row);
    }
    vec_free(&rows);
}

/* One name can overfill a page, so it goes out in parts that grow as the pages do. */
static void emit_page(SymbolListing *listing)
{
    for (size_t done = 0; done < listing->page.len && !run_is_satisfied(listing->run);) {
        size_t count = listing->page.len - done;
        count = count < 2 * listing->page_rows ? count : listing->page_rows;
        complete_rows(listing, listing->page.items + done, count);
        for (; count > 0; count--)
            run_deliver(listing->run, &listing->page.items[done++].row);
        if (listing->page_rows < LARGEST_PAGE_ROWS && !listing->run->query->best)
            listing->page_rows *= PAGE_GROWTH;
    }
    listing->page.len = 0;
    kept_free(&listing->resolved);
    arena_free(&listing->arena);
}

static void add_name(SymbolListing *listing, const ScoredText *name)
{
    listing->tags.len = 0;
    snapshot_tags_named(listing->run->snapshot, name->text, &listing->tags);
    bool is_defined = false;
    bool may_be_made = fuzzy_is_exact(name->score);
    vec_each (StoredTag, stored, &listing->tags) {
        Kind kind = stored->tag.kind;
        is_defined |= tag_is_definition(&stored->tag);
        may_be_made |= kind == KIND_MACRO_ARGUMENT || kind == KIND_MACRO_WORD;
    }
    /* A macro may define a name once more, but only the name as typed is worth the search. */
    bool is_worth_search = fuzzy_is_exact(name->score) && listing->tags.len <= RESOLVED_TAGS_MAX;
    if (!is_worth_search && (is_defined || !may_be_made)) {
        add_tags(listing, name->text, is_defined ? ROLE_DEFINITION : ROLE_DECLARATION);
        return;
    }
    /* A picker should not wait for the resolver to show the rows that are known. */
    if (listing->run->query->best)
        emit_page(listing);
    if (!run_is_satisfied(listing->run))
        add_resolved(listing, name->text);
}

void listing_emit(Run *run, const Ranking *names, Str scope, bool is_whole)
{
    Str last_part = str_after_last(str_after_last(scope, ':'), ' ');
    SymbolListing listing = {.run = run, .last_scope_part = is_whole ? last_part : (Str){0}};
    fuzzy_init(&listing.scope, scope);
    listing.page_rows = FIRST_PAGE_ROWS;
    for (size_t i = 0; i < names->entries.len && !run_is_satisfied(run); i++) {
        add_name(&listing, &names->entries.items[i]);
        if (listing.page.len >= listing.page_rows)
            emit_page(&listing);
    }
    emit_page(&listing);
    vec_free(&listing.page);
    vec_free(&listing.tags);
    vec_free(&listing.text);
}
