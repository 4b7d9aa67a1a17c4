#include "resolve/macros/expansions.h"

#include "resolve/includes/fragments.h"
#include "resolve/macros/braces.h"
#include "resolve/macros/built.h"
#include "resolve/macros/in_force.h"
#include "resolve/macros/libraries.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/expander.h"
#include "syntax/c_parser/macro.h"
#include "syntax/c_parser/parse.h"

/* One way to expand: another's choices, and one twin taken in place of the first. */
typedef struct Variant {
    const struct Variant *base;
    const Decl *first;
    Decl *twin;
} Variant;

typedef struct {
    Viewpoint *view;
    TextPlace origin;
    const Variant *variant; /* the one being expanded, or NULL */
    VEC(Variant) variants;  /* those met so far, in the scratch arena */
    bool keeps_pasted;      /* a constant whose name is pasted stays a name */
    Map found;              /* by name, for this variant: a macro, or the Finder itself for none */
} Finder;

static bool may_name_something(const Decl *macro)
{
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        if (at->type == TOKEN_PASTE || at->type == TOKEN_SEMICOLON ||
            at->type == TOKEN_OPEN_BRACE || at->type == TOKEN_COLON)
            return true;
    return macro->value.first->type == TOKEN_NAME &&
           macro->value.first[1].type == TOKEN_OPEN_PAREN &&
           token_is_in_capitals(macro->value.first);
}

static void note_twins(Finder *finder, Matches found)
{
    Viewpoint *view = finder->view;
    vec_each (Variant, variant, &finder->variants)
        if (variant->first == found.items[0].decl)
            return;
    for (size_t i = 1; i < found.len; i++)
        if (found.items[i].decl->parameters && may_name_something(found.items[i].decl) &&
            limits_allow(view->resolver, LIMIT_MACRO_VARIANTS, finder->variants.len + 2))
            scratch_push(view, &finder->variants,
                         (Variant){finder->variant, found.items[0].decl, found.items[i].decl});
}

/* A header may count on its users to have included a macro. It must look like one, or else paste
 * and have no namesake. */
static Matches find_unseen(Finder *finder, const Token *name)
{
    Viewpoint *view = finder->view;
    Str text = token_text(name);
    if (token_macro_likeness(name) != LIKENESS_NONE)
        return in_force_find(view, text, finder->origin, true);
    if (tags_named(view, text, TAGS_MACROS).len != 1 || tags_named(view, text, TAGS_GLOBALS).len)
        return (Matches){0};
    Matches found = in_force_find(view, text, finder->origin, true);
    const Decl *macro = found.len ? found.items[0].decl : NULL;
    return macro && macro->parameters && may_name_something(macro) ? found : (Matches){0};
}

static Decl *look_up(Finder *finder, const Token *name)
{
    Matches found = in_force_find(finder->view, token_text(name), finder->origin, false);
    if (found.len == 0)
        found = find_unseen(finder, name);
    if (found.len == 0)
        return libraries_macro(finder->view, token_text(name));
    for (const Variant *variant = finder->variant; variant; variant = variant->base)
        if (variant->first == found.items[0].decl)
            return variant->twin;
    /* Twins without parameters are attributes and constants, which name nothing. */
    if (found.items[0].decl->parameters && !(found.items[0].evidence & BECAUSE(NOT_INCLUDED)))
        note_twins(finder, found);
    return found.items[0].decl;
}

static bool is_constant(Finder *finder, const Token *name)
{
    const Decl *macro = look_up(finder, name);
    return macro && !macro->parameters;
}

static Decl *find_macro(void *context, const Token *name)
{
    Finder *finder = context;
    /* What a keyword is redefined as, such as `inline` or `if`, declares nothing more. */
    if (token_is_keyword(name))
        return NULL;
    uint64_t key = str_hash(token_text(name), 0);
    void *found = map_get(&finder->found, key);
    if (!found) {
        found = finder->keeps_pasted && (name->flags & TOKEN_PASTED) && is_constant(finder, name)
                    ? NULL
                    : look_up(finder, name);
        map_put(&finder->found, key, found ? found : finder);
    }
    return found == finder ? NULL : found;
}

static Str text_of(TokenRange use)
{
    const Token *last = use.end - 1;
    const char *start = use.first->text;
    return (Str){start, (size_t)(last->text + last->length - start)};
}

/* What the expansion holds follows from where it stands. `place` moves there if that is in a host.
 */
static ParseMode mode_for(Viewpoint *view, const Decl *invocation, Spot *place)
{
    if (invocation->unit->is_assembly)
        return PARSE_ASSEMBLY;
    Spot outer = *place;
    while (outer.scope && outer.scope->kind == KIND_NONE && !(outer.scope->flags & DECL_BLOCK))
        outer = fragments_step_out(view, outer.scope);
    /* The fragment may serve another host by the time that the expansion is used. */
    if (outer.scope && file_of(outer.scope) != file_of(invocation))
        *place = outer;
    if (!outer.scope || outer.scope->kind == KIND_NAMESPACE)
        return PARSE_DECLARATIONS;
    if (outer.scope->kind == KIND_ENUM)
        return PARSE_ENUMERATORS;
    return kind_is_record(outer.scope->kind) ? PARSE_MEMBERS : PARSE_STATEMENTS;
}

