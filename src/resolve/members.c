#include "resolve/members.h"

#include "resolve/entity.h"
#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "resolve/specialisations.h"
#include "syntax/c_parser/macro.h"

enum {
    MOST_INVOCATIONS_TRIED = 24, /* a scope with more is a list: only likely ones are expanded */
    MOST_BASE_DEPTH = 32,
};

typedef struct {
    Resolver *resolver;
    const Bindings *bindings;
    Str name;
    Want want;
    Matches *out;
} Gathering;

static void gather_written(const Gathering *gathering, Decl *scope)
{
    for (Namesakes each = decl_children_named(scope, gathering->name); namesakes_next(&each);)
        if (want_accepts(gathering->want, each.decl) && !(each.decl->flags & DECL_FRIEND) &&
            !each.decl->qualifier &&
            (scope->unit->is_cxx || !kind_is_tag(each.decl->kind) || gathering->want != WANT_ANY))
            scratch_push(gathering->resolver, gathering->out,
                         (Match){each.decl, gathering->bindings, 0});
    for (Namesakes each = decl_children_named(scope, (Str){0}); namesakes_next(&each);)
        if (each.decl->flags & DECL_TRANSPARENT)
            gather_written(gathering, each.decl);
}

static void gather_made(const Gathering *gathering, Decl *scope, bool is_fragment);

/* From the files that are included in the body of `scope`, the last first. */
static void gather_included(const Gathering *gathering, Decl *scope)
{
    Resolver *resolver = gathering->resolver;
    if (!scope->body || made_by_macro(scope))
        return;
    const Directives *directives = &scope->unit->directives;
    const Directive *line = directives_before(directives, token_partner(scope->body)->text);
    for (; line && line->text.ptr > scope->body->text;
         line = line > directives->items ? line - 1 : NULL) {
        if (line->type != DIRECTIVE_INCLUDE)
            continue;
        Host host = includes_host_of(file_of(scope), line);
        FileId id =
            host.spot.scope == scope ? includes_target(resolver, host.file, line) : FILE_NONE;
        File *file = id == FILE_NONE ? NULL : file_by_id(resolver, id);
        if (!file || !file_unit(file) || file == host.file)
            continue;
        const Host *usual = file == resolver->viewer ? includes_host(resolver, file) : NULL;
        size_t before = gathering->out->len;
        includes_adopt(resolver, file, host);
        gather_written(gathering, file->unit->root);
        if (gathering->out->len == before)
            gather_made(gathering, file->unit->root, true);
        if (usual && gathering->out->len == before)
            includes_adopt(resolver, file, *usual);
    }
}

static bool uses_list(Resolver *resolver, Decl *invocation)
{
    Matches macros = macros_invoked(resolver, (Spot){invocation, invocation->name_token}, false);
    return macros.len && macro_is_list(macros.items[0].decl);
}

bool members_is_attribute(Resolver *resolver, Decl *decl)
{
    return decl->kind == KIND_MEMBER && decl->record && !decl->pointers &&
           token_macro_likeness(decl->name_token) != LIKENESS_NONE &&
           macros_is_attribute(resolver, (Spot){decl, decl->name_token});
}

/* In `HEADER int size;` the parser passes over the macro, which may bring whole members. This makes
 * an invocation of each such word before the type of `member`, back to `first` if that is not NULL.
 */
static void add_leading_macros(Resolver *resolver, Decl *member, const Token *first, Decls *out)
{
    for (const Token *at = (member->type ? member->type : member->extent.first) - 1;
         (!first || at >= first) && token_is_word(at); at--) {
        if (at->type != TOKEN_NAME || macros_invoked(resolver, (Spot){member, at}, false).len == 0)
            continue;
        Decl use = {token_text(at),        at->value,
                    DECL_INVOCATION,       .name_token = at,
                    .unit = member->unit,  .parent = member->parent,
                    .extent = {at, at + 1}};
        scratch_push(resolver, out, (Decl *)arena_copy(&resolver->scratch, &use, sizeof use));
    }
}

/* The anonymous members and the invocations of a record that only a knowledge of macros shows. */
static const Decls *hidden_lenders(Resolver *resolver, Decl *record)
{
    uint64_t key = resolver_key(NOTE_MADE, (uintptr_t)record, resolver->viewer);
    Decls *lenders = map_get(&resolver->memo, key);
    if (lenders)
        return lenders;
    lenders = arena_new(&resolver->scratch, Decls, 1);
    map_put(&resolver->memo, key, lenders);
    const Token *taken = NULL;
    for (size_t i = 0; i < record->children.len; i++) {
        Decl *child = record->children.items[i];
        if (members_is_attribute(resolver, child) && !child->record->name.len)
            scratch_push(resolver, lenders, child->record);
        else if (child->kind == KIND_MEMBER || kind_is_tag(child->kind))
            add_leading_macros(resolver, child, taken, lenders);
        taken = child->extent.end;
    }
    return lenders;
}

