#include "resolve/made.h"

#include "resolve/macros.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "syntax/c_parser/macro.h"
#include "syntax/c_parser/parse.h"

enum { MOST_VARIANTS = 6 };

/* One way to expand: another's choices, and one twin taken in place of the first. */
typedef struct Variant {
    const struct Variant *base;
    const Decl *first;
    Decl *twin;
} Variant;

typedef struct {
    Resolver *resolver;
    Origin origin;
    const Variant *variant;          /* the one being expanded, or NULL */
    Variant variants[MOST_VARIANTS]; /* those met so far */
    size_t variant_count;
    bool keeps_pasted; /* a constant whose name is pasted stays a name */
    Map found;         /* by name, for this variant: a macro, or the Finder itself for none */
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
    for (size_t i = 0; i < finder->variant_count; i++)
        if (finder->variants[i].first == found.items[0].decl)
            return;
    for (size_t i = 1; i < found.len && finder->variant_count < MOST_VARIANTS; i++)
        if (found.items[i].decl->parameters && may_name_something(found.items[i].decl))
            finder->variants[finder->variant_count++] =
                (Variant){finder->variant, found.items[0].decl, found.items[i].decl};
}

/* A header may count on its users to have included a macro. It must look like one, or else paste
 * and have no namesake. */
static Matches find_unseen(Finder *finder, const Token *name)
{
    Resolver *resolver = finder->resolver;
    Str text = token_text(name);
    if (token_macro_likeness(name) != LIKENESS_NONE)
        return macros_find(resolver, text, finder->origin, true);
    if (names_tags(resolver, text, TAGS_MACROS).len != 1 ||
        names_tags(resolver, text, TAGS_GLOBALS).len)
        return (Matches){0};
    Matches found = macros_find(resolver, text, finder->origin, true);
    const Decl *macro = found.len ? found.items[0].decl : NULL;
    return macro && macro->parameters && may_name_something(macro) ? found : (Matches){0};
}

static Decl *look_up(Finder *finder, const Token *name)
{
    Matches found = macros_find(finder->resolver, token_text(name), finder->origin, false);
    if (found.len == 0)
        found = find_unseen(finder, name);
    if (found.len == 0)
        return NULL;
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

static Str text_of_use(const Decl *invocation)
{
    const Token *last = invocation->extent.end - 1;
    const char *start = invocation->extent.first->text;
    return (Str){start, (size_t)(last->text + last->length - start)};
}

/* What the expansion holds follows from where it stands. `place` moves there if that is in a host.
 */
static ParseMode mode_for(Resolver *resolver, const Decl *invocation, Spot *place)
{
    if (invocation->unit->is_assembly)
        return PARSE_ASSEMBLY;
    Spot outer = *place;
    while (outer.scope && outer.scope->kind == KIND_NONE && !(outer.scope->flags & DECL_BLOCK))
        outer = scopes_outside(resolver, outer.scope);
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
    Resolver *resolver = finder->resolver;
    TokenRange tokens = macro_expand(use, text, find_macro, finder, &resolver->scratch);
    map_free(&finder->found);
    if (tokens.first)
        return tokens;
    Source *source = &finder->origin.file->source;
    uint32_t offset =
        finder->origin.position ? file_offset(finder->origin.file, finder->origin.position) : 0;
    error_set(&resolver->limit_passed, "%.*s:%u: a macro expands too far to say what it defines",
              STR_ARG(source->path), lines_number_at(&source->lines, offset));
    return token_seal(&resolver->scratch, NULL, 0);
}

static Decl *expand_variant(Resolver *resolver, Decl *invocation, Finder *finder)
{
    Spot place = {invocation->parent, invocation->extent.first};
    ParseMode mode = mode_for(resolver, invocation, &place);
    TokenRange tokens = expand(finder, invocation->extent, text_of_use(invocation));
    Unit *unit = file_expansions(resolver, file_of(invocation),
                                 invocation->unit->is_cxx || place.scope->unit->is_cxx);
    Decl *scope = parse_tokens(unit, place.scope, tokens, mode);
    scope->flags = DECL_EXPANSION | DECL_TRANSPARENT;
    scope->anchor = place.token;
    scope->name_token = invocation->name_token;
    return scope;
}

DeclList made_expansions(Resolver *resolver, Decl *invocation)
{
    if (made_by_macro(invocation))
        return (DeclList){0};
    File *file = file_of(invocation);
    const Host *host = includes_host(resolver, file);
    uint64_t key = resolver_key(NOTE_MADE, (uintptr_t)(host ? host->directive : NULL), invocation);
    DeclList *list = map_get(&resolver->memo, key);
    if (list)
        return *list;
    list = arena_new(&resolver->scratch, DeclList, 1);
    list->items = arena_new(&resolver->scratch, Decl *, MOST_VARIANTS + 1);
    map_put(&resolver->memo, key, list);
    File *viewer = resolver->viewer;
    resolver->viewer = file;
    Finder finder = {resolver, .origin = macros_origin((Spot){invocation, invocation->name_token})};
    bool is_macro = macros_find(resolver, invocation->name, finder.origin, true).len > 0;
    for (size_t i = 0; is_macro && i <= finder.variant_count; i++) {
        finder.variant = i ? &finder.variants[i - 1] : NULL;
        list->items[i] = expand_variant(resolver, invocation, &finder);
        list->len++;
    }
    resolver->viewer = viewer;
    return *list;
}

Decl *made_statements(Resolver *resolver, Spot name)
{
    uint64_t key = resolver_key(NOTE_MADE, 1, name.token);
    Decl *block = map_get(&resolver->memo, key);
    if (block)
        return block;
    Finder finder = {resolver, macros_origin(name), .keeps_pasted = true};
    TokenRange tokens =
        expand(&finder, (TokenRange){name.token, token_next(name.token + 1)}, (Str){0});
    Unit *unit = file_expansions(resolver, file_of(name.scope), name.scope->unit->is_cxx);
    block = parse_tokens(unit, name.scope, tokens, PARSE_STATEMENTS);
    block->flags |= DECL_EXPANSION;
    block->anchor = name.token;
    map_put(&resolver->memo, key, block);
    return block;
}

bool made_may_define(const Decl *invocation, Str name)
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

/* Twins of a macro declare much the same, and a thing is listed for the first alone. */
static bool is_listed(const Decls *list, size_t first, const Decl *decl)
{
    enum { MOST_COMPARED = 512 };
    for (size_t i = first; i < list->len && i < first + MOST_COMPARED; i++) {
        const Decl *other = list->items[i];
        if (other->hash == decl->hash && other->kind == decl->kind &&
            str_equal(other->name, decl->name) && other->parent->hash == decl->parent->hash &&
            !((other->flags ^ decl->flags) & DECL_ONLY_DECLARES) &&
            (other->parent != decl->parent || !decl->unit->is_cxx))
            return true;
    }
    return false;
}

static void gather(Resolver *resolver, const Decl *scope, Decls *out, size_t first)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *decl = scope->children.items[i];
        if (decl->kind == KIND_USING || (decl->kind == KIND_NONE && !(decl->flags & DECL_BLOCK)))
            continue;
        if (decl->name.len && !repeats_itself(decl) && !is_listed(out, first, decl))
            scratch_push(resolver, out, decl);
        if (kind_is_tag(decl->kind) || decl->kind == KIND_NAMESPACE || (decl->flags & DECL_BLOCK))
            gather(resolver, decl, out, first);
    }
}