static TokenRange expand(Finder *finder, TokenRange use, Str text)
{
    Viewpoint *view = finder->view;
    ExpanderInput input = {use,
                           .use = text,
                           .find = find_macro,
                           .context = finder,
                           .reach = EXPAND_DECLARATIONS,
                           .is_cxx = finder->origin.file->unit->is_cxx};
    TokenRange tokens = expander_tokens(&input, view->scratch);
    map_free(&finder->found);
    if (tokens.first)
        return tokens;
    built_meet_limit(view, finder->origin);
    return token_seal(view->scratch, NULL, 0);
}

Decl *expansions_parse_at(Viewpoint *view, Spot name, TokenRange tokens)
{
    Decl *invocation = name.scope;
    if (!(invocation->flags & DECL_INVOCATION) || invocation->name_token != name.token)
        return built_parse(view, name, tokens, PARSE_STATEMENTS);
    Spot place = {invocation->parent, invocation->extent.first};
    ParseMode mode = mode_for(view, invocation, &place);
    Decl *scope = built_parse(view, place, tokens, mode);
    scope->name_token = name.token;
    return scope;
}

static Decl *expand_variant(Viewpoint *view, BracedType use, Finder *finder)
{
    Decl *invocation = use.opener;
    Spot place = {invocation->parent, invocation->extent.first};
    ParseMode mode = mode_for(view, invocation, &place);
    TokenRange tokens = expand(finder, use.extent, text_of(use.extent));
    Unit *unit = file_expansions(view, file_of(invocation),
                                 invocation->unit->is_cxx || place.scope->unit->is_cxx);
    Decl *scope = parse_tokens(unit, place.scope, tokens, mode);
    scope->flags = DECL_EXPANSION | DECL_TRANSPARENT;
    scope->anchor = place.token;
    scope->name_token = invocation->name_token;
    return scope;
}

DeclList expansions_of(Viewpoint *view, Decl *invocation)
{
    MEMO(Decls, lists, MEMO_UNTIL_TRIM);
    if (file_is_expanded(invocation))
        return (DeclList){0};
    BracedType use = braces_around(view, invocation);
    invocation = use.opener;
    const Host *host = fragments_host(view, file_of(invocation));
    uint64_t key = memo_key(invocation, host ? host->directive : NULL, 0);
    Decls *list = memo_find(view, lists, key);
    if (list)
        return (DeclList){list->items, list->len};
    list = memo_begin(view, lists, key);
    Viewpoint *home = viewpoint_from(view, file_of(invocation));
    Finder finder = {home, .origin = in_force_place((Spot){invocation, invocation->name_token})};
    bool is_macro = in_force_find(home, invocation->name, finder.origin, true).len > 0 ||
                    libraries_macro(view, invocation->name);
    for (size_t i = 0; is_macro && i <= finder.variants.len; i++) {
        finder.variant = i ? &finder.variants.items[i - 1] : NULL;
        Decl *scope = expand_variant(home, use, &finder);
        scratch_push(view, list, scope);
    }
    memo_note_limits(view, list);
    return (DeclList){list->items, list->len};
}

Decl *expansions_statements(Viewpoint *view, Spot name)
{
    MEMO(Decl *, blocks, MEMO_UNTIL_TRIM);
    Decl **known = memo_find(view, blocks, (uintptr_t)name.token);
    if (known)
        return *known;
    Finder finder = {view, in_force_place(name), .keeps_pasted = true};
    TokenRange tokens =
        expand(&finder, (TokenRange){name.token, token_next(name.token + 1)}, (Str){0});
    Unit *unit = file_expansions(view, file_of(name.scope), name.scope->unit->is_cxx);
    Decl *block = parse_tokens(unit, name.scope, tokens, PARSE_STATEMENTS);
    block->flags |= DECL_EXPANSION;
    block->anchor = name.token;
    return *memo_begin(view, blocks, (uintptr_t)name.token) = block;
}

bool expansions_may_define(const Decl *invocation, Str name)
{
    if (!invocation->parameters)
        return false;
    TokenRange rest = token_inside(invocation->parameters);
    for (int i = 0; rest.first < rest.end && i < MACRO_MOST_NAMING_ARGUMENTS; i++) {
        const Token *word = macro_argument_name(token_take_item(&rest, SPLIT_MACRO));
        if (word && token_is_word(word) && str_contains(name, token_text(word)))
            return true;
    }
    return false;
}

/* `extern typeof(x) x;` only repeats what is declared elsewhere. */
static bool repeats_itself(const Decl *decl)
{
    return decl->type && decl->type->type == TOKEN_TYPEOF && decl->type[2].type == TOKEN_NAME &&
           str_equal(token_text(decl->type + 2), decl->name);
}

