/* Names at the level of a file or a namespace, found through the index: first among the files that
 * the viewer includes, then among those that macros make, then anywhere. */
#include "resolve/lookup.h"
#include "resolve/made.h"
#include "resolve/members.h"
#include "resolve/names.h"
#include "resolve/opened.h"
#include "resolve/scopes.h"
#include "resolve/standing.h"
#include "resolve/ties.h"

#include <limits.h>

/* Levels beyond those of a SearchPath. */
enum { LAST_RESORT = INT_MAX - 1, NOT_ON_PATH = INT_MAX };

typedef struct {
    Resolver *resolver;
    Str name;
    Want want;
    const SearchPath *spaces;
    File *home;
    bool exact;
    bool any_space; /* the last resort */
    int level;      /* of those in `found` */
    Matches found;
} Search;

static int level_of(const Search *search, Str path)
{
    vec_each (SearchedSpace, space, search->spaces)
        if (str_equal(space->path, path))
            return space->level;
    return NOT_ON_PATH;
}

static bool is_in_cxx(const Search *search)
{
    const File *viewer = search->resolver->viewer;
    return search->home->unit->is_cxx || (viewer && viewer->unit && viewer->unit->is_cxx);
}

/* Does it belong to a file or a namespace, and to no class or function? */
static bool is_global(Resolver *resolver, Decl *decl)
{
    if (kind_is_record(decl->parent->kind) && decl->unit->is_cxx && !(decl->flags & DECL_FRIEND))
        return false;
    /* `void space::f() {}` is found by its prototype, but `class space::C;` has no tag. */
    bool is_repeated =
        decl->qualifier &&
        !(kind_is_tag(decl->kind) && scopes_qualifier(resolver, decl).form == TYPE_NAMESPACE);
    return decl->kind != KIND_MEMBER && decl->kind != KIND_METHOD && !is_repeated &&
           !scopes_class(resolver, decl) && !scopes_is_local(resolver, decl);
}

static void offer(Search *search, Decl *decl, uint64_t evidence)
{
    Resolver *resolver = search->resolver;
    bool is_symbol = decl->kind == KIND_LABEL && decl->unit->is_assembly;
    if (!(want_accepts(search->want, decl) || is_symbol) || !is_global(resolver, decl))
        return;
    Str path = scopes_namespace(resolver, decl);
    int level = level_of(search, path);
    if (level == NOT_ON_PATH && search->any_space &&
        (!search->exact || str_starts_with(path, search->spaces->items[0].path) ||
         (path.len && names_scope_ends_in(search->spaces->items[0].path, path))))
        level = LAST_RESORT;
    if (level == NOT_ON_PATH || level > search->level)
        return;
    Matches offered = {0};
    if (decl->kind == KIND_USING)
        lookup_using(resolver, (Match){.decl = decl}, search->want, &offered);
    else
        scratch_push(resolver, &offered, (Match){.decl = decl});
    if (offered.len == 0)
        return;
    if (level < search->level)
        search->found.len = 0;
    search->level = level;
    vec_each (Match, match, &offered)
        scratch_push(resolver, &search->found,
                     (Match){match->decl, NULL,
                             match->evidence | evidence | (path.len ? BECAUSE(NAMESPACE) : 0)});
}

static void offer_unit(Search *search, Unit *unit, uint64_t evidence)
{
    if (!unit)
        return;
    for (Namesakes each = unit_named(unit, search->name); namesakes_next(&each);)
        offer(search, each.decl, evidence);
}

/* The index does not know the namespaces that macros open, so a tag's scope may be only the end of
 * its path. A file that opens some is taken to stand among others that do. */
static bool may_end_a_path(const Search *search, Str scope)
{
    if (!opened_any(search->resolver, search->home))
        return false;
    vec_each (SearchedSpace, space, search->spaces)
        if (space->level <= search->level && names_scope_ends_in(space->path, scope))
            return true;
    return false;
}

/* Spares the reading of files in which the name belongs to some class or other namespace. */
static bool may_be_on_path(const Search *search, const Tag *tag)
{
    if (search->want != WANT_ANY && !kind_is_type(tag->kind) && tag->kind != KIND_NAMESPACE &&
        tag->kind != KIND_USING)
        return false;
    if (!is_in_cxx(search))
        return true;
    Str scope = names_plain_scope(search->resolver, tag->scope);
    if (search->any_space)
        return !search->exact || str_starts_with(scope, search->spaces->items[0].path) ||
               names_scope_ends_in(search->spaces->items[0].path, scope);
    int level = level_of(search, scope);
    if (level == NOT_ON_PATH && tag->kind == KIND_ENUMERATOR)
        level = level_of(search, scopes_parent_path(scope));
    /* One file that opens a namespace is as good as all. */
    if (tag->kind == KIND_NAMESPACE && search->found.len && level == search->level)
        return false;
    return (level != NOT_ON_PATH && level <= search->level) ||
           (tag->kind != KIND_NAMESPACE && may_end_a_path(search, scope));
}

