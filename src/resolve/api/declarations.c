#include "resolve/api/declarations.h"

#include "resolve/api/entities.h"
#include "resolve/api/programs.h"
#include "resolve/api/resolve.h"
#include "resolve/api/site.h"
#include "resolve/c/entity.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/includes/includers.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/expansions.h"
#include "resolve/state/groups.h"
#include "resolve/state/scope_path.h"
#include "resolve/state/tags.h"

typedef struct {
    Viewpoint *view;
    Decl *first;
    EntityKey key;
    Matches found;
    Map listed;
} DeclarationSearch;

static void offer(DeclarationSearch *gathering, Decl *decl)
{
    Viewpoint *view = gathering->view;
    /* Each gets an allowance of its own, since there may be thousands. */
    limits_renew(view);
    uint64_t place = (uintptr_t)file_spelling(decl).ptr * 2 + !(decl->flags & DECL_ONLY_DECLARES);
    if (map_get(&gathering->listed, place) || decl->kind == KIND_USING ||
        entity_key(view, decl) != gathering->key)
        return;
    map_put(&gathering->listed, place, decl);
    scratch_push(view, &gathering->found, (Match){.decl = decl});
}

static void offer_all(DeclarationSearch *gathering, const Decls *decls)
{
    vec_each (Decl *, decl, decls)
        offer(gathering, *decl);
}

/* A file may hold thousands of namesakes, and each may be asked about. */
static void offer_named(DeclarationSearch *gathering, Unit *unit, Str name)
{
    Viewpoint *view = gathering->view;
    MEMO(bool, units, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(unit, NULL, str_hash(name, 0));
    const bool *set = memo_find(view, units, key);
    if (!set) {
        set = memo_begin(view, units, key);
        for (Namesakes each = unit_named(unit, name); namesakes_next(&each);) {
            limits_renew(view);
            groups_add(view, set, entity_key(view, each.decl), (Match){.decl = each.decl});
        }
    }
    Matches same = groups_get(view, set, gathering->key);
    vec_each (Match, match, &same)
        offer(gathering, match->decl);
}

static void offer_siblings(DeclarationSearch *gathering, Decl *decl)
{
    Unit *unit = file_of(decl)->unit;
    if (!decl_is_local(decl))
        offer_named(gathering, unit, decl->name);
    else
        for (Namesakes each = decl_children_named(decl->parent, decl->name); namesakes_next(&each);)
            offer(gathering, each.decl);
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, decl->name, line));)
        if (line->type == DIRECTIVE_DEFINE)
            offer(gathering, unit_macro(unit, line));
}

/* The scope of a tag is as written, which may leave out namespaces that are in use, so only its
 * last part is compared. */
static const StoredTags *tags_in(Viewpoint *view, Str name, TagGroup group, Str scope)
{
    MEMO(StoredTags, scopes, MEMO_UNTIL_TRIM);
    uint64_t key = str_hash(name, group);
    const StoredTags *none = memo_find(view, scopes, key);
    TagList tags = none ? (TagList){0} : tags_named(view, name, group);
    none = none ? none : memo_begin(view, scopes, key);
    for (size_t i = 0; i < tags.len; i++) {
        Str last = str_after_last(scope_path_without_anonymous(view, tags.items[i].tag.scope), ':');
        StoredTags *list = memo_find(view, scopes, map_key(key, str_hash(last, 0)));
        list = list ? list : memo_begin(view, scopes, map_key(key, str_hash(last, 0)));
        scratch_push(view, list, tags.items[i]);
    }
    const StoredTags *found =
        memo_find(view, scopes, map_key(key, str_hash(str_after_last(scope, ':'), 0)));
    return found ? found : none;
}

static bool may_be_it(const DeclarationSearch *gathering, const Tag *tag, const Decl *record)
{
    return record || (!(tag->kind == KIND_MEMBER && !tag->scope.len) && !kind_is_type(tag->kind) &&
                      (!(tag->flags & TAG_STATIC) || gathering->first->unit->is_cxx));
}

