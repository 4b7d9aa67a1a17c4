/* Every entity of a name, wherever it stands. */
#include "resolve/answer.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/members.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "resolve/ties.h"
#include "syntax/table/languages.h"

typedef struct {
    Resolver *resolver;
    Str scope;
    Matches found;
    Map listed;
    bool reads_all; /* for a scope that a macro opens, which the index does not know */
} Search;

/* `scope` as the compiler has it, where `namespace NAME {` is written with a macro. */
static Str without_macros(Resolver *resolver, Str scope, File *file)
{
    Str path = {0};
    while (scope.len) {
        Str part = str_take(&scope, ':');
        Matches macros =
            part.len ? macros_find(resolver, part, (Origin){file, NULL}, true) : (Matches){0};
        TokenRange value = macros.len ? macros.items[0].decl->value : (TokenRange){0};
        bool is_renamed = value.first && value.first + 1 == value.end;
        path = scopes_join(resolver, path, is_renamed ? token_text(value.first) : part);
    }
    return path;
}

static bool is_in_scope(const Search *search, Decl *decl)
{
    Resolver *resolver = search->resolver;
    Str scope = search->scope.len ? scopes_display(resolver, decl) : (Str){0};
    Str plain = names_plain_scope(resolver, scope);
    if (names_scope_ends_in(scope, search->scope) || names_scope_ends_in(plain, search->scope))
        return true;
    if (decl->unit->is_cxx)
        plain = without_macros(resolver, plain, file_of(decl));
    bool is_in_plain_enum =
        decl->kind == KIND_ENUMERATOR && (decl->parent->flags & DECL_TRANSPARENT);
    return names_scope_ends_in(plain, search->scope) ||
           (is_in_plain_enum && names_scope_ends_in(scopes_parent_path(plain), search->scope));
}

static void offer(Search *search, Decl *decl)
{
    Resolver *resolver = search->resolver;
    resolver_begin(resolver, file_of(decl));
    if (map_get(&search->listed, (uintptr_t)decl) || scopes_kind(resolver, decl) == KIND_LOCAL ||
        members_is_attribute(resolver, decl) || !is_in_scope(search, decl))
        return;
    map_put(&search->listed, (uintptr_t)decl, decl);
    scratch_push(resolver, &search->found, (Match){decl, NULL, BECAUSE(BY_NAME)});
}

static void offer_tags(Search *search, Str name, TagGroup group)
{
    Resolver *resolver = search->resolver;
    TagList tags = names_tags(resolver, name, group);
    Str innermost = str_after_last(search->scope, ':');
    for (size_t i = 0; i < tags.len; i++) {
        if (innermost.len && !search->reads_all &&
            !str_contains(tags.items[i].tag.scope, innermost))
            continue;
        Decls located = {0};
        names_locate(resolver, &tags.items[i], &located);
        vec_each (Decl *, decl, &located)
            offer(search, *decl);
    }
}

static void offer_made(Search *search, Str name)
{
    Resolver *resolver = search->resolver;
    Decls made = {0};
    resolver_begin(resolver, NULL);
    bool is_defined = false;
    vec_each (Match, match, &search->found)
        is_defined |= !(match->decl->flags & DECL_ONLY_DECLARES);
    made_named(resolver, name, is_defined ? MADE_LIKELY : MADE_ANYWHERE, &made);
    if (!is_defined && made.len == 0)
        made_in_bodies(resolver, name, false, &made);
    vec_each (Decl *, decl, &made)
        offer(search, *decl);
}

/* `Derived::name`, and a member of the struct that a typedef names. */
static void offer_inherited(Search *search, Str name)
{
    Resolver *resolver = search->resolver;
    Search owners = {.resolver = resolver, .scope = scopes_parent_path(search->scope)};
    offer_tags(&owners, str_after_last(search->scope, ':'), TAGS_GLOBALS);
    if (owners.found.len == 0)
        offer_made(&owners, str_after_last(search->scope, ':'));
    search->scope = (Str){0};
    vec_each (Match, owner, &owners.found) {
        resolver_begin(resolver, file_of(owner->decl));
        Matches members =
            kind_is_type(owner->decl->kind)
                ? members_find(resolver, type_of_decl(resolver, owner->decl, NULL), name, WANT_ANY)
                : (Matches){0};
        vec_each (Match, member, &members)
            offer(search, member->decl);
    }
    map_free(&owners.listed);
}

/* `#define state common.state`, written among the members of a struct, is used as one of them. */
static void offer_aliases(Search *search, Str name)
{
    Resolver *resolver = search->resolver;
    Search macros = {.resolver = resolver};
    offer_tags(&macros, name, TAGS_MACROS);
    vec_each (Match, match, &macros.found) {
        Decl *around = unit_spot_in_code(match->decl->unit, match->decl->name.ptr).scope;
        while (around && !(kind_is_record(around->kind) && around->name.len))
            around = around->parent;
        if (around && !match->decl->parameters && str_equal(around->name, search->scope))
            scratch_push(resolver, &search->found, *match);
    }
    map_free(&macros.listed);
}

Entities resolve_name(Resolver *resolver, Str scope, Str name)
{
    Search search = {.resolver = resolver, .scope = scope};
    resolver_begin(resolver, NULL);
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
    if (scope.len && search.found.len == 0)
        offer_aliases(&search, name);
    map_free(&search.listed);
    resolver_begin(resolver, NULL);
    ties_sort(resolver, &search.found, NULL);
    EntityList list = {0};
    answer_add_matches(resolver, search.found, NULL, &list);
    vec_each (Entity, entity, &list) {
        entity->sure = true;
        entity->detail->is_whole = scope.len == 0;
    }
    TaggedPlaces places = {0};
    tagged_named(resolver->tagged, scope, name, &places);
    size_t kept = 0;
    vec_each (TaggedPlace, place, &places)
        if (list.len == 0 || language_family(language_of_path(place->path)) != FAMILY_ASSEMBLY)
            places.items[kept++] = *place;
    places.len = kept;
    answer_add_places(resolver, &places, &list);
    vec_free(&places);
    return (Entities){list.items, list.len, false};
}
