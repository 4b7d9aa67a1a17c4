#include "resolve/c/lookup.h"

#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/bodies.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/loops.h"

typedef struct {
    Viewpoint *view;
    Str name;
    Want want;
    const Bindings *bindings;
    Matches found;
    Decls directives; /* the using-directives passed on the way out */
    bool passed_unknown_base;
    bool skips_classes;
    bool has_arguments; /* of a template */
    bool reads_macros;  /* for the locals that their bodies name */
} ScopeWalk;

static void add(ScopeWalk *walk, Decl *decl, uint64_t evidence)
{
    Match match = {decl, walk->bindings, evidence};
    if (decl->kind == KIND_USING)
        lookup_using(walk->view, match, walk->want, &walk->found);
    else
        scratch_push(walk->view, &walk->found, match);
    walk->found.outside = walk->found.len == 0;
}

static void search_children(ScopeWalk *walk, Decl *scope, uint64_t evidence)
{
    if (!scope)
        return;
    for (Namesakes each = decl_children_named(scope, walk->name); namesakes_next(&each);)
        if (want_accepts(walk->want, each.decl) || scope->kind == KIND_MACRO)
            add(walk, each.decl, evidence);
}

static bool declares_argument(ScopeWalk *walk, Decl *invocation)
{
    TokenRange inside =
        invocation->parameters ? token_inside(invocation->parameters) : (TokenRange){0};
    for (const Token *at = inside.first; at < inside.end; at = token_next(at)) {
        if (at->type != TOKEN_NAME || !str_equal(token_text(at), walk->name))
            continue;
        Spot paren = {invocation, invocation->parameters};
        if (bodies_argument_use(walk->view, paren, at) & ARGUMENT_DECLARED)
            return true;
    }
    return false;
}

static void search_invocation(ScopeWalk *walk, Decl *invocation, const Token *token)
{
    Decls declared = {0};
    bool is_passed = declares_argument(walk, invocation);
    Spot use = {invocation, invocation->name_token};
    if (is_passed || (walk->reads_macros && (invocation->flags & DECL_INVOCATION) &&
                      bodies_may_declare(walk->view, use, walk->name)))
        expansions_declarations(walk->view, invocation, &declared);
    vec_each (Decl *, decl, &declared)
        if (str_equal((*decl)->name, walk->name) && want_accepts(walk->want, *decl) &&
            (*decl)->kind != KIND_MEMBER && loops_is_in_scope(invocation, *decl, token)) {
            walk->found.len = 0;
            add(walk, *decl, BECAUSE(LOCAL) | BECAUSE(MADE_BY_MACRO));
        }
}

/* The variable of a range-for is not yet in scope in its own range, nor is the capture of
 * `[job = move(job)]` in its own value. */
static bool is_in_scope_at(const Decl *decl, const Token *token)
{
    return decl->name_token <= token && !((decl->flags & (DECL_RANGE_ELEMENT | DECL_CAPTURE)) &&
                                          token_range_holds(decl->value, token));
}

/* `using enum Colour;` brings its names at once, and `using namespace` only to the search path. */
static void search_directive(ScopeWalk *walk, Decl *directive)
{
    if (directive->extent.first[1].type != TOKEN_ENUM) {
        scratch_push(walk->view, &walk->directives, directive);
        return;
    }
    Type list = type_of_name(walk->view, directive, directive->type, NULL, walk->bindings);
    if (list.form == TYPE_RECORD)
        members_own(walk->view, list.decl, NULL, walk->name, walk->want, &walk->found);
}

static void search_block(ScopeWalk *walk, Spot spot)
{
    Decl *latest = NULL;
    for (Namesakes each = decl_children_named(spot.scope, walk->name); namesakes_next(&each);) {
        Decl *real = is_in_scope_at(each.decl, spot.token) && want_accepts(walk->want, each.decl)
                         ? loops_real_local(walk->view, each.decl)
                         : NULL;
        latest = real && !bodies_is_prefixed_call(walk->view, real) ? real : latest;
    }
    if (latest) {
        add(walk, latest, BECAUSE(LOCAL));
        return;
    }
    for (Namesakes each = decl_children_named(spot.scope, (Str){0});
         namesakes_next(&each) && each.decl->extent.first < spot.token;) {
        if ((each.decl->flags & DECL_USING_NAMESPACE) && each.decl->extent.end <= spot.token)
            search_directive(walk, each.decl);
        else if (each.decl->flags & DECL_TRANSPARENT)
            members_own(walk->view, each.decl, walk->bindings, walk->name, walk->want,
                        &walk->found);
        else if (each.decl->extent.end <= spot.token)
            search_invocation(walk, each.decl, spot.token);
    }
    matches_note(&walk->found, 0, BECAUSE(LOCAL));
}