static void offer_indexed(DeclarationSearch *gathering, Decl *decl, const Decl *record)
{
    Viewpoint *view = gathering->view;
    Str path = owners_namespace(view, decl);
    for (int group = TAGS_GLOBALS; group <= (record || path.len ? TAGS_MEMBERS : TAGS_GLOBALS);
         group++) {
        StoredTags tags = *tags_in(view, decl->name, (TagGroup)group, record ? record->name : path);
        FileIds files = {0};
        for (size_t i = 0; i < tags.len; i++)
            if ((!files.len || vec_last(&files) != tags.items[i].file) &&
                may_be_it(gathering, &tags.items[i].tag, record))
                scratch_push(view, &files, tags.items[i].file);
        /* So many, as of `main`, belong to many programs. */
        if (view->file && !limits_allow(view->resolver, LIMIT_DEFINING_FILES, files.len))
            ties_keep_nearest(view, &files);
        vec_each (FileId, id, &files) {
            Unit *unit = limits_is_cancelled(view) ? NULL : file_unit_by_id(view, *id);
            if (unit)
                offer_named(gathering, unit, decl->name);
        }
    }
}

static bool has_real_definition(const DeclarationSearch *gathering)
{
    vec_each (Match, match, &gathering->found)
        if (!(match->decl->flags & (DECL_ONLY_DECLARES | DECL_STATIC)) &&
            match->decl->kind != KIND_MACRO && ties_is_final(gathering->view, match->decl))
            return true;
    return false;
}

/* A macro that is given the name of a class may define its methods. */
static void offer_made_for(DeclarationSearch *gathering, const Decl *record)
{
    Viewpoint *view = gathering->view;
    Decls made = {0};
    vec_each (Decl *, each, &file_of(record)->unit->invocations)
        if (expansions_may_define(*each, record->name))
            expansions_declarations(view, *each, &made);
    vec_each (Decl *, decl, &made)
        if (str_equal((*decl)->name, gathering->first->name))
            offer(gathering, *decl);
}

static void offer_elsewhere(DeclarationSearch *gathering, Decl *decl)
{
    Viewpoint *view = gathering->view;
    Decl *record = owners_class(view, decl);
    if (record) {
        offer(gathering, entity_in_class(view, decl));
        bool may_be_outside = (decl->flags & (DECL_ONLY_DECLARES | DECL_STATIC)) || decl->qualifier;
        /* A class that a source file defines has its methods there, or in what that includes. */
        const Source *home = &file_of(record)->source;
        bool is_private =
            language_is_unit(home->path) && home->file != FILE_NONE &&
            includers_of(view, home->file)->len == 0 &&
            groups_are_worthwhile(tags_in(view, decl->name, TAGS_MEMBERS, record->name)->len);
        if (may_be_outside && record->name.len && !is_private)
            offer_indexed(gathering, decl, record);
        if (may_be_outside && kind_is_function(decl->kind) && !has_real_definition(gathering))
            offer_made_for(gathering, record);
    } else if (entity_is_linked(view, decl)) {
        offer_indexed(gathering, decl, NULL);
        Decls made = {0};
        if (!has_real_definition(gathering))
            clues_find(view, decl->name, CLUES_ANYWHERE, &made);
        else if (decl->kind == KIND_VARIABLE)
            clues_find(view, decl->name, CLUES_VISIBLE, &made);
        offer_all(gathering, &made);
    }
}

/* Those that the lookup had no need to meet. */
static void offer_unseen(DeclarationSearch *gathering)
{
    Decl *first = gathering->first;
    offer(gathering, members_complete(gathering->view, first));
    Decls twins = {0};
    if (first->kind == KIND_MACRO)
        entity_twins(gathering->view, first, &twins);
    offer_elsewhere(gathering, twins.len ? twins.items[0] : first);
    const File *last = NULL;
    for (size_t i = 0, count = gathering->found.len; i < count; i++) {
        Decl *decl = gathering->found.items[i].decl;
        if (file_of(decl) != last)
            offer_siblings(gathering, decl);
        last = file_of(decl);
    }
}