/* Twins of a macro declare much the same, and a thing is listed for the first alone. Only the
 * overloads in one scope of C++ are listed each. */
static bool is_new(Map *listed, Decl *decl)
{
    uint64_t key =
        str_hash(decl->name, map_key(decl->parent->hash,
                                     decl->kind * 2U + ((decl->flags & DECL_ONLY_DECLARES) != 0)));
    const Decl *other = map_get(listed, key);
    if (!other)
        map_put(listed, key, decl);
    return !other || (other->parent == decl->parent && decl->unit->is_cxx);
}

static void gather(Viewpoint *view, const Decl *scope, Decls *out, Map *listed)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *decl = scope->children.items[i];
        if (decl->kind == KIND_USING || (decl->kind == KIND_NONE && !(decl->flags & DECL_BLOCK)))
            continue;
        if (decl->name.len && !repeats_itself(decl) && is_new(listed, decl))
            scratch_push(view, out, decl);
        if (kind_is_tag(decl->kind) || decl->kind == KIND_NAMESPACE || (decl->flags & DECL_BLOCK))
            gather(view, decl, out, listed);
    }
}

static Decls all_declared(Viewpoint *view, Decl *invocation)
{
    MEMO(Decls, lists, MEMO_UNTIL_TRIM);
    DeclList expansions = expansions_of(view, invocation);
    uint64_t key = memo_key(expansions.items, NULL, expansions.len);
    Decls *all = memo_find(view, lists, key);
    if (all)
        return *all;
    all = memo_begin(view, lists, key);
    Map listed = {0};
    for (size_t i = 0; i < expansions.len; i++)
        gather(view, expansions.items[i], all, &listed);
    map_free(&listed);
    return *all;
}

void expansions_declarations(Viewpoint *view, Decl *invocation, Decls *out)
{
    Decls all = all_declared(view, invocation);
    vec_each (Decl *, decl, &all)
        scratch_push(view, out, *decl);
}

static Decl *parameter_at(Decl *function, const Token *token)
{
    DeclList parameters = function ? unit_parameters(function) : (DeclList){0};
    for (size_t i = 0; i < parameters.len; i++)
        if (parameters.items[i]->name_token && parameters.items[i]->name_token->text == token->text)
            return parameters.items[i];
    return NULL;
}

Decl *expansions_declared_at(Viewpoint *view, Decl *invocation, const Token *token)
{
    Decls declared = all_declared(view, invocation);
    Decl *function = invocation->body ? expansions_function(view, invocation) : NULL;
    Decl *best = parameter_at(function, token);
    if (best)
        return best;
    vec_each (Decl *, each, &declared) {
        Decl *decl = *each;
        if (macro_origin(decl->name_token).ptr != token->text || decl->kind == KIND_NAMESPACE ||
            (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR)))
            continue;
        /* The name as it is spelled comes first, and then the shortest made from it. */
        if (!best || decl->name.len < best->name.len ||
            (decl->name.len == best->name.len && (best->flags & DECL_ONLY_DECLARES)))
            best = decl;
    }
    return best;
}

Decl *expansions_function(Viewpoint *view, Decl *invocation)
{
    DeclList expansions = expansions_of(view, invocation);
    for (size_t i = 0; invocation->body && i < expansions.len; i++) {
        DeclList children = expansions.items[i]->children;
        Decl *last = children.len ? children.items[children.len - 1] : NULL;
        if (last && kind_is_function(last->kind) && last->body &&
            last->body->text == invocation->body->text)
            return last;
    }
    return NULL;
}

Decl *expansions_member_for(Viewpoint *view, Decl *local)
{
    Decl *invocation = local->kind == KIND_LOCAL ? local->parent->parent : NULL;
    if (!invocation || !(invocation->flags & DECL_INVOCATION) || !invocation->body ||
        expansions_function(view, invocation))
        return local;
    Decls declared = {0};
    expansions_declarations(view, invocation, &declared);
    vec_each (Decl *, each, &declared)
        if ((*each)->kind == KIND_MEMBER && (*each)->name_token->text == local->name_token->text)
            return *each;
    return local;
}

Decl *expansions_substitute(Viewpoint *view, Spot spot, const Decl *macro)
{
    enum { TOKENS_PER_STEP = 4 };
    MEMO(Decl *, blocks, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(spot.token, macro, 0);
    Decl **known = memo_find(view, blocks, key);
    if (known)
        return *known;
    const Token *paren = macro->parameters ? spot.token + 1 : NULL;
    TokenRange tokens = expander_substitute(macro, paren, view->scratch);
    (void)limits_spend(view, (tokens.end - tokens.first) / TOKENS_PER_STEP);
    Unit *unit =
        file_expansions(view, file_of(spot.scope), spot.scope->unit->is_cxx || macro->unit->is_cxx);
    Decl *block = parse_tokens(unit, spot.scope, tokens, PARSE_STATEMENTS);
    block->flags |= DECL_EXPANSION;
    block->anchor = spot.token;
    block->name = macro->name;
    block->hash = macro->hash;
    return *memo_begin(view, blocks, key) = block;
}
