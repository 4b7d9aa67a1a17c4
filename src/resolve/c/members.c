#include "resolve/c/members.h"

#include "resolve/c/entity.h"
#include "resolve/c/lookup.h"
#include "resolve/c/owners.h"
#include "resolve/c/specialisations.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/bodies.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/macros/libraries.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/macro.h"

/* A scope with more uses of macros is a list, where only those that may make the name are expanded.
 */
enum { FEW_INVOCATIONS = 24 };

typedef struct {
    Viewpoint *view;
    const Bindings *bindings;
    Str name;
    Want want;
    Matches *out;
} MemberSearch;

static void gather_written(const MemberSearch *gathering, Decl *scope)
{
    for (Namesakes each = decl_children_named(scope, gathering->name); namesakes_next(&each);)
        if (want_accepts(gathering->want, each.decl) && !(each.decl->flags & DECL_FRIEND) &&
            !each.decl->qualifier &&
            (scope->unit->is_cxx || !kind_is_tag(each.decl->kind) || gathering->want != WANT_ANY))
            scratch_push(gathering->view, gathering->out,
                         (Match){each.decl, gathering->bindings, 0});
    for (Namesakes each = decl_children_named(scope, (Str){0}); namesakes_next(&each);)
        if (each.decl->flags & DECL_TRANSPARENT)
            gather_written(gathering, each.decl);
}

static void gather_made(const MemberSearch *gathering, Decl *scope, bool is_fragment);

/* From the files that are included in the body of `scope`, the last first. */
static void gather_included(const MemberSearch *gathering, Decl *scope)
{
    Viewpoint *view = gathering->view;
    if (!scope->body || file_is_expanded(scope))
        return;
    const Directives *directives = &scope->unit->directives;
    const Directive *line = directives_before(directives, token_partner(scope->body)->text);
    for (; line && line->text.ptr > scope->body->text;
         line = line > directives->items ? line - 1 : NULL) {
        if (line->type != DIRECTIVE_INCLUDE)
            continue;
        Host host = fragments_host_of(file_of(scope), line);
        File *file = fragments_included_in(view, scope, host);
        if (!file)
            continue;
        const Host *usual = file == view->file ? fragments_host(view, file) : NULL;
        size_t before = gathering->out->len;
        fragments_adopt(view, file, host);
        gather_written(gathering, file->unit->root);
        if (gathering->out->len == before)
            gather_made(gathering, file->unit->root, true);
        if (usual && gathering->out->len == before)
            fragments_adopt(view, file, *usual);
    }
}

static bool uses_list(Viewpoint *view, Decl *invocation)
{
    Matches macros = in_force_invoked(view, (Spot){invocation, invocation->name_token}, false);
    return macros.len && macro_is_list(macros.items[0].decl);
}

bool members_is_attribute(Viewpoint *view, Decl *decl)
{
    return (decl->kind == KIND_MEMBER || decl->kind == KIND_VARIABLE) && decl->record &&
           !decl->pointers && token_macro_likeness(decl->name_token) != LIKENESS_NONE &&
           bodies_is_attribute(view, (Spot){decl, decl->name_token});
}

/* In `HEADER int size;` the parser passes over the macro, which may bring whole members. This makes
 * an invocation of each such word before the type of `member`, back to `first` if that is not NULL.
 */
static void add_leading_macros(Viewpoint *view, Decl *member, const Token *first, Decls *out)
{
    for (const Token *at = (member->type ? member->type : member->extent.first) - 1;
         (!first || at >= first) && token_is_word(at); at--) {
        if (at->type != TOKEN_NAME || (in_force_invoked(view, (Spot){member, at}, false).len == 0 &&
                                       !libraries_macro(view, token_text(at))))
            continue;
        Decl use = {token_text(at),        at->value,
                    DECL_INVOCATION,       .name_token = at,
                    .unit = member->unit,  .parent = member->parent,
                    .extent = {at, at + 1}};
        scratch_push(view, out, (Decl *)arena_copy(view->scratch, &use, sizeof use));
    }
}