static void gather_expanded(const Gathering *gathering, Decl *invocation)
{
    DeclList expansions = made_expansions(gathering->resolver, invocation);
    size_t before = gathering->out->len;
    for (size_t i = 0; i < expansions.len && gathering->out->len == before; i++)
        gather_written(gathering, expansions.items[i]);
    matches_note(gathering->out, before, BECAUSE(MADE_BY_MACRO));
}

static void gather_hidden(const Gathering *gathering, Decl *record)
{
    vec_each (Decl *, lender, hidden_lenders(gathering->resolver, record)) {
        if ((*lender)->flags & DECL_INVOCATION)
            gather_expanded(gathering, *lender);
        else
            members_own(gathering->resolver, *lender, gathering->bindings, gathering->name,
                        gathering->want, gathering->out);
    }
}

static void gather_made(const Gathering *gathering, Decl *scope, bool is_fragment)
{
    Resolver *resolver = gathering->resolver;
    if (!resolver_enter(resolver))
        return;
    /* Macros in classes can be vast, so there the index must say that one spells the name. */
    bool is_choosy = is_fragment || (scope->unit->is_cxx && scope->kind != KIND_ENUM &&
                                     names_tags(resolver, gathering->name, TAGS_WORDS).len == 0);
    size_t tried = is_choosy ? MOST_INVOCATIONS_TRIED : 0;
    for (Namesakes each = decl_children_named(scope, (Str){0}); namesakes_next(&each);) {
        if (each.decl->flags & DECL_TRANSPARENT)
            gather_made(gathering, each.decl, false);
        if (!(each.decl->flags & DECL_INVOCATION))
            continue;
        bool is_worth_trying = ++tried <= MOST_INVOCATIONS_TRIED ||
                               made_may_define(each.decl, gathering->name) ||
                               (!is_fragment && uses_list(resolver, each.decl));
        if (is_worth_trying)
            gather_expanded(gathering, each.decl);
    }
    if (kind_is_record(scope->kind))
        gather_hidden(gathering, scope);
    gather_included(gathering, scope);
    resolver_leave(resolver);
}

void members_own(Resolver *resolver, Decl *scope, const Bindings *bindings, Str name, Want want,
                 Matches *out)
{
    Gathering gathering = {resolver, bindings, name, want, out};
    size_t before = out->len;
    gather_written(&gathering, scope);
    if (out->len == before)
        gather_made(&gathering, scope, false);
}

Type members_self(Decl *record)
{
    return (Type){.form = TYPE_RECORD, .decl = record};
}

Decl *members_complete(Resolver *resolver, Decl *record)
{
    if (!(record->flags & DECL_ONLY_DECLARES) || !kind_is_tag(record->kind))
        return record;
    uint64_t key = resolver_key(NOTE_COMPLETE, (uintptr_t)record, resolver->viewer);
    Decl *definition = map_get(&resolver->memo, key);
    if (!definition) {
        map_put(&resolver->memo, key, record);
        definition = lookup_definition_of_type(resolver, record);
        resolver_remember(resolver, key, definition);
    }
    return definition;
}

Types members_bases(Resolver *resolver, Type record)
{
    if (record.form != TYPE_RECORD || !record.decl->value.first || record.decl->kind == KIND_ENUM)
        return (Types){0};
    uint64_t key = resolver_key(NOTE_BASES, (uintptr_t)record.decl, record.bindings);
    Types *kept = map_get(&resolver->memo, key);
    if (kept)
        return *kept;
    kept = arena_new(&resolver->scratch, Types, 1);
    map_put(&resolver->memo, key, kept);
    Types bases = {0};
    for (TokenRange rest = record.decl->value; rest.first < rest.end;) {
        TokenRange item = token_take_item(&rest, SPLIT_TYPES);
        while (item.first->type == TOKEN_ACCESS || item.first->type == TOKEN_VIRTUAL)
            item.first++;
        Type base = type_of_tokens(resolver, record.decl, item, record.bindings);
        scratch_push(resolver, &bases, base);
    }
    *kept = bases;
    resolver_remember(resolver, key, kept);
    return bases;
}

