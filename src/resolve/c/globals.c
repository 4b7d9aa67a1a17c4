/* Names at the level of a file or a namespace, found through the index: first among the files that
 * the viewer includes, then among those that macros make, then anywhere. */
#include "resolve/c/entity.h"
#include "resolve/c/lookup.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/visibility.h"
#include "resolve/macros/braces.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/libraries.h"
#include "resolve/rank/conditions.h"
#include "resolve/rank/ties.h"
#include "resolve/state/scope_path.h"
#include "resolve/state/tags.h"

#include <limits.h>

/* Levels beyond those of a SearchPath. */
enum { LAST_RESORT = INT_MAX - 1, NOT_ON_PATH = INT_MAX };

typedef struct {
    Viewpoint *view;
    Str name;
    Want want;
    const SearchPath *spaces;
    File *home;
    bool exact;
    bool any_space; /* the last resort */
    int level;      /* of those in `found` */
    Matches found;
} GlobalSearch;

static int level_of(const GlobalSearch *search, Str path)
{
    vec_each (SearchedNamespace, space, search->spaces)
        if (str_equal(space->path, path))
            return space->level;
    return NOT_ON_PATH;
}

static bool is_in_cxx(const GlobalSearch *search)
{
    const File *viewer = search->view->file;
    return search->home->unit->is_cxx || (viewer && viewer->unit && viewer->unit->is_cxx);
}

/* Does it belong to a file or a namespace, and to no class or function? */
static bool is_global(Viewpoint *view, Decl *decl)
{
    if (kind_is_record(decl->parent->kind) && decl->unit->is_cxx && !(decl->flags & DECL_FRIEND))
        return false;
    /* `void space::f() {}` is found by its prototype, but `class space::C;` has no tag. */
    bool is_repeated = decl->qualifier && !(kind_is_tag(decl->kind) &&
                                            owners_qualifier(view, decl).form == TYPE_NAMESPACE);
    return decl->kind != KIND_MEMBER && decl->kind != KIND_METHOD && !is_repeated &&
           !owners_class(view, decl) && !owners_is_local(view, decl);
}

/* A generated file may have a part for each includer. The `namespace lib {` of a part that this
 * host does not ask for opens no `app::lib`. */
static bool is_for_other_host(Viewpoint *view, Decl *decl)
{
    return decl->kind == KIND_NAMESPACE && fragments_host(view, file_of(decl)) &&
           !truth_holds(conditions_keep(view, decl));
}

static void offer(GlobalSearch *search, Decl *decl, uint64_t evidence)
{
    Viewpoint *view = search->view;
    bool is_symbol = decl->kind == KIND_LABEL && decl->unit->is_assembly;
    if (!(want_accepts(search->want, decl) || is_symbol) || !is_global(view, decl) ||
        (decl->kind == KIND_VARIABLE && members_is_attribute(view, decl)))
        return;
    Str path = owners_namespace(view, decl);
    int level = level_of(search, path);
    if (level == NOT_ON_PATH && search->any_space &&
        (!search->exact || str_starts_with(path, search->spaces->items[0].path) ||
         (path.len && scope_path_ends_in(search->spaces->items[0].path, path))))
        level = LAST_RESORT;
    if (level != NOT_ON_PATH && is_for_other_host(view, decl))
        level = LAST_RESORT;
    if (level == NOT_ON_PATH || level > search->level)
        return;
    Matches offered = {0};
    if (decl->kind == KIND_USING)
        lookup_using(view, (Match){.decl = decl}, search->want, &offered);
    else
        scratch_push(view, &offered, (Match){.decl = decl});
    if (offered.len == 0)
        return;
    if (level < search->level)
        search->found.len = 0;
    search->level = level;
    vec_each (Match, match, &offered)
        scratch_push(view, &search->found,
                     (Match){match->decl, NULL,
                             match->evidence | evidence | (path.len ? BECAUSE(NAMESPACE) : 0)});
}