void made_declarations(Resolver *resolver, Decl *invocation, Decls *out)
{
    DeclList expansions = made_expansions(resolver, invocation);
    size_t first = out->len;
    for (size_t i = 0; i < expansions.len; i++)
        gather(resolver, expansions.items[i], out, first);
}

Str made_spelling(const Decl *decl)
{
    const Unit *unit = file_of(decl)->unit;
    Str name = decl->name_token ? macro_origin(decl->name_token) : (Str){0};
    if (!made_by_macro(decl))
        return unit_holds(unit, name.ptr) ? name : token_text(decl->extent.first);
    if (unit_holds(unit, name.ptr) && !unit_directive_at(unit, name.ptr))
        return name;
    /* Only a macro's body spells the name, so the use of the macro stands for it. */
    while (decl->parent && made_by_macro(decl->parent) && file_of(decl->parent) == file_of(decl))
        decl = decl->parent;
    const Token *use = decl->name_token ? decl->name_token : decl->anchor;
    return use && unit_holds(unit, use->text) ? token_text(use) : (Str){unit->text.ptr, 0};
}

static Decl *parameter_at(Decl *function, const Token *token)
{
    DeclList parameters = function ? unit_parameters(function) : (DeclList){0};
    for (size_t i = 0; i < parameters.len; i++)
        if (parameters.items[i]->name_token && parameters.items[i]->name_token->text == token->text)
            return parameters.items[i];
    return NULL;
}

Decl *made_at(Resolver *resolver, Decl *invocation, const Token *token)
{
    Decls declared = {0};
    made_declarations(resolver, invocation, &declared);
    Decl *function = invocation->body ? made_function(resolver, invocation) : NULL;
    Decl *best = parameter_at(function, token);
    if (best)
        return best;
    vec_each (Decl *, each, &declared) {
        Decl *decl = *each;
        if (macro_origin(decl->name_token).ptr != token->text || decl->kind == KIND_NAMESPACE ||
            (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR)))
            continue;
        /* The name as it is spelled is the plainest, and then the shortest made from it. */
        if (!best || decl->name.len < best->name.len ||
            (decl->name.len == best->name.len && (best->flags & DECL_ONLY_DECLARES)))
            best = decl;
    }
    return best;
}

Decl *made_function(Resolver *resolver, Decl *invocation)
{
    DeclList expansions = made_expansions(resolver, invocation);
    for (size_t i = 0; invocation->body && i < expansions.len; i++) {
        DeclList children = expansions.items[i]->children;
        Decl *last = children.len ? children.items[children.len - 1] : NULL;
        if (last && kind_is_function(last->kind) && last->body &&
            last->body->text == invocation->body->text)
            return last;
    }
    return NULL;
}

Decl *made_member_for(Resolver *resolver, Decl *local)
{
    Decl *invocation = local->kind == KIND_LOCAL ? local->parent->parent : NULL;
    if (!invocation || !(invocation->flags & DECL_INVOCATION) || !invocation->body ||
        made_function(resolver, invocation))
        return local;
    Decls declared = {0};
    made_declarations(resolver, invocation, &declared);
    vec_each (Decl *, each, &declared)
        if ((*each)->kind == KIND_MEMBER && (*each)->name_token->text == local->name_token->text)
            return *each;
    return local;
}