static void offer_visible(Search *search)
{
    Resolver *resolver = search->resolver;
    File *viewer = resolver->viewer;
    offer_unit(search, search->home->unit, BECAUSE(SAME_FILE));
    if (viewer && viewer != search->home)
        offer_unit(search, viewer->unit, BECAUSE(SAME_FILE));
    /* In C, what a file defines for itself is the answer. */
    vec_each (Match, match, &search->found)
        if (!is_in_cxx(search) && !(match->decl->flags & DECL_ONLY_DECLARES) &&
            !standing_yields(match->decl) &&
            (search->want == WANT_TAG || !kind_is_tag(match->decl->kind)))
            return;
    TagList tags = names_tags(resolver, search->name, TAGS_GLOBALS);
    FileId last = FILE_NONE;
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *tag = &tags.items[i];
        if (tag->file == last || tag->file == search->home->source.file ||
            (viewer && tag->file == viewer->source.file) ||
            !includes_is_visible(resolver, tag->file) || !may_be_on_path(search, &tag->tag))
            continue;
        last = tag->file;
        offer_unit(search, names_unit(resolver, tag), BECAUSE(INCLUDED));
    }
}

static void offer_made(Search *search, MadeSearch how)
{
    Resolver *resolver = search->resolver;
    uint64_t evidence = how == MADE_VISIBLE ? BECAUSE(INCLUDED) : BECAUSE(NOT_INCLUDED);
    Decls made = {0};
    made_named(resolver, search->name, how, &made);
    vec_each (Decl *, decl, &made)
        if (how == MADE_VISIBLE || !scopes_is_internal(*decl) ||
            !language_is_unit(file_of(*decl)->source.path))
            offer(search, *decl, evidence | BECAUSE(MADE_BY_MACRO));
    if (search->found.len)
        return;
    made.len = 0;
    made_in_bodies(resolver, search->name, how == MADE_VISIBLE, &made);
    search->any_space = true;
    vec_each (Decl *, decl, &made)
        offer(search, *decl, evidence | BECAUSE(MADE_BY_MACRO));
    search->any_space = false;
}

/* Could a file that does not include this tag's file still mean it? */
static bool is_shared(const Search *search, const StoredTag *tag)
{
    if (!language_is_unit(snapshot_file(search->resolver->snapshot, tag->file).path))
        return true;
    if (kind_is_tag(tag->tag.kind))
        return search->want == WANT_TAG;
    return !(tag->tag.flags & TAG_STATIC) && !str_contains(tag->tag.scope, STR("(")) &&
           (tag->tag.kind == KIND_FUNCTION || tag->tag.kind == KIND_VARIABLE ||
            tag->tag.kind == KIND_NAMESPACE || tag->tag.kind == KIND_LABEL);
}

static void offer_unseen(Search *search)
{
    Resolver *resolver = search->resolver;
    TagList tags = names_tags(resolver, search->name, TAGS_GLOBALS);
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *tag = &tags.items[i];
        if ((files.len == 0 || vec_last(&files) != tag->file) &&
            may_be_on_path(search, &tag->tag) && !includes_is_visible(resolver, tag->file) &&
            is_shared(search, tag))
            scratch_push(resolver, &files, tag->file);
    }
    ties_keep_nearest(resolver, &files);
    vec_each (FileId, id, &files) {
        offer_unit(search, file_unit_by_id(resolver, *id), BECAUSE(NOT_INCLUDED));
        if (search->found.len && search->found.items[0].decl->kind == KIND_NAMESPACE)
            break;
    }
}

/* In C++ a typedef beside a class of its name is a twin for another build, unless it spells a tag.
 */
static bool hides_tags(const Decl *decl)
{
    if (decl->kind != KIND_TYPEDEF || !decl->unit->is_cxx)
        return !kind_is_tag(decl->kind);
    return decl->record || (decl->type && token_is_record_key(decl->type));
}

/* `struct stat` yields to the function `stat`, and in C to anything. */
static void drop_hidden_tags(Search *search)
{
    bool has_other = false;
    vec_each (Match, match, &search->found)
        has_other |= hides_tags(match->decl);
    size_t kept = 0;
    vec_each (Match, match, &search->found)
        if (!has_other || !kind_is_tag(match->decl->kind) ||
            (search->want == WANT_TYPE && match->decl->unit->is_cxx && match->decl->body))
            search->found.items[kept++] = *match;
    search->found.len = kept;
}

/* A name means the primary template; its arguments choose among the specialisations later. */
static void drop_specialisations(Search *search)
{
    size_t kept = 0;
    vec_each (Match, match, &search->found)
        if (!(match->decl->flags & DECL_SPECIALISATION) || !kind_is_tag(match->decl->kind))
            search->found.items[kept++] = *match;
    search->found.len = kept ? kept : search->found.len;
}

