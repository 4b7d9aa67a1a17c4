#include "resolve/api/by_name.h"

#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/api/votes.h"
#include "resolve/c/aliases.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/in_force.h"
#include "resolve/state/scope_path.h"
#include "resolve/state/tags.h"

typedef struct {
    Viewpoint *view;
    Str scope;
    Matches found;
    Map listed;
    bool reads_all; /* for a scope that a macro opens, which the index does not know */
} NameSearch;

/* `scope` as the compiler has it, where `namespace NAME {` is written with a macro. */
static Str without_macros(Viewpoint *view, Str scope, File *file)
{
    Str path = {0};
    while (scope.len) {
        Str part = str_take(&scope, ':');
        Matches macros =
            part.len ? in_force_find(view, part, (TextPlace){file, NULL}, true) : (Matches){0};
        TokenRange value = macros.len ? macros.items[0].decl->value : (TokenRange){0};
        bool is_renamed = value.first && value.first + 1 == value.end;
        path = scope_path_join(view, path, is_renamed ? token_text(value.first) : part);
    }
    return path;
}

static bool is_in_scope(const NameSearch *search, Decl *decl)
{
    Viewpoint *view = search->view;
    Str scope = search->scope.len ? owners_display(view, decl) : (Str){0};
    Str named = scope_path_without_anonymous(view, scope);
    if (scope_path_ends_in(scope, search->scope) || scope_path_ends_in(named, search->scope))
        return true;
    if (decl->unit->is_cxx)
        named = without_macros(view, named, file_of(decl));
    bool is_in_unscoped_enum =
        decl->kind == KIND_ENUMERATOR && (decl->parent->flags & DECL_TRANSPARENT);
    return scope_path_ends_in(named, search->scope) ||
           (is_in_unscoped_enum && scope_path_ends_in(scope_path_parent(named), search->scope));
}

static void offer(NameSearch *search, Decl *decl)
{
    Viewpoint *view = search->view;
    view = viewpoint_begin(view->resolver, file_of(decl));
    if (map_get(&search->listed, (uintptr_t)decl) || owners_kind(view, decl) == KIND_LOCAL ||
        members_is_attribute(view, decl) || !is_in_scope(search, decl))
        return;
    map_put(&search->listed, (uintptr_t)decl, decl);
    scratch_push(view, &search->found, (Match){decl, NULL, BECAUSE(BY_NAME)});
}

static void offer_tags(NameSearch *search, Str name, TagGroup group)
{
    Viewpoint *view = search->view;
    TagList tags = tags_named(view, name, group);
    Str innermost = str_after_last(search->scope, ':');
    for (size_t i = 0; i < tags.len; i++) {
        if (innermost.len && !search->reads_all &&
            !str_contains(tags.items[i].tag.scope, innermost))
            continue;
        Decls located = {0};
        tags_locate(view, &tags.items[i], &located);
        vec_each (Decl *, decl, &located)
            offer(search, *decl);
    }
}

static void offer_made(NameSearch *search, Str name)
{
    Viewpoint *view = search->view;
    Decls made = {0};
    limits_renew(view);
    bool is_defined = false;
    vec_each (Match, match, &search->found)
        is_defined |= !(match->decl->flags & DECL_ONLY_DECLARES);
    clues_find(view, name, is_defined ? CLUES_LIKELY : CLUES_ANYWHERE, &made);
    if (!is_defined && made.len == 0)
        clues_find_in_bodies(view, name, false, &made);
    vec_each (Decl *, decl, &made)
        offer(search, *decl);
}

/* `Derived::name`, and a member of the struct that a typedef names. */
static void offer_inherited(NameSearch *search, Str name)
{
    Viewpoint *view = search->view;
    NameSearch owners = {.view = view, .scope = scope_path_parent(search->scope)};
    offer_tags(&owners, str_after_last(search->scope, ':'), TAGS_GLOBALS);
    if (owners.found.len == 0)
        offer_made(&owners, str_after_last(search->scope, ':'));
    search->scope = (Str){0};
    vec_each (Match, owner, &owners.found) {
        view = viewpoint_begin(view->resolver, file_of(owner->decl));
        Matches members =
            kind_is_type(owner->decl->kind)
                ? members_find(view, type_of_decl(view, owner->decl, NULL), name, WANT_ANY)
                : (Matches){0};
        vec_each (Match, member, &members)
            offer(search, member->decl);
    }
    map_free(&owners.listed);
}

