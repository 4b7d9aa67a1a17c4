#include "query/finders/listing.h"

#include "match/fuzzy.h"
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
    Row row; /* from a tag, it lacks its text and column until its file is read */
    uint32_t scope_score;
    size_t rank; /* among namesakes; lower is better */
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

static bool is_wanted(const SymbolListing *listing, Str scope, Str path)
{
    Str part = listing->last_scope_part;
    return fuzzy_score(&listing->scope, scope) != FUZZY_NO_MATCH &&
           (part.len == 0 || members_scope_ends_in(scope, part)) &&
           run_wants_path(listing->run, path);
}

static void add_tag_row(SymbolListing *listing, Str name, const Candidate *candidate)
{
    const Tag *tag = &listing->tags.items[candidate->number].tag;
    Str kind = kind_name(tag->kind);
    Row row = {.path = candidate->path,
               .line = tag->line,
               .name = name,
               .role = candidate->is_declaration ? ROLE_DECLARATION : ROLE_DEFINITION,
               .kind = kind.len ? kind : tag->label,
               .scope = tag->scope,
               .sure = true,
               .evidence = BECAUSE(BY_NAME) | candidate->evidence};
    vec_push(&listing->page, (SymbolRow){.row = row,
                                         .scope_score = fuzzy_score(&listing->scope, tag->scope),
                                         .rank = listing->page.len});
}

static int closest_scope_first(const void *first, const void *second)
{
    const SymbolRow *a = first;
    const SymbolRow *b = second;
    if (a->scope_score != b->scope_score)
        return a->scope_score > b->scope_score ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* The scope that was typed decides first, and then the signals that rank all namesakes. */
static void add_tags(SymbolListing *listing, Str name, Role role)
{
    VEC(Candidate) candidates = {0};
    for (size_t i = 0; i < listing->tags.len; i++) {
        const Tag *tag = &listing->tags.items[i].tag;
        Candidate candidate = {
            .path = snapshot_file(listing->run->snapshot, listing->tags.items[i].file).path,
            .position = tag->line,
            .kind = tag->kind,
            .is_declaration = tag->flags & TAG_DECLARATION,
            .is_static = tag->flags & TAG_STATIC,
            .number = i};
        if (!kind_is_clue(tag->kind) && candidate.is_declaration == (role == ROLE_DECLARATION) &&
            is_wanted(listing, tag->scope, candidate.path))
            vec_push(&candidates, candidate);
    }
    if (candidates.len > 1)
        resolve_rank(run_resolver(listing->run), candidates.items, candidates.len);
    size_t first = listing->page.len;
    vec_each (const Candidate, candidate, &candidates)
        add_tag_row(listing, name, candidate);
    if (candidates.len > 1 && listing->scope.terms)
        qsort(listing->page.items + first, candidates.len, sizeof(SymbolRow), closest_scope_first);
    vec_free(&candidates);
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
    if (listing->run->resolver)
        resolver_trim(listing->run->resolver);
    kept_free(&listing->resolved);
    arena_free(&listing->arena);
}

static void add_name(SymbolListing *listing, const ScoredText *name)
{
    listing->tags.len = 0;
    snapshot_tags_named(listing->run->snapshot, name->text, &listing->tags);
    bool is_defined = false;
    bool has_clue = false;
    vec_each (StoredTag, stored, &listing->tags) {
        Kind kind = stored->tag.kind;
        is_defined |= tag_is_definition(&stored->tag);
        has_clue |= kind == KIND_MACRO_ARGUMENT || kind == KIND_MACRO_WORD;
    }
    /* A macro may define a name once more, but only the name as typed is worth the search. */
    bool is_worth_search = fuzzy_is_exact(name->score) && listing->tags.len <= RESOLVED_TAGS_MAX;
    bool may_be_made = has_clue || fuzzy_is_exact(name->score);
    if (!is_worth_search && (is_defined || !may_be_made)) {
        if (has_clue && fuzzy_is_exact(name->score))
            error_set(listing->run->query->notice,
                      "%.*s has many definitions, and those that macros make are left out: "
                      "--def lists them",
                      STR_ARG(name->text));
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