static void search_class(ScopeWalk *walk, Decl *record)
{
    /* In C a struct is no scope. */
    if (!record->unit->is_cxx && (record->kind != KIND_ENUM || walk->want == WANT_TAG))
        return;
    /* Inside a specialisation, its name with other arguments means the primary template. */
    if (record->unit->is_cxx && str_equal(record->name, walk->name) &&
        !(walk->has_arguments && (record->flags & DECL_SPECIALISATION))) {
        add(walk, record, BECAUSE(ENCLOSING_CLASS));
        return;
    }
    Type self = {TYPE_RECORD, .decl = record, .bindings = walk->bindings};
    Matches found = members_find(walk->view, self, walk->name, walk->want);
    matches_note(&found, 0, BECAUSE(ENCLOSING_CLASS));
    walk->passed_unknown_base |= found.doubtful;
    if (found.len)
        walk->found = found;
}

static bool is_past(Spot spot, const Token *mark)
{
    return mark && (!spot.token || spot.token >= mark);
}

/* A spot with no token stands in the whole of its scope. */
static void search_scope(ScopeWalk *walk, Spot spot)
{
    Decl *scope = spot.scope;
    if (owners_is_block(walk->view, scope)) {
        search_block(walk, spot);
    } else if (scope->kind == KIND_MACRO) {
        search_children(walk, scope, BECAUSE(MACRO_PARAMETER));
    } else if (scope->flags & DECL_EXPANSION) {
        for (Namesakes each = decl_children_named(scope, walk->name); namesakes_next(&each);)
            if (kind_is_record(each.decl->kind) && each.decl->body &&
                !(each.decl->flags & DECL_SPECIALISATION))
                add(walk, each.decl, BECAUSE(MADE_BY_MACRO));
    } else if (kind_is_tag(scope->kind)) {
        if (is_past(spot, scope->body) && !walk->skips_classes)
            search_class(walk, scope);
    } else if (scope->kind != KIND_NONE && is_past(spot, scope->parameters)) {
        Decl *variable = loops_variable_of(walk->view, scope, walk->name);
        if (variable)
            add(walk, variable, BECAUSE(LOCAL) | BECAUSE(MADE_BY_MACRO));
        unit_parameters(scope);
        search_children(walk, scope, BECAUSE(LOCAL));
    }
    if (walk->found.len == 0)
        search_children(walk, unit_template_parameters(scope), BECAUSE(LOCAL));
}

/* `TEST(Class, name) {`, of a macro from outside the tree, makes a method of a derived class. */
static Decl *fixture_of(Viewpoint *view, Decl *invocation)
{
    const Token *paren = invocation->parameters;
    if (!invocation->unit->is_cxx || !paren || paren[1].type != TOKEN_NAME ||
        paren[2].type != TOKEN_COMMA || decl_is_local(invocation) ||
        expansions_of(view, invocation).len)
        return NULL;
    Type type = type_of_name(view, invocation->parent, paren + 1, NULL, NULL);
    return type.form == TYPE_RECORD && kind_is_record(type.decl->kind) ? type.decl : NULL;
}

/* The next scope to search: the body of `A::f` continues in `A`. A macro is taken to be used where
 * it is written. */
static Spot step_out(Viewpoint *view, Spot spot)
{
    Decl *scope = spot.scope;
    if (scope->kind == KIND_MACRO) {
        Spot before = unit_spot_in_code(scope->unit, scope->name.ptr);
        if (before.token)
            return unit_spot_after(before);
    }
    if ((scope->flags & DECL_INVOCATION) && is_past(spot, scope->body)) {
        Decl *function = expansions_function(view, scope);
        Decl *outer = function ? function : fixture_of(view, scope);
        if (outer)
            return (Spot){outer, NULL};
    }
    if (scope->qualifier && is_past(spot, scope->name_token + 1)) {
        Type owner = owners_qualifier(view, scope);
        if (owner.form == TYPE_RECORD)
            return (Spot){owner.decl, NULL};
    }
    Spot outer = fragments_step_out(view, scope);
    if (scope->parent && !scope->anchor && spot.token &&
        token_range_holds(scope->extent, spot.token))
        outer.token = spot.token;
    /* A member sees the whole of its class, also what follows it. */
    if (outer.scope && kind_is_tag(outer.scope->kind) && !scope->anchor && scope->parent &&
        scope != outer.scope->template_scope)
        outer.token = NULL;
    return outer;
}

/* Returns the last scope searched. */
static Spot walk_out(ScopeWalk *walk, Spot spot, bool only_locals)
{
    Spot last = spot;
    while (spot.scope && limits_spend(walk->view, 1)) {
        if (spot.scope->kind == KIND_NAMESPACE && spot.scope->body)
            break;
        if (only_locals && kind_is_tag(spot.scope->kind) && !decl_is_local(spot.scope))
            break;
        search_scope(walk, spot);
        if (walk->found.len || walk->found.outside)
            break;
        if (spot.scope->parent)
            last = spot;
        if (only_locals && spot.scope->qualifier)
            break;
        spot = step_out(walk->view, spot);
    }
    return last;
}

Matches lookup_local(Viewpoint *view, Spot spot, Str name, Want want)
{
    ScopeWalk walk = {.view = view, .name = name, .want = want};
    walk_out(&walk, spot, true);
    return walk.found;
}