/* `#define state common.state`, written among the members of a struct, is used as one of them. */
static void offer_aliases(NameSearch *search, Str name)
{
    Viewpoint *view = search->view;
    NameSearch macros = {.view = view};
    offer_tags(&macros, name, TAGS_MACROS);
    vec_each (Match, match, &macros.found) {
        Decl *around = unit_spot_in_code(match->decl->unit, match->decl->name.ptr).scope;
        while (around && !(kind_is_record(around->kind) && around->name.len))
            around = around->parent;
        if (around && !match->decl->parameters && str_equal(around->name, search->scope))
            scratch_push(view, &search->found, *match);
    }
    map_free(&macros.listed);
}

/* After `#define squeeze lib_squeeze`, what is written as `squeeze` defines `lib_squeeze`. */
static void offer_renamed(NameSearch *search, Str name)
{
    Strs aliases = {0};
    aliases_of(search->view, name, &aliases);
    NameSearch written = {.view = search->view};
    vec_each (Str, alias, &aliases)
        offer_tags(&written, *alias, TAGS_GLOBALS);
    vec_each (Match, match, &written.found)
        if (str_equal(aliases_real_name(search->view, match->decl), name))
            offer(search, match->decl);
    map_free(&written.listed);
}

static Matches find_declarations(Viewpoint *view, Str scope, Str name)
{
    NameSearch search = {.view = view, .scope = scope};
    if (scope.len == 0)
        offer_tags(&search, name, TAGS_MACROS);
    offer_tags(&search, name, TAGS_GLOBALS);
    offer_tags(&search, name, TAGS_MEMBERS);
    if (scope.len && search.found.len == 0)
        offer_inherited(&search, name);
    search.scope = scope;
    search.reads_all = scope.len && search.found.len == 0;
    if (search.reads_all)
        offer_tags(&search, name, TAGS_GLOBALS);
    if (scope.len == 0 || search.found.len == 0)
        offer_made(&search, name);
    if (search.found.len == 0)
        offer_renamed(&search, name);
    if (scope.len && search.found.len == 0)
        offer_aliases(&search, name);
    map_free(&search.listed);
    limits_renew(view);
    return search.found;
}

/* The limits on guessing cost no entity here: every tag of the name is read. */
static Entities entities_named(Viewpoint *view, Matches found, Str scope, const NameUsage *usage,
                               LimitMark mark)
{
    EntityList list = {0};
    entities_add(view, found, &list);
    vec_each (Entity, entity, &list) {
        entity->sure = true;
        entity->c->is_whole = scope.len == 0;
        entity->c->usage = usage;
    }
    LimitSet limits = limits_take(view->resolver, mark);
    return (Entities){.items = list.items,
                      .len = list.len,
                      .limits = list.len ? limits & LIMIT_BIT(LIMIT_WORK) : limits};
}

Entities by_name_find(Resolver *resolver, Str scope, Str name)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    LimitMark mark = limits_mark(resolver);
    Matches found = find_declarations(view, scope, name);
    ties_sort(view, &found, NULL);
    return entities_named(view, found, scope, NULL, mark);
}

Entities by_name_find_most_used(Resolver *resolver, Str name, Str folder)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    LimitMark mark = limits_mark(resolver);
    Matches found = find_declarations(view, (Str){0}, name);
    NameUsage *usage = arena_new(view->scratch, NameUsage, 1);
    usage->origin = arena_printf(view->scratch, "%.*s/", STR_ARG(folder));
    votes_count(view, name, found, usage);
    ties_sort_by_use(view, &found, usage);
    return entities_named(view, found, (Str){0}, usage, mark);
}

void resolve_aliases(Resolver *resolver, Str name, AliasList *aliases)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    TagList clues = tags_named(view, name, TAGS_ALIAS_CLUES);
    for (size_t i = 0; i < clues.len; i++)
        if (!str_equal(clues.items[i].tag.scope, name))
            vec_push(aliases,
                     (MacroAlias){clues.items[i].tag.scope,
                                  snapshot_file(view->snapshot, clues.items[i].file).path});
}

Str resolve_real_name(Resolver *resolver, const Entity *entity)
{
    Decl *decl = entities_decl(entity);
    return decl ? aliases_real_name(entities_begin_at(resolver, entity), decl) : (Str){0};
}
