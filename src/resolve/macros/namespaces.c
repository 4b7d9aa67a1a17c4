#include "resolve/macros/namespaces.h"

#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/state/scope_path.h"

typedef struct {
    const Token *after;
    Str path;
} NamespaceChange;

typedef VEC(NamespaceChange) NamespaceChanges;

/* `open` has the path inside each brace that is open. */
static Str innermost(const Strs *open)
{
    return open->len ? vec_last(open) : (Str){0};
}

static void open_namespace(Viewpoint *view, Strs *open, const Token *keyword)
{
    Str path = innermost(open);
    const Token *at = keyword + 1;
    for (; at->type == TOKEN_NAME || at->type == TOKEN_SCOPE; at++)
        if (at->type == TOKEN_NAME && at[-1].type != TOKEN_NAME &&
            !token_spells(keyword - 1, "inline"))
            path = scope_path_join(view, path, token_text(at));
    scratch_push(view, open, path);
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

static void apply(Viewpoint *view, Strs *open, Decl *invocation, Decl *macro)
{
    long balance = brace_balance(macro);
    if (balance < 0)
        open->len -= (size_t)-balance < open->len ? (size_t)-balance : open->len;
    if (balance <= 0)
        return;
    Decl *block = expansions_substitute(view, (Spot){invocation, invocation->name_token}, macro);
    for (const Token *at = block->extent.first; at < block->extent.end && balance > 0; at++) {
        if (!token_spells(at, "namespace"))
            continue;
        const Token *brace = at;
        while (!token_ends_group(brace) && brace->type != TOKEN_OPEN_BRACE &&
               brace->type != TOKEN_SEMICOLON)
            brace = token_next(brace);
        if (brace->type == TOKEN_OPEN_BRACE && token_partner(brace)->length == 0) {
            open_namespace(view, open, at);
            balance--;
        }
    }
}

static const NamespaceChanges *changes_in(Viewpoint *view, Decl *scope)
{
    MEMO(NamespaceChanges, scopes, MEMO_UNTIL_TRIM);
    NamespaceChanges *changes = memo_find(view, scopes, (uintptr_t)scope);
    if (changes)
        return changes;
    changes = memo_begin(view, scopes, (uintptr_t)scope);
    view = viewpoint_from(view, file_of(scope));
    Strs open = {0};
    for (Namesakes each = decl_children_named(scope, (Str){0}); namesakes_next(&each);) {
        Decl *use = each.decl;
        if (!(use->flags & DECL_INVOCATION) || use->body ||
            (use->parameters && !str_contains(use->name, STR("NAMESPACE"))))
            continue;
        Matches macros = in_force_invoked(view, (Spot){use, use->name_token}, true);
        size_t depth = open.len;
        if (all_move_braces(macros))
            apply(view, &open, use, macros.items[0].decl);
        if (open.len != depth)
            scratch_push(view, changes, (NamespaceChange){use->extent.first, innermost(&open)});
    }
    return changes;
}

Str namespaces_opened_at(Viewpoint *view, Spot spot)
{
    Decl *scope = spot.scope;
    if (!scope || !scope->unit->is_cxx || (scope->parent && scope->kind != KIND_NAMESPACE) ||
        file_is_expanded(scope))
        return (Str){0};
    Str path = {0};
    vec_each (const NamespaceChange, change, changes_in(view, scope))
        path = change->after < spot.token ? change->path : path;
    return path;
}

bool namespaces_any_opened(Viewpoint *view, File *file)
{
    return file->unit->is_cxx && changes_in(view, file->unit->root)->len > 0;
}
