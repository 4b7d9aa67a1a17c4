#include "resolve/opened.h"

#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/scopes.h"

enum { MOST_OPEN = 16, MOST_MACROS_TRIED = 64 };

typedef struct {
    const Token *after;
    Str path;
} Change;

typedef VEC(Change) Changes;

/* The path inside each brace that is open. */
typedef struct {
    Str paths[MOST_OPEN + 1];
    size_t depth;
} Stack;

static void open_namespace(Resolver *resolver, Stack *stack, const Token *keyword)
{
    Str path = stack->paths[stack->depth];
    const Token *at = keyword + 1;
    for (; at->type == TOKEN_NAME || at->type == TOKEN_SCOPE; at++)
        if (at->type == TOKEN_NAME && at[-1].type != TOKEN_NAME &&
            !token_spells(keyword - 1, "inline"))
            path = scopes_join(resolver, path, token_text(at));
    if (stack->depth < MOST_OPEN)
        stack->paths[++stack->depth] = path;
}

/* The lexer pairs all brackets: it drops a `}` that closes nothing, and adds an empty one for a `{`
 * that stays open. */
static long brace_balance(const Decl *macro)
{
    const Directive *line = unit_directive_at(macro->unit, macro->name.ptr);
    long balance = 0;
    for (size_t i = 0; line && i < line->text.len; i++)
        balance += (line->text.ptr[i] == '{') - (line->text.ptr[i] == '}');
    return balance;
}

/* A namespace that one twin of its macro leaves out is a build's option: users do not name it. */
static bool all_move_braces(Matches macros)
{
    vec_each (Match, macro, &macros)
        if (brace_balance(macro->decl) == 0)
            return false;
    return macros.len > 0;
}

static void apply(Resolver *resolver, Stack *stack, Decl *invocation, Decl *macro)
{
    long balance = brace_balance(macro);
    if (balance < 0)
        stack->depth -= (size_t)-balance < stack->depth ? (size_t)-balance : stack->depth;
    if (balance <= 0)
        return;
    Decl *block = macros_substitute(resolver, (Spot){invocation, invocation->name_token}, macro);
    for (const Token *at = block->extent.first; at < block->extent.end && balance > 0; at++) {
        if (!token_spells(at, "namespace"))
            continue;
        const Token *brace = at;
        while (!token_ends_group(brace) && brace->type != TOKEN_OPEN_BRACE &&
               brace->type != TOKEN_SEMICOLON)
            brace = token_next(brace);
        if (brace->type == TOKEN_OPEN_BRACE && token_partner(brace)->length == 0) {
            open_namespace(resolver, stack, at);
            balance--;
        }
    }
}

static const Changes *changes_in(Resolver *resolver, Decl *scope)
{
    uint64_t key = resolver_key(NOTE_OPENED, 0, scope);
    Changes *changes = map_get(&resolver->memo, key);
    if (changes)
        return changes;
    changes = arena_new(&resolver->scratch, Changes, 1);
    map_put(&resolver->memo, key, changes);
    File *viewer = resolver->viewer;
    resolver->viewer = file_of(scope);
    Stack stack = {0};
    size_t tried = 0;
    for (Namesakes each = decl_children_named(scope, (Str){0});
         namesakes_next(&each) && tried < MOST_MACROS_TRIED;) {
        Decl *use = each.decl;
        if (!(use->flags & DECL_INVOCATION) || use->body ||
            (use->parameters && !str_contains(use->name, STR("NAMESPACE"))))
            continue;
        tried++;
        Matches macros = macros_invoked(resolver, (Spot){use, use->name_token}, true);
        size_t depth = stack.depth;
        if (all_move_braces(macros))
            apply(resolver, &stack, use, macros.items[0].decl);
        if (stack.depth != depth)
            scratch_push(resolver, changes, (Change){use->extent.first, stack.paths[stack.depth]});
    }
    resolver->viewer = viewer;
    return changes;
}

Str opened_at(Resolver *resolver, Spot spot)
{
    Decl *scope = spot.scope;
    if (!scope || !scope->unit->is_cxx || (scope->parent && scope->kind != KIND_NAMESPACE) ||
        made_by_macro(scope))
        return (Str){0};
    Str path = {0};
    vec_each (const Change, change, changes_in(resolver, scope))
        path = change->after < spot.token ? change->path : path;
    return path;
}

bool opened_any(Resolver *resolver, File *file)
{
    return file->unit->is_cxx && changes_in(resolver, file->unit->root)->len > 0;
}
