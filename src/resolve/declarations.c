/* All the places that define or declare an entity, and the files that can refer to it. */
#include "resolve/answer.h"
#include "resolve/entity.h"
#include "resolve/includes.h"
#include "resolve/made.h"
#include "resolve/members.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "resolve/ties.h"

/* More than this, as of `main`, belong to many programs, and only the nearest are listed. */
enum { MOST_DEFINING_FILES = 200 };

typedef struct {
    Resolver *resolver;
    Decl *first;
    EntityKey key;
    Matches found;
    Map listed;
} Gathering;

static void offer(Gathering *gathering, Decl *decl)
{
    Resolver *resolver = gathering->resolver;
    /* Each gets an allowance of its own, since there may be thousands. */
    resolver_begin(resolver, resolver->viewer);
    uint64_t place = (uintptr_t)made_spelling(decl).ptr * 2 + !(decl->flags & DECL_ONLY_DECLARES);
    if (map_get(&gathering->listed, place) || decl->kind == KIND_USING ||
        entity_key(resolver, decl) != gathering->key)
        return;
    map_put(&gathering->listed, place, decl);
    scratch_push(resolver, &gathering->found, (Match){.decl = decl});
}

static void offer_all(Gathering *gathering, const Decls *decls)
{
    vec_each (Decl *, decl, decls)
        offer(gathering, *decl);
}

static void offer_siblings(Gathering *gathering, Decl *decl)
{
    Unit *unit = file_of(decl)->unit;
    Namesakes each = decl_is_local(decl) ? decl_children_named(decl->parent, decl->name)
                                         : unit_named(unit, decl->name);
    while (namesakes_next(&each))
        offer(gathering, each.decl);
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, decl->name, line));)
        if (line->type == DIRECTIVE_DEFINE)
            offer(gathering, unit_macro(unit, line));
}

/* The scope of a tag is as written, which may leave out namespaces that are in use. */
static bool may_be_it(const Gathering *gathering, const Tag *tag, const Decl *record, Str path)
{
    Str scope = names_plain_scope(gathering->resolver, tag->scope);
    Str innermost = str_after_last(scope, ':');
    if (record)
        return str_equal(innermost, record->name);
    if (tag->kind == KIND_MEMBER && !scope.len)
        return false;
    return !kind_is_type(tag->kind) &&
           (!(tag->flags & TAG_STATIC) || gathering->first->unit->is_cxx) &&
           str_equal(innermost, str_after_last(path, ':'));
}

static void offer_indexed(Gathering *gathering, Decl *decl, const Decl *record)
{
    Resolver *resolver = gathering->resolver;
    Str path = scopes_namespace(resolver, decl);
    for (int group = TAGS_GLOBALS; group <= (record || path.len ? TAGS_MEMBERS : TAGS_GLOBALS);
         group++) {
        TagList tags = names_tags(resolver, decl->name, (TagGroup)group);
        FileIds files = {0};
        for (size_t i = 0; i < tags.len; i++)
            if ((!files.len || vec_last(&files) != tags.items[i].file) &&
                may_be_it(gathering, &tags.items[i].tag, record, path))
                scratch_push(resolver, &files, tags.items[i].file);
        if (files.len > MOST_DEFINING_FILES && resolver->viewer)
            ties_keep_nearest(resolver, &files);
        vec_each (FileId, id, &files) {
            Unit *unit = cancel_requested(resolver->cancel) ? NULL : file_unit_by_id(resolver, *id);
            for (Namesakes each = unit ? unit_named(unit, decl->name) : (Namesakes){0};
                 namesakes_next(&each);)
                offer(gathering, each.decl);
        }
    }
}

static bool has_real_definition(const Gathering *gathering)
{
    vec_each (Match, match, &gathering->found)
        if (!(match->decl->flags & (DECL_ONLY_DECLARES | DECL_STATIC)) &&
            match->decl->kind != KIND_MACRO && ties_is_final(gathering->resolver, match->decl))
            return true;
    return false;
}

/* A macro that is given the name of a class may define its methods. */
static void offer_made_for(Gathering *gathering, const Decl *record)
{
    Resolver *resolver = gathering->resolver;
    Decls made = {0};
    vec_each (Decl *, each, &file_of(record)->unit->invocations)
        if (made_may_define(*each, record->name))
            made_declarations(resolver, *each, &made);
    vec_each (Decl *, decl, &made)
        if (str_equal((*decl)->name, gathering->first->name))
            offer(gathering, *decl);
}

static void offer_elsewhere(Gathering *gathering, Decl *decl)
{
    Resolver *resolver = gathering->resolver;
    Decl *record = scopes_class(resolver, decl);
    if (record) {
        offer(gathering, entity_in_class(resolver, decl));
        bool may_be_outside = (decl->flags & (DECL_ONLY_DECLARES | DECL_STATIC)) || decl->qualifier;
        if (may_be_outside && record->name.len)
            offer_indexed(gathering, decl, record);
        if (may_be_outside && kind_is_function(decl->kind) && !has_real_definition(gathering))
            offer_made_for(gathering, record);
    } else if (entity_is_linked(resolver, decl)) {
        offer_indexed(gathering, decl, NULL);
        Decls made = {0};
        if (!has_real_definition(gathering))
            made_named(resolver, decl->name, MADE_ANYWHERE, &made);
        else if (decl->kind == KIND_VARIABLE)
            made_named(resolver, decl->name, MADE_VISIBLE, &made);
        offer_all(gathering, &made);
    }
}