static void offer_unit(GlobalSearch *search, Unit *unit, uint64_t evidence)
{
    if (!unit)
        return;
    for (Namesakes each = unit_named(unit, search->name); namesakes_next(&each);)
        offer(search, each.decl, evidence);
}

/* The index does not know the namespaces that macros open, so a tag's scope may be only the end of
 * its path. A file that opens some is taken to stand among others that do. */
static bool may_end_a_path(const GlobalSearch *search, Str scope)
{
    if (!braces_open_namespace(search->view, search->home))
        return false;
    vec_each (SearchedNamespace, space, search->spaces)
        if (space->level <= search->level && scope_path_ends_in(space->path, scope))
            return true;
    return false;
}

/* Spares the reading of files in which the name belongs to some class or other namespace. */
static bool may_be_on_path(const GlobalSearch *search, const Tag *tag)
{
    if (search->want != WANT_ANY && !kind_is_type(tag->kind) && tag->kind != KIND_NAMESPACE &&
        tag->kind != KIND_USING)
        return false;
    if (!is_in_cxx(search))
        return true;
    Str scope = scope_path_without_anonymous(search->view, tag->scope);
    if (search->any_space)
        return !search->exact || str_starts_with(scope, search->spaces->items[0].path) ||
               scope_path_ends_in(search->spaces->items[0].path, scope);
    int level = level_of(search, scope);
    if (level == NOT_ON_PATH && tag->kind == KIND_ENUMERATOR)
        level = level_of(search, scope_path_parent(scope));
    /* One file that opens a namespace is as good as all. */
    if (tag->kind == KIND_NAMESPACE && search->found.len && level == search->level)
        return false;
    return (level != NOT_ON_PATH && level <= search->level) ||
           (tag->kind != KIND_NAMESPACE && may_end_a_path(search, scope));
}

static void offer_visible(GlobalSearch *search)
{
    Viewpoint *view = search->view;
    File *viewer = view->file;
    offer_unit(search, search->home->unit, BECAUSE(SAME_FILE));
    if (viewer && viewer != search->home)
        offer_unit(search, viewer->unit, BECAUSE(SAME_FILE));
    /* In C, what a file defines for itself is the answer. */
    vec_each (Match, match, &search->found)
        if (!is_in_cxx(search) && !(match->decl->flags & DECL_ONLY_DECLARES) &&
            !conditions_yields(match->decl) &&
            conditions_keep(view, match->decl) > TRUTH_LIKELY_FALSE &&
            (search->want == WANT_TAG || !kind_is_tag(match->decl->kind)))
            return;
    TagList tags = tags_named(view, search->name, TAGS_GLOBALS);
    FileId last = FILE_NONE;
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *tag = &tags.items[i];
        if (tag->file == last || tag->file == search->home->source.file ||
            (viewer && tag->file == viewer->source.file) || !visibility_sees(view, tag->file) ||
            !may_be_on_path(search, &tag->tag))
            continue;
        last = tag->file;
        offer_unit(search, tags_unit(view, tag), BECAUSE(INCLUDED));
    }
}

static void offer_made(GlobalSearch *search, ClueRange how)
{
    Viewpoint *view = search->view;
    uint64_t evidence = how == CLUES_VISIBLE ? BECAUSE(INCLUDED) : BECAUSE(NOT_INCLUDED);
    Decls made = {0};
    clues_find(view, search->name, how, &made);
    vec_each (Decl *, decl, &made)
        if (how == CLUES_VISIBLE || !owners_is_internal(*decl) ||
            !language_is_unit(file_of(*decl)->source.path))
            offer(search, *decl, evidence | BECAUSE(MADE_BY_MACRO));
    if (search->found.len)
        return;
    made.len = 0;
    clues_find_in_bodies(view, search->name, how == CLUES_VISIBLE, &made);
    search->any_space = true;
    vec_each (Decl *, decl, &made)
        offer(search, *decl, evidence | BECAUSE(MADE_BY_MACRO));
    search->any_space = false;
}