/* The anonymous members and the invocations of a record that only a knowledge of macros shows. */
static const Decls *hidden_lenders(Viewpoint *view, Decl *record)
{
    MEMO(Decls, records, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(record, view->file, 0);
    Decls *lenders = memo_find(view, records, key);
    if (lenders)
        return lenders;
    lenders = memo_begin(view, records, key);
    const Token *taken = NULL;
    for (size_t i = 0; i < record->children.len; i++) {
        Decl *child = record->children.items[i];
        if (members_is_attribute(view, child) && !child->record->name.len)
            scratch_push(view, lenders, child->record);
        else if (child->kind == KIND_MEMBER || kind_is_tag(child->kind))
            add_leading_macros(view, child, taken, lenders);
        taken = child->extent.end;
    }
    return lenders;
}

static void gather_expanded(const MemberSearch *gathering, Decl *invocation)
{
    DeclList expansions = expansions_of(gathering->view, invocation);
    size_t before = gathering->out->len;
    for (size_t i = 0; i < expansions.len && gathering->out->len == before; i++)
        gather_written(gathering, expansions.items[i]);
    matches_note(gathering->out, before, BECAUSE(MADE_BY_MACRO));
}

static void gather_hidden(const MemberSearch *gathering, Decl *record)
{
    vec_each (Decl *, lender, hidden_lenders(gathering->view, record)) {
        if ((*lender)->flags & DECL_INVOCATION)
            gather_expanded(gathering, *lender);
        else
            members_own(gathering->view, *lender, gathering->bindings, gathering->name,
                        gathering->want, gathering->out);
    }
}

static void gather_made(const MemberSearch *gathering, Decl *scope, bool is_fragment)
{
    Viewpoint *view = gathering->view;
    if (!limits_enter(view))
        return;
    /* Macros in classes can be vast, so there the index must say that one spells the name. */
    bool is_choosy = is_fragment || (scope->unit->is_cxx && scope->kind != KIND_ENUM &&
                                     tags_named(view, gathering->name, TAGS_BODY_CLUES).len == 0);
    size_t tried = is_choosy ? FEW_INVOCATIONS : 0;
    for (Namesakes each = decl_children_named(scope, (Str){0}); namesakes_next(&each);) {
        if (each.decl->flags & DECL_TRANSPARENT)
            gather_made(gathering, each.decl, false);
        if (!(each.decl->flags & DECL_INVOCATION))
            continue;
        bool is_worth_trying = ++tried <= FEW_INVOCATIONS ||
                               libraries_macro(view, each.decl->name) ||
                               expansions_may_define(each.decl, gathering->name) ||
                               (!is_fragment && uses_list(view, each.decl));
        if (is_worth_trying)
            gather_expanded(gathering, each.decl);
    }
    if (kind_is_record(scope->kind))
        gather_hidden(gathering, scope);
    gather_included(gathering, scope);
    limits_leave(view);
}

void members_own(Viewpoint *view, Decl *scope, const Bindings *bindings, Str name, Want want,
                 Matches *out)
{
    MemberSearch gathering = {view, bindings, name, want, out};
    size_t before = out->len;
    gather_written(&gathering, scope);
    if (out->len == before)
        gather_made(&gathering, scope, false);
}

Type members_self(Decl *record)
{
    return (Type){.form = TYPE_RECORD, .decl = record};
}

Decl *members_complete(Viewpoint *view, Decl *record)
{
    if (!(record->flags & DECL_ONLY_DECLARES) || !kind_is_tag(record->kind))
        return record;
    MEMO(Decl *, definitions, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(record, view->file, 0);
    Decl **definition = memo_find(view, definitions, key);
    if (!definition) {
        definition = memo_begin(view, definitions, key);
        *definition = record;
        *definition = lookup_definition_of_type(view, record);
        memo_end(view, definition);
    }
    return *definition;
}

Types members_bases(Viewpoint *view, Type record)
{
    if (record.form != TYPE_RECORD || !record.decl->value.first || record.decl->kind == KIND_ENUM)
        return (Types){0};
    MEMO(Types, records, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(record.decl, record.bindings, 0);
    Types *kept = memo_find(view, records, key);
    if (kept)
        return *kept;
    kept = memo_begin(view, records, key);
    Types bases = {0};
    for (TokenRange rest = record.decl->value; rest.first < rest.end;) {
        TokenRange item = token_take_item(&rest, SPLIT_TYPES);
        while (item.first->type == TOKEN_ACCESS || item.first->type == TOKEN_VIRTUAL)
            item.first++;
        Type base = type_of_tokens(view, record.decl, item, record.bindings);
        scratch_push(view, &bases, base);
    }
    *kept = bases;
    memo_end(view, kept);
    return bases;
}

/* `using Base::name;` stands for what it names. */
static void follow_usings(Viewpoint *view, Matches *found, Want want)
{
    Matches followed = {0};
    bool has_using = false;
    vec_each (Match, match, found) {
        has_using |= match->decl->kind == KIND_USING;
        if (match->decl->kind == KIND_USING)
            lookup_using(view, *match, want, &followed);
        else
            scratch_push(view, &followed, *match);
    }
    followed.doubtful = followed.len == 0;
    if (has_using)
        *found = followed;
}

/* The same struct in another arm of an #if may have more members. */
static void search_twins(Viewpoint *view, Type owner, Str name, Want want, Matches *found)
{
    Decl *record = owner.decl;
    for (Namesakes each = unit_named(record->unit, record->name);
         record->name.len && namesakes_next(&each);)
        if (each.decl != record && each.decl->kind == record->kind && each.decl->body &&
            directives_exclude(&record->unit->directives, record->body->text,
                               each.decl->body->text))
            members_own(view, each.decl, owner.bindings, name, want, found);
}

/* `void A::f() {}` shows that A has an `f`, though what declares it may be out of wend's sight. */
static void search_outside(Viewpoint *view, Type owner, Str name, Matches *found)
{
    Unit *unit = view->file ? view->file->unit : NULL;
    for (Namesakes each = unit && unit->is_cxx ? unit_named(unit, name) : (Namesakes){0};
         namesakes_next(&each);)
        if (each.decl->qualifier && kind_is_function(each.decl->kind) &&
            want_accepts(WANT_ANY, each.decl) && owners_class(view, each.decl) == owner.decl)
            scratch_push(view, found, (Match){each.decl, owner.bindings, 0});
}

static void search_bases(Viewpoint *view, Type owner, Str name, Want want, Matches *found)
{
    Types bases = members_bases(view, owner);
    vec_each (Type, base, &bases) {
        if (base->form == TYPE_RECORD && str_equal(base->decl->name, name)) {
            scratch_push(view, found, (Match){base->decl, base->bindings, 0});
            break;
        }
        Matches inherited = members_find(view, *base, name, want);
        found->doubtful |= inherited.doubtful;
        found->outside |= inherited.outside;
        matches_append(view, found, inherited, 0);
    }
    matches_note(found, 0, BECAUSE(BASE_CLASS));
    if (found->len)
        found->doubtful = found->outside = false;
}

Matches members_find(Viewpoint *view, Type owner, Str name, Want want)
{
    Matches found = {0};
    if (!owner.decl || !owner.decl->body || !limits_enter(view)) {
        found.outside = owner.form == TYPE_EXTERNAL;
        found.doubtful = !found.outside;
        return found;
    }
    members_own(view, owner.decl, owner.bindings, name, want, &found);
    follow_usings(view, &found, want);
    if (owner.is_open && found.len && want == WANT_ANY)
        specialisations_add_rivals(view, owner, name, &found);
    if (found.len == 0 && want == WANT_ANY)
        search_outside(view, owner, name, &found);
    if (found.len == 0)
        search_bases(view, (Type){TYPE_RECORD, .decl = owner.decl, .bindings = owner.bindings},
                     name, want, &found);
    if (found.len == 0 && owner.is_open)
        specialisations_add_rivals(view, owner, name, &found);
    if (found.len == 0 && !owner.decl->templates)
        search_twins(view, owner, name, want, &found);
    found.outside |= found.len == 0 && owner.form == TYPE_EXTERNAL;
    limits_leave(view);
    return found;
}

static int distance_from(Viewpoint *view, Type derived, Decl *base, Type *found, int steps)
{
    if (derived.form != TYPE_RECORD)
        return -1;
    bool specialises = (derived.decl->flags & DECL_SPECIALISATION) &&
                       str_equal(derived.decl->name, base->name) && base->templates &&
                       !(base->flags & DECL_SPECIALISATION);
    if (derived.decl == base || specialises ||
        (derived.decl->hash == base->hash && base->name.len &&
         entity_key(view, derived.decl) == entity_key(view, base))) {
        if (found)
            *found = derived;
        return steps;
    }
    if (!limits_enter(view))
        return -1;
    int distance = -1;
    Types bases = members_bases(view, derived);
    for (size_t i = 0; i < bases.len && distance < 0; i++)
        distance = distance_from(view, bases.items[i], base, found, steps + 1);
    limits_leave(view);
    return distance;
}

int members_distance(Viewpoint *view, Type derived, Decl *base, Type *found)
{
    return distance_from(view, derived, base, found, 0);
}

bool members_has_unknown_base(Viewpoint *view, Type type)
{
    if (type.form != TYPE_RECORD)
        return !type.is_standard;
    if (!type.decl->body || type.is_open || !limits_enter(view))
        return true;
    bool found = false;
    Types bases = members_bases(view, type);
    for (size_t i = 0; i < bases.len && !found; i++)
        found = members_has_unknown_base(view, bases.items[i]);
    limits_leave(view);
    return found;
}