/* A template that is only declared has its specialisations for definitions. */
static void offer_specialisations(DeclarationSearch *gathering)
{
    const Decl *first = gathering->first;
    for (Namesakes each = unit_named(file_of(first)->unit, first->name); namesakes_next(&each);)
        if ((each.decl->flags & DECL_SPECIALISATION) && each.decl->body &&
            kind_is_record(each.decl->kind))
            scratch_push(gathering->view, &gathering->found, (Match){.decl = each.decl});
}

static Matches gather(Viewpoint *view, const CEntity *detail)
{
    Decl *first = detail->seen.items[0].decl;
    DeclarationSearch gathering = {view, first, entity_key(view, first), {0}, {0}};
    vec_each (Match, match, &detail->seen)
        offer(&gathering, match->decl);
    if (!detail->is_whole)
        offer_unseen(&gathering);
    if (first->templates && kind_is_record(first->kind) && !first->body)
        offer_specialisations(&gathering);
    map_free(&gathering.listed);
    limits_renew(view);
    if (detail->usage)
        ties_sort_by_use(view, &gathering.found, detail->usage);
    else
        ties_sort(view, &gathering.found, detail->viewer);
    return gathering.found;
}

Sites declarations_sites(Resolver *resolver, const Entity *entity)
{
    const CEntity *detail = entity->c;
    Viewpoint *view = viewpoint_begin(resolver, detail->viewer);
    LimitMark mark = limits_mark(resolver);
    SiteList sites = {0};
    if (detail->file)
        scratch_push(view, &sites,
                     (Site){&detail->file->source, .name = entity->name, .role = ROLE_DEFINITION,
                            .kind = entity->kind_name});
    Matches found = detail->seen.len ? gather(view, detail) : (Matches){0};
    Program program = programs_of_viewer(view, found);
    SiteList declarations = {0};
    vec_each (Match, match, &found) {
        Site site = site_of_decl(view, match->decl);
        site.viewer = detail->viewer ? &detail->viewer->source : NULL;
        site.is_elsewhere = programs_exclude(view, &program, match->decl);
        scratch_push(view, site.role == ROLE_DEFINITION ? &sites : &declarations, site);
    }
    vec_each (Site, site, &declarations)
        scratch_push(view, &sites, *site);
    bool is_contested =
        found.len > 1 && detail->viewer && ties_is_contested(view, &found, detail->viewer);
    LimitSet limits =
        limits_take(resolver, mark) & (LIMIT_BIT(LIMIT_WORK) | LIMIT_BIT(LIMIT_DEFINING_FILES));
    return (Sites){sites.items, sites.len,
                   found.len ? found.items[0].evidence & BECAUSE_IT_RANKS : 0, is_contested,
                   limits};
}

FileId resolve_rival_definition(Resolver *resolver, const Entity *entity)
{
    Decl *decl = entities_decl(entity);
    if (!decl || !entity->c->viewer || (decl->kind != KIND_FUNCTION && decl->kind != KIND_VARIABLE))
        return FILE_NONE;
    Viewpoint *view = viewpoint_begin(resolver, entity->c->viewer);
    LimitMark mark = limits_mark(resolver);
    Matches found = gather(view, entity->c);
    bool is_one_of_several = found.len > 1 && programs_of_viewer(view, found).has_rivals &&
                             !ties_is_contested(view, &found, view->file);
    (void)limits_take(resolver, mark);
    return is_one_of_several ? file_of(found.items[0].decl)->source.file : FILE_NONE;
}

bool resolve_links_to(Resolver *resolver, const Entity *entity, FileId definition)
{
    MEMO(bool, links, MEMO_UNTIL_TRIM);
    Viewpoint *view = viewpoint_begin(resolver, entity->c->viewer);
    uint64_t key = memo_key(view->file, NULL, map_key(entity->key, definition));
    const bool *known = memo_find(view, links, key);
    if (known)
        return *known;
    Sites sites = declarations_sites(resolver, entity);
    bool is_linked = false;
    for (size_t i = 0; i < sites.len; i++)
        is_linked |= sites.items[i].source->file == definition && !sites.items[i].is_elsewhere;
    return *memo_begin(view, links, key) = is_linked && !sites.contested;
}