/* `using Base::name;` stands for what it names. */
static void follow_usings(Resolver *resolver, Matches *found, Want want)
{
    Matches followed = {0};
    bool has_using = false;
    vec_each (Match, match, found) {
        has_using |= match->decl->kind == KIND_USING;
        if (match->decl->kind == KIND_USING)
            lookup_using(resolver, *match, want, &followed);
        else
            scratch_push(resolver, &followed, *match);
    }
    followed.doubtful = followed.len == 0;
    if (has_using)
        *found = followed;
}

/* The same struct in another arm of an #if may have more members. */
static void search_twins(Resolver *resolver, Type owner, Str name, Want want, Matches *found)
{
    Decl *record = owner.decl;
    for (Namesakes each = unit_named(record->unit, record->name);
         record->name.len && namesakes_next(&each);)
        if (each.decl != record && each.decl->kind == record->kind && each.decl->body &&
            directives_exclude(&record->unit->directives, record->body->text,
                               each.decl->body->text))
            members_own(resolver, each.decl, owner.bindings, name, want, found);
}

/* `void A::f() {}` shows that A has an `f`, though what declares it may be out of wend's sight. */
static void search_outside(Resolver *resolver, Type owner, Str name, Matches *found)
{
    Unit *unit = resolver->viewer ? resolver->viewer->unit : NULL;
    for (Namesakes each = unit && unit->is_cxx ? unit_named(unit, name) : (Namesakes){0};
         namesakes_next(&each);)
        if (each.decl->qualifier && kind_is_function(each.decl->kind) &&
            want_accepts(WANT_ANY, each.decl) && scopes_class(resolver, each.decl) == owner.decl)
            scratch_push(resolver, found, (Match){each.decl, owner.bindings, 0});
}

static void search_bases(Resolver *resolver, Type owner, Str name, Want want, Matches *found)
{
    Types bases = members_bases(resolver, owner);
    vec_each (Type, base, &bases) {
        if (base->form == TYPE_RECORD && str_equal(base->decl->name, name)) {
            scratch_push(resolver, found, (Match){base->decl, base->bindings, 0});
            break;
        }
        Matches inherited = members_find(resolver, *base, name, want);
        found->doubtful |= inherited.doubtful;
        found->outside |= inherited.outside;
        matches_append(resolver, found, inherited, 0);
    }
    matches_note(found, 0, BECAUSE(BASE_CLASS));
    if (found->len)
        found->doubtful = found->outside = false;
}

Matches members_find(Resolver *resolver, Type owner, Str name, Want want)
{
    Matches found = {0};
    if (!owner.decl || !owner.decl->body || !resolver_enter(resolver)) {
        found.outside = owner.form == TYPE_FOREIGN;
        found.doubtful = !found.outside;
        return found;
    }
    members_own(resolver, owner.decl, owner.bindings, name, want, &found);
    follow_usings(resolver, &found, want);
    if (owner.is_open && found.len && want == WANT_ANY)
        specialisations_add_rivals(resolver, owner, name, &found);
    if (found.len == 0 && want == WANT_ANY)
        search_outside(resolver, owner, name, &found);
    if (found.len == 0)
        search_bases(resolver, (Type){TYPE_RECORD, .decl = owner.decl, .bindings = owner.bindings},
                     name, want, &found);
    if (found.len == 0 && owner.is_open)
        specialisations_add_rivals(resolver, owner, name, &found);
    if (found.len == 0 && !owner.decl->templates)
        search_twins(resolver, owner, name, want, &found);
    found.outside |= found.len == 0 && owner.form == TYPE_FOREIGN;
    resolver_leave(resolver);
    return found;
}

static int distance_from(Resolver *resolver, Type derived, Decl *base, Type *found, int steps)
{
    if (derived.form != TYPE_RECORD || steps > MOST_BASE_DEPTH)
        return -1;
    bool specialises = (derived.decl->flags & DECL_SPECIALISATION) &&
                       str_equal(derived.decl->name, base->name) && base->templates &&
                       !(base->flags & DECL_SPECIALISATION);
    if (derived.decl == base || specialises ||
        (derived.decl->hash == base->hash && base->name.len &&
         entity_key(resolver, derived.decl) == entity_key(resolver, base))) {
        if (found)
            *found = derived;
        return steps;
    }
    if (!resolver_enter(resolver))
        return -1;
    int distance = -1;
    Types bases = members_bases(resolver, derived);
    for (size_t i = 0; i < bases.len && distance < 0; i++)
        distance = distance_from(resolver, bases.items[i], base, found, steps + 1);
    resolver_leave(resolver);
    return distance;
}

int members_distance(Resolver *resolver, Type derived, Decl *base, Type *found)
{
    return distance_from(resolver, derived, base, found, 0);
}