/* Could a file that does not include this tag's file still mean it? */
static bool is_shared(const GlobalSearch *search, const StoredTag *tag)
{
    if (!language_is_unit(snapshot_file(search->view->snapshot, tag->file).path))
        return true;
    if (kind_is_tag(tag->tag.kind))
        return search->want == WANT_TAG;
    return !(tag->tag.flags & TAG_STATIC) && !str_contains(tag->tag.scope, STR("(")) &&
           (tag->tag.kind == KIND_FUNCTION || tag->tag.kind == KIND_VARIABLE ||
            tag->tag.kind == KIND_NAMESPACE || tag->tag.kind == KIND_LABEL);
}

static void offer_unseen(GlobalSearch *search)
{
    Viewpoint *view = search->view;
    TagList tags = tags_named(view, search->name, TAGS_GLOBALS);
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *tag = &tags.items[i];
        if ((files.len == 0 || vec_last(&files) != tag->file) &&
            may_be_on_path(search, &tag->tag) && !visibility_sees(view, tag->file) &&
            is_shared(search, tag))
            scratch_push(view, &files, tag->file);
    }
    ties_keep_nearest(view, &files);
    vec_each (FileId, id, &files) {
        offer_unit(search, file_unit_by_id(view, *id), BECAUSE(NOT_INCLUDED));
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
static void drop_hidden_tags(GlobalSearch *search)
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
static void drop_specialisations(GlobalSearch *search)
{
    size_t kept = 0;
    vec_each (Match, match, &search->found)
        if (!(match->decl->flags & DECL_SPECIALISATION) || !kind_is_tag(match->decl->kind))
            search->found.items[kept++] = *match;
    search->found.len = kept ? kept : search->found.len;
}

static bool is_standard_library(const GlobalSearch *search)
{
    Str path = search->exact ? search->spaces->items[0].path : search->name;
    return str_equal(str_take(&path, ':'), STR("std"));
}

/* Is there one that is at least so likely to be built? */
static bool has_built_answer(const GlobalSearch *search, Truth least)
{
    vec_each (Match, match, &search->found)
        if ((search->want == WANT_TAG || is_in_cxx(search) || !kind_is_tag(match->decl->kind)) &&
            (least == TRUTH_FALSE || (conditions_keep(search->view, match->decl) >= least &&
                                      !conditions_is_shut_out(search->view, match->decl))))
            return true;
    return false;
}

/* A tag that the build leaves out may stand in for one that a source file defines. */
static bool has_answer(const GlobalSearch *search)
{
    return has_built_answer(search, search->want == WANT_TAG ? TRUTH_LIKELY_FALSE : TRUTH_FALSE);
}

/* In C++, wend misses a namespace more often than an #include, so namespaces are doubted first. */
static void offer_guesses_in_cxx(GlobalSearch *search)
{
    search->any_space = true;
    offer_visible(search);
    search->any_space = false;
    /* But a type that is off the path is a worse guess than one that is not included. */
    if (!has_answer(search) || (search->level == LAST_RESORT && search->want != WANT_ANY))
        offer_unseen(search);
}

/* `typedef struct _Door Door;` may only announce what a macro in sight declares in full. */
static bool is_only_announced(const GlobalSearch *search)
{
    if (search->found.len == 0 || !entity_is_forward_alias(search->found.items[0].decl))
        return false;
    TagList clues = tags_named(search->view, search->name, TAGS_ARGUMENT_CLUES);
    for (size_t i = 0; i < clues.len; i++)
        if (libraries_macro(search->view, str_before_last(clues.items[i].tag.scope, ' ')) &&
            visibility_sees(search->view, clues.items[i].file))
            return true;
    return false;
}

static void run_search(GlobalSearch *search)
{
    offer_visible(search);
    if ((has_built_answer(search, TRUTH_ASSUMED_FALSE) && !is_only_announced(search)) ||
        is_standard_library(search))
        return;
    offer_made(search, CLUES_VISIBLE);
    if (has_answer(search))
        return;
    if (is_in_cxx(search))
        offer_guesses_in_cxx(search);
    else
        offer_unseen(search);
    if (!has_answer(search))
        offer_made(search, CLUES_LIKELY);
}

Matches lookup_global(Viewpoint *view, Str name, Want want, const SearchPath *spaces, File *home,
                      bool exact)
{
    uint64_t subject = str_hash(name, (uintptr_t)home + (uintptr_t)want * 2 + exact);
    vec_each (SearchedNamespace, space, spaces)
        subject = str_hash(space->path, subject);
    MEMO(Matches, globals, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, NULL, subject);
    Matches *known = memo_find(view, globals, key);
    if (known)
        return *known;
    GlobalSearch search = {view, name, want, spaces, home, exact, .level = LAST_RESORT};
    /* A search that leads back to itself finds nothing there. */
    known = memo_begin(view, globals, key);
    run_search(&search);
    drop_hidden_tags(&search);
    drop_specialisations(&search);
    vec_each (Match, match, &search.found)
        match->decl = members_complete(view, match->decl);
    ties_sort_visible(view, &search.found, home);
    ties_drop_yielding(view, &search.found);
    /* A caller that appends then gets items of its own. */
    search.found.capacity = search.found.len;
    *known = search.found;
    memo_end(view, known);
    return search.found;
}

/* In C all tags share one scope. */
static Str scope_of_type(Viewpoint *view, Decl *type)
{
    return type->unit->is_cxx ? scope_path_without_anonymous(view, owners_display(view, type))
                              : (Str){0};
}

static void add_definitions(Viewpoint *view, Unit *unit, Str name, Str scope, Matches *out)
{
    if (!unit)
        return;
    for (Namesakes each = unit_named(unit, name); namesakes_next(&each);)
        if (kind_is_tag(each.decl->kind) && each.decl->body &&
            !(each.decl->flags & DECL_SPECIALISATION) &&
            str_equal(scope, scope_of_type(view, each.decl)))
            scratch_push(view, out, (Match){.decl = each.decl});
}

static void add_indexed_definitions(Viewpoint *view, Str name, Str scope, bool visible,
                                    Matches *out)
{
    TagList tags = tags_named(view, name, TAGS_GLOBALS);
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *tag = &tags.items[i];
        if (kind_is_tag(tag->tag.kind) && (!files.len || vec_last(&files) != tag->file) &&
            (!scope.len ||
             scope_path_ends_in(scope, scope_path_without_anonymous(view, tag->tag.scope))) &&
            visibility_sees(view, tag->file) == visible)
            scratch_push(view, &files, tag->file);
    }
    ties_keep_nearest(view, &files);
    vec_each (FileId, id, &files)
        add_definitions(view, file_unit_by_id(view, *id), name, scope, out);
}

static bool any_is_kept(Viewpoint *view, Matches found)
{
    vec_each (Match, match, &found)
        if (conditions_keep(view, match->decl) != TRUTH_FALSE)
            return true;
    return false;
}

Decl *lookup_definition_of_type(Viewpoint *view, Decl *declared)
{
    Str name = declared->name;
    Str scope = scope_of_type(view, declared);
    File *home = file_of(declared);
    Matches found = {0};
    add_definitions(view, home->unit, name, scope, &found);
    if (!any_is_kept(view, found) && view->file && view->file != home)
        add_definitions(view, view->file->unit, name, scope, &found);
    if (!any_is_kept(view, found))
        add_indexed_definitions(view, name, scope, true, &found);
    if (!any_is_kept(view, found))
        add_indexed_definitions(view, name, scope, false, &found);
    ties_sort(view, &found, home);
    return found.len ? found.items[0].decl : declared;
}
