#include "resolve/macros/loops.h"

#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"

/* The use of a macro with arguments at `name`, expanded; NULL if the tree has no such macro. */
static Decl *expansion_at(Viewpoint *view, Decl *scope, const Token *name)
{
    Spot use = {scope, name};
    if (!name || name->type != TOKEN_NAME || name[1].type != TOKEN_OPEN_PAREN ||
        file_is_expanded(scope) || in_force_invoked(view, use, false).len == 0)
        return NULL;
    return expansions_statements(view, use);
}

/* Among the blocks that are still open where the expansion ends. */
static Decl *find_open(Decl *block, Str name)
{
    Decl *found = NULL;
    for (const Token *end = block->extent.end; block;) {
        for (Namesakes each = decl_children_named(block, name); namesakes_next(&each);)
            found = each.decl;
        Decl *last = block->children.len ? block->children.items[block->children.len - 1] : NULL;
        block = last && (last->flags & DECL_BLOCK) && last->extent.end >= end ? last : NULL;
    }
    return found;
}

/* `EACH(i) sum = i;` has the shape of `VECTOR(int) v = w;`. */
static Decl *mistaken_head(Viewpoint *view, Decl *local)
{
    Decl *block = local->kind == KIND_LOCAL ? expansion_at(view, local->parent, local->type) : NULL;
    return block && token_is_control(block->extent.first) ? block : NULL;
}

Decl *loops_real_local(Viewpoint *view, Decl *local)
{
    if (local->kind != KIND_LOCAL || mistaken_head(view, local))
        return local->kind == KIND_LOCAL ? NULL : local;
    Decl *loop = local->parent;
    Decl *block =
        (local->flags & DECL_RANGE_ELEMENT) && local->extent.first == loop->extent.first + 2
            ? expansion_at(view, loop->parent, loop->extent.first)
            : NULL;
    if (!block)
        return local;
    Decl *made = find_open(block, local->name);
    if (made && made->name_token->text == local->name_token->text)
        return made;
    return local->flags & DECL_GUESSED ? NULL : local;
}

Decl *loops_variable_of(Viewpoint *view, Decl *local, Str name)
{
    Decl *block = mistaken_head(view, local);
    return block ? find_open(block, name) : NULL;
}

/* Does the statement that follows the invocation hold `token`? */
static bool loops_governs(const Decl *invocation, const Token *token)
{
    const Token *at = invocation->extent.end;
    if (at[-1].type != TOKEN_CLOSE_PAREN && at - 1 != invocation->name_token)
        return false;
    while (at <= token && !token_ends_group(at)) {
        bool may_end = at->type == TOKEN_SEMICOLON ||
                       (at->type == TOKEN_OPEN_BRACE && at[-1].type != TOKEN_DO &&
                        token_next(at)->type != TOKEN_SEMICOLON);
        at = token_next(at);
        if (may_end && at->type != TOKEN_ELSE)
            break;
    }
    return token < at;
}

bool loops_is_in_scope(const Decl *invocation, const Decl *made, const Token *token)
{
    const Decl *block = made->parent;
    if (!(block->flags & DECL_BLOCK) || (block->flags & DECL_EXPANSION))
        return true;
    const Decl *whole = block;
    while (!(whole->flags & DECL_EXPANSION))
        whole = whole->parent;
    /* A brace that the macro leaves open has an empty partner. */
    const Token *last = whole->extent.end - 1;
    if (last->type == TOKEN_CLOSE_BRACE || last->type == TOKEN_SEMICOLON)
        return block->extent.end[-1].length == 0 || (block->extent.end > last && last->length == 0);
    return block->extent.end > last && loops_governs(invocation, token);
}