/* Those that the lookup had no need to meet. */
static void offer_unseen(Gathering *gathering)
{
    Decl *first = gathering->first;
    offer(gathering, members_complete(gathering->resolver, first));
    Decls twins = {0};
    if (first->kind == KIND_MACRO)
        entity_twins(gathering->resolver, first, &twins);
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
static void offer_specialisations(Gathering *gathering)
{
    const Decl *first = gathering->first;
    for (Namesakes each = unit_named(file_of(first)->unit, first->name); namesakes_next(&each);)
        if ((each.decl->flags & DECL_SPECIALISATION) && each.decl->body &&
            kind_is_record(each.decl->kind))
            scratch_push(gathering->resolver, &gathering->found, (Match){.decl = each.decl});
}

static Matches gather(Resolver *resolver, const EntityDetail *detail)
{
    Decl *first = detail->seen.items[0].decl;
    resolver_begin(resolver, detail->viewer);
    Gathering gathering = {resolver, first, entity_key(resolver, first), {0}, {0}};
    vec_each (Match, match, &detail->seen)
        offer(&gathering, match->decl);
    if (!detail->is_whole)
        offer_unseen(&gathering);
    if (first->templates && kind_is_record(first->kind) && !first->body)
        offer_specialisations(&gathering);
    map_free(&gathering.listed);
    resolver_begin(resolver, detail->viewer);
    ties_sort(resolver, &gathering.found, detail->viewer);
    /* A constructor shares its references with its class. */
    Decl *record =
        (first->flags & DECL_CONSTRUCTOR) && detail->viewer ? scopes_class(resolver, first) : NULL;
    if (record)
        scratch_push(resolver, &gathering.found, (Match){.decl = record});
    return gathering.found;
}

Sites resolve_sites(Resolver *resolver, const Entity *entity)
{
    const EntityDetail *detail = entity->detail;
    SiteList sites = {0};
    if (detail->file)
        scratch_push(resolver, &sites,
                     (Site){&detail->file->source, .name = entity->name, .role = ROLE_DEFINITION,
                            .kind = entity->kind_name});
    vec_each (const TaggedPlace, place, &detail->places) {
        Site site = tagged_place_site(resolver->tagged, place);
        if (site.source)
            scratch_push(resolver, &sites, site);
    }
    Matches found = detail->seen.len ? gather(resolver, detail) : (Matches){0};
    SiteList declarations = {0};
    vec_each (Match, match, &found) {
        Site site = answer_site(resolver, match->decl);
        scratch_push(resolver, site.role == ROLE_DEFINITION ? &sites : &declarations, site);
    }
    vec_each (Site, site, &declarations)
        scratch_push(resolver, &sites, *site);
    return (Sites){sites.items, sites.len, found.len ? found.items[0].evidence : 0,
                   found.len > 1 && detail->viewer &&
                       ties_is_contested(resolver, &found, detail->viewer)};
}

/* A file shares what it keeps to itself with those that include it and with its fragments. */
static void add_sharers(Resolver *resolver, FileId id, bool upward, Map *added, Strs *paths)
{
    if (id == FILE_NONE || map_get(added, id))
        return;
    map_put(added, id, added);
    Str path = snapshot_file(resolver->snapshot, id).path;
    vec_push(paths, path);
    if (!resolver_enter(resolver))
        return;
    Includes includes = {0};
    snapshot_includes(resolver->snapshot, id, &includes);
    vec_each (Include, include, &includes) {
        if (!upward && !(include->flags & INCLUDE_NESTED))
            continue;
        FileId included =
            includes_find(resolver, path, include->path, include->flags & INCLUDE_ANGLED);
        add_sharers(resolver, included, upward && language_is_unit(include->path), added, paths);
    }
    vec_free(&includes);
    if (upward && language_is_unit(path))
        vec_each (Inclusion, inclusion, includes_of(resolver, id))
            add_sharers(resolver, inclusion->file, true, added, paths);
    resolver_leave(resolver);
}

static bool is_in_function(Resolver *resolver, Decl *decl)
{
    /* The fields of a struct that a macro spells go wherever that use of the macro does. */
    Decl *written = decl;
    while (decl->kind == KIND_MEMBER && made_by_macro(written) && written->parent)
        written = written->parent;
    return scopes_is_local(resolver, written) || (written->flags & DECL_BLOCK);
}

static bool may_be_named_anywhere(Resolver *resolver, Decl *decl, bool is_local)
{
    Decls twins = {0};
    if (decl->kind == KIND_MACRO)
        entity_twins(resolver, decl, &twins);
    if (twins.len || entity_is_linked(resolver, decl))
        return true;
    bool is_shared_type = (kind_is_tag(decl->kind) || decl->kind == KIND_NAMESPACE ||
                           (decl->flags & DECL_CONSTRUCTOR)) &&
                          !scopes_is_internal(decl);
    return !is_local && (is_shared_type || !language_is_unit(file_of(decl)->source.path));
}

bool resolve_reach(Resolver *resolver, const Entity *entity, Strs *paths)
{
    const TaggedPlaces *places = &entity->detail->places;
    if (places->len && places->items[0].is_local) {
        vec_push(paths, places->items[0].path);
        return true;
    }
    Decl *decl = answer_decl(entity);
    if (!decl)
        return false;
    resolver_begin(resolver, file_of(decl));
    decl = entity_in_class(resolver, decl);
    bool is_local = is_in_function(resolver, decl);
    if (may_be_named_anywhere(resolver, decl, is_local))
        return false;
    File *file = file_of(decl);
    Map added = {0};
    if (file->source.file == FILE_NONE)
        vec_push(paths, file->source.path);
    add_sharers(resolver, file->source.file, !is_local, &added, paths);
    const Host *host = includes_host(resolver, file);
    if (host)
        add_sharers(resolver, host->file->source.file, !is_local, &added, paths);
    map_free(&added);
    return true;
}