/* The namespace in which a walk goes on from its last scope. Past the name of `void a::f()`, that
 * is `a`. */
static Str namespace_after(Viewpoint *view, Spot last)
{
    Decl *scope = last.scope;
    if (!scope->parent || (scope->kind == KIND_NAMESPACE && scope->body))
        return owners_namespace_at(view, last);
    if (!scope->qualifier || is_past(last, scope->name_token + 1))
        return owners_namespace(view, scope);
    return owners_namespace_at(view, fragments_step_out(view, scope));
}

/* `LOCALS(T);` may declare a `self` that only its body spells. Reading every macro on the way out
 * costs too much for each name, so it waits until nothing in sight is surely meant. */
static Matches or_left_by_macro(ScopeWalk walk, Spot spot)
{
    Matches found = walk.found;
    if ((matches_are_seen(found) && !matches_lead_with(found, BECAUSE(MADE_BY_MACRO))) ||
        walk.want != WANT_ANY)
        return found;
    walk.found = (Matches){0};
    walk.reads_macros = true;
    walk_out(&walk, spot, true);
    return walk.found.len ? walk.found : found;
}

Matches lookup_name(Viewpoint *view, Spot spot, Str name, Want want, const Bindings *bindings)
{
    ScopeWalk walk = {.view = view, .name = name, .want = want, .bindings = bindings};
    walk.has_arguments =
        spot.token && spot.token->type == TOKEN_NAME && spot.token[1].type == TOKEN_LESS;
    if (!limits_enter(view))
        return walk.found;
    Spot last = walk_out(&walk, spot, false);
    File *home = file_of(spot.scope);
    if (matches_lead_with(walk.found, BECAUSE(LOCAL)) && file_of(walk.found.items[0].decl) != home)
        matches_note(&walk.found, 0, BECAUSE(INCLUDER_SCOPE));
    if (walk.found.len == 0 && !walk.found.outside) {
        SearchPath spaces =
            search_path_from(view, namespace_after(view, last), home, &walk.directives);
        walk.found = lookup_global(view, name, want, &spaces, home, false);
        if (walk.passed_unknown_base && !matches_are_seen(walk.found) && want == WANT_ANY)
            walk.found = (Matches){.any_member = MEMBER_VALUE};
        walk.found = or_left_by_macro(walk, spot);
    }
    limits_leave(view);
    return walk.found;
}

Matches lookup_in_namespaces(Viewpoint *view, Spot spot, Str name)
{
    /* Nothing has this name, so the walk only gathers the using-directives. */
    ScopeWalk walk = {.view = view, .name = STR("?"), .want = WANT_TAG, .skips_classes = true};
    Spot last = walk_out(&walk, spot, false);
    File *home = file_of(spot.scope);
    SearchPath spaces = search_path_from(view, namespace_after(view, last), home, &walk.directives);
    return lookup_global(view, name, WANT_ANY, &spaces, home, false);
}

Matches lookup_qualified(Viewpoint *view, Spot spot, Type scope, Str name, Want want)
{
    Matches found;
    if (scope.form == TYPE_NAMESPACE) {
        SearchPath spaces = search_path_only(view, scope.name);
        found = lookup_global(view, name, want, &spaces, file_of(spot.scope), true);
        found.outside = found.len == 0;
    } else if (scope.form == TYPE_RECORD && str_equal(scope.decl->name, name)) {
        found = (Matches){0};
        scratch_push(view, &found, (Match){scope.decl, scope.bindings, 0});
    } else {
        found = members_find(view, scope, name, want);
    }
    return matches_copy(view, found, BECAUSE(QUALIFIED));
}

void lookup_using(Viewpoint *view, Match using, Want want, Matches *out)
{
    Decl *decl = using.decl;
    if (decl->name_token[-1].type != TOKEN_SCOPE || !limits_enter(view))
        return;
    /* The mark ends a ring of using-declarations. */
    MEMO(bool, being_followed, MEMO_UNTIL_TRIM);
    bool *is_followed = memo_find(view, being_followed, (uintptr_t)decl);
    if (!is_followed)
        is_followed = memo_begin(view, being_followed, (uintptr_t)decl);
    if (!*is_followed) {
        *is_followed = true;
        Type scope = type_of_name(view, decl, decl->type, decl->name_token - 1, using.bindings);
        Matches found = lookup_qualified(view, (Spot){decl, decl->type}, scope, decl->name, want);
        matches_append(view, out, found, BECAUSE(USING));
        *is_followed = false;
    }
    limits_leave(view);
}

Type lookup_this(Viewpoint *view, Spot spot)
{
    bool is_const = false;
    while (spot.scope && limits_spend(view, 1)) {
        if (kind_is_record(spot.scope->kind))
            return (Type){TYPE_RECORD, .decl = spot.scope, .is_const = is_const};
        is_const |= (spot.scope->flags & DECL_CONST_METHOD) != 0;
        spot = step_out(view, spot);
    }
    return (Type){0};
}