static bool is_standard_library(const Search *search)
{
    Str path = search->exact ? search->spaces->items[0].path : search->name;
    return str_equal(str_take(&path, ':'), STR("std"));
}

static bool has_answer(const Search *search)
{
    vec_each (Match, match, &search->found)
        if (search->want == WANT_TAG || is_in_cxx(search) || !kind_is_tag(match->decl->kind))
            return true;
    return false;
}

/* In C++, a namespace that wend has missed is likelier than an include that it has. */
static void offer_guesses_in_cxx(Search *search)
{
    search->any_space = true;
    offer_visible(search);
    search->any_space = false;
    /* But a type that is off the path is a worse guess than one that is not included. */
    if (!has_answer(search) || (search->level == LAST_RESORT && search->want != WANT_ANY))
        offer_unseen(search);
}

static void run_search(Search *search)
{
    offer_visible(search);
    if (has_answer(search) || is_standard_library(search))
        return;
    offer_made(search, MADE_VISIBLE);
    if (has_answer(search))
        return;
    if (is_in_cxx(search))
        offer_guesses_in_cxx(search);
    else
        offer_unseen(search);
    if (!has_answer(search))
        offer_made(search, MADE_LIKELY);
}

Matches lookup_global(Resolver *resolver, Str name, Want want, const SearchPath *spaces, File *home,
                      bool exact)
{
    uint64_t subject = str_hash(name, (uintptr_t)home + (uintptr_t)want * 2 + exact);
    vec_each (SearchedSpace, space, spaces)
        subject = str_hash(space->path, subject);
    uint64_t key = resolver_key(NOTE_GLOBAL, subject, resolver->viewer);
    const Matches *known = map_get(&resolver->memo, key);
    if (known)
        return *known;
    Search search = {resolver, name, want, spaces, home, exact, .level = LAST_RESORT};
    /* A search that leads back to itself finds nothing there. */
    map_put(&resolver->memo, key, arena_new(&resolver->scratch, Matches, 1));
    run_search(&search);
    drop_hidden_tags(&search);
    drop_specialisations(&search);
    vec_each (Match, match, &search.found)
        match->decl = members_complete(resolver, match->decl);
    ties_sort_visible(resolver, &search.found, home);
    ties_drop_yielding(resolver, &search.found);
    /* A caller that appends then gets items of its own. */
    search.found.capacity = search.found.len;
    resolver_remember(resolver, key,
                      arena_copy(&resolver->scratch, &search.found, sizeof search.found));
    return search.found;
}

/* In C all tags share one scope. */
static Str scope_of_type(Resolver *resolver, Decl *type)
{
    return type->unit->is_cxx ? names_plain_scope(resolver, scopes_display(resolver, type))
                              : (Str){0};
}

static void add_definitions(Resolver *resolver, Unit *unit, Str name, Str scope, Matches *out)
{
    if (!unit)
        return;
    for (Namesakes each = unit_named(unit, name); namesakes_next(&each);)
        if (kind_is_tag(each.decl->kind) && each.decl->body &&
            !(each.decl->flags & DECL_SPECIALISATION) &&
            str_equal(scope, scope_of_type(resolver, each.decl)))
            scratch_push(resolver, out, (Match){.decl = each.decl});
}

static void add_indexed_definitions(Resolver *resolver, Str name, Str scope, bool visible,
                                    Matches *out)
{
    TagList tags = names_tags(resolver, name, TAGS_GLOBALS);
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *tag = &tags.items[i];
        if (kind_is_tag(tag->tag.kind) && (!files.len || vec_last(&files) != tag->file) &&
            (!scope.len ||
             names_scope_ends_in(scope, names_plain_scope(resolver, tag->tag.scope))) &&
            includes_is_visible(resolver, tag->file) == visible)
            scratch_push(resolver, &files, tag->file);
    }
    ties_keep_nearest(resolver, &files);
    vec_each (FileId, id, &files)
        add_definitions(resolver, file_unit_by_id(resolver, *id), name, scope, out);
}

Decl *lookup_definition_of_type(Resolver *resolver, Decl *declared)
{
    Str name = declared->name;
    Str scope = scope_of_type(resolver, declared);
    File *home = file_of(declared);
    Matches found = {0};
    add_definitions(resolver, home->unit, name, scope, &found);
    if (!found.len && resolver->viewer && resolver->viewer != home)
        add_definitions(resolver, resolver->viewer->unit, name, scope, &found);
    if (!found.len)
        add_indexed_definitions(resolver, name, scope, true, &found);
    if (!found.len)
        add_indexed_definitions(resolver, name, scope, false, &found);
    ties_sort(resolver, &found, home);
    return found.len ? found.items[0].decl : declared;
}
