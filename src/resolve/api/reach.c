#include "resolve/api/reach.h"

#include "resolve/api/declarations.h"
#include "resolve/api/entities.h"
#include "resolve/c/entity.h"
#include "resolve/c/owners.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/includes.h"
#include "resolve/includes/visibility.h"

typedef enum { REACH_FUNCTION, REACH_UNIT, REACH_TREE } Reach;

/* The files that share the private names of one file. */
typedef struct {
    FileIds outer;   /* that file, and those that include it */
    uint8_t *inside; /* a bit for each of those, and for each fragment that they include */
} Sharers;

static bool is_in_function(Viewpoint *view, Decl *decl)
{
    /* The fields of a struct that a macro spells go wherever that use of the macro does. */
    Decl *written = decl;
    while (decl->kind == KIND_MEMBER && file_is_expanded(written) && written->parent)
        written = written->parent;
    return owners_is_local(view, written) || (written->flags & DECL_BLOCK);
}

static bool may_be_named_anywhere(Viewpoint *view, Decl *decl, bool is_local)
{
    Decls twins = {0};
    if (decl->kind == KIND_MACRO)
        entity_twins(view, decl, &twins);
    if (twins.len || entity_is_linked(view, decl))
        return true;
    bool is_shared_type = (kind_is_tag(decl->kind) || decl->kind == KIND_NAMESPACE ||
                           (decl->flags & DECL_CONSTRUCTOR)) &&
                          !owners_is_internal(decl);
    return !is_local && (is_shared_type || !language_is_unit(file_of(decl)->source.path));
}

static Reach reach_of(Viewpoint *view, Decl *decl)
{
    bool is_local = is_in_function(view, decl);
    return may_be_named_anywhere(view, decl, is_local) ? REACH_TREE
           : is_local                                  ? REACH_FUNCTION
                                                       : REACH_UNIT;
}

static void add_outer(Viewpoint *view, Sharers *sharers, FileId id)
{
    if (id != FILE_NONE && file_bits_add(sharers->inside, id))
        scratch_push(view, &sharers->outer, id);
}

/* Whatever a fragment includes is a fragment too. */
static void add_fragments(Viewpoint *view, Sharers *sharers)
{
    FileIds pending = {0};
    vec_each (FileId, id, &sharers->outer)
        scratch_push(view, &pending, *id);
    Includes includes = {0};
    for (size_t i = 0; i < pending.len; i++) {
        Str path = snapshot_file(view->snapshot, pending.items[i]).path;
        includes.len = 0;
        snapshot_includes(view->snapshot, pending.items[i], &includes);
        vec_each (Include, include, &includes) {
            bool is_fragment =
                (include->flags & INCLUDE_NESTED) || !fragments_is_header(include->path);
            FileId id = is_fragment ? includes_find(view, path, path, include) : FILE_NONE;
            if (id != FILE_NONE && file_bits_add(sharers->inside, id))
                scratch_push(view, &pending, id);
        }
    }
    vec_free(&includes);
}

static const Sharers *sharers_of(Viewpoint *view, File *home, Reach reach)
{
    MEMO(Sharers, files, MEMO_UNTIL_TRIM);
    const Host *host = fragments_host(view, home);
    uint64_t key = memo_key(home, host ? host->file : NULL, reach);
    Sharers *sharers = memo_find(view, files, key);
    if (sharers)
        return sharers;
    sharers = memo_begin(view, files, key);
    sharers->inside = file_bits_new(view);
    add_outer(view, sharers, home->source.file);
    for (; host; host = fragments_host(view, host->file))
        add_outer(view, sharers, host->file->source.file);
    for (size_t i = 0; reach == REACH_UNIT && i < sharers->outer.len; i++)
        vec_each (Inclusion, inclusion, includers_of(view, sharers->outer.items[i]))
            add_outer(view, sharers, inclusion->file);
    add_fragments(view, sharers);
    return sharers;
}

/* A header has the private names of the one user through whose eyes it is read. */
static bool shares(Viewpoint *view, File *home, Reach reach, FileId id)
{
    const Sharers *sharers = sharers_of(view, home, reach);
    if (id == FILE_NONE || file_bits_have(sharers->inside, id))
        return true;
    FileInfo info = snapshot_file(view->snapshot, id);
    if (reach == REACH_FUNCTION || language_family(info.language) == FAMILY_OTHER)
        return false;
    vec_each (FileId, outer, &sharers->outer) {
        File *file = file_by_id(view, *outer);
        if (file && visibility_sees(viewpoint_from(view, file), id))
            return !fragments_is_header(info.path) ||
                   file_bits_have(sharers->inside, includers_likeliest_user(view, id));
    }
    return false;
}

bool reach_admits(Viewpoint *view, Decl *decl, const File *file)
{
    if (file_of(decl) == file || !language_is_unit(file_of(decl)->source.path))
        return true;
    view = viewpoint_from(view, file_of(decl));
    decl = entity_in_class(view, decl);
    Reach reach = reach_of(view, decl);
    return reach == REACH_TREE || shares(view, file_of(decl), reach, file->source.file);
}

/* No word marks the uses of an operator, so they may lie in any file that sees its declaration. */
static void list_users(Viewpoint *view, const Entity *entity, Strs *paths)
{
    Sharers users = {.inside = file_bits_new(view)};
    Sites sites = declarations_sites(view->resolver, entity);
    for (size_t i = 0; i < sites.len; i++)
        add_outer(view, &users, sites.items[i].source->file);
    for (size_t i = 0; i < users.outer.len && !limits_is_cancelled(view); i++) {
        vec_push(paths, snapshot_file(view->snapshot, users.outer.items[i]).path);
        vec_each (Inclusion, inclusion, includers_of(view, users.outer.items[i]))
            add_outer(view, &users, inclusion->file);
    }
}

bool reach_list(Resolver *resolver, const Entity *entity, Strs *paths)
{
    Decl *decl = entities_decl(entity);
    if (!decl)
        return false;
    Viewpoint *view = viewpoint_begin(resolver, file_of(decl));
    if (decl->flags & DECL_OPERATOR) {
        list_users(view, entity, paths);
        return true;
    }
    LimitMark mark = limits_mark(resolver);
    decl = entity_in_class(view, decl);
    Reach reach = reach_of(view, decl);
    File *home = file_of(decl);
    FileIds holders = {0};
    if (reach != REACH_TREE) {
        vec_push(paths, home->source.path);
        snapshot_files_holding(view->snapshot, entity->name, &holders);
    }
    vec_each (FileId, id, &holders)
        if (*id != home->source.file && shares(view, home, reach, *id))
            vec_push(paths, snapshot_file(view->snapshot, *id).path);
    vec_free(&holders);
    (void)limits_take(resolver, mark);
    return reach != REACH_TREE;
}

void reach_keep_sharers(Resolver *resolver, Str path, FileIds *files)
{
    File *home = file_open(resolver, path, NULL);
    if (!home)
        return;
    Viewpoint *view = viewpoint_begin(resolver, home);
    LimitMark mark = limits_mark(resolver);
    size_t kept = 0;
    vec_each (FileId, id, files)
        if (shares(view, home, REACH_UNIT, *id))
            files->items[kept++] = *id;
    files->len = kept;
    (void)limits_take(resolver, mark);
}
