#include "resolve/macros/selectors.h"

#include "resolve/state/tags.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

enum { MOST_RELAYED_NAMES = 200 }; /* past these, the answer is yes */

/* The macros that an argument may pass through, each once. */
typedef struct {
    Viewpoint *view;
    Strs names;
    Map listed;
} Relay;

static void relay_add(Relay *relay, Str name)
{
    uint64_t key = str_hash(name, 0);
    if (map_get(&relay->listed, key))
        return;
    map_put(&relay->listed, key, relay);
    vec_push(&relay->names, name);
}

static bool is_pasted(const Token *token)
{
    return token[-1].type == TOKEN_PASTE || token[1].type == TOKEN_PASTE;
}

/* As in `apply(x)` with a parameter `apply`, `read_##size(x)` and `CHOOSE(n)(x)`; not `(void)(x)`.
 */
static bool is_computed(const Decl *macro, const Token *callee)
{
    if (callee->type != TOKEN_CLOSE_PAREN)
        return is_pasted(callee) || macro_parameter_index(macro, callee) >= 0;
    const Token *before = token_partner(callee) - 1;
    return before >= macro->value.first &&
           (before->type == TOKEN_NAME || before->type == TOKEN_CLOSE_PAREN);
}

/* `token` is a parameter in the macro's body. A name before it may be a macro that takes it as its
 * whole list, as in `#define CALL(f, list) f list`. */
static bool may_be_selected(Relay *relay, const Decl *macro, const Token *token)
{
    if (token_is_access(token - 1) || token[-1].type == TOKEN_SCOPE ||
        token[-1].type == TOKEN_NAME || is_pasted(token))
        return true;
    while (token[-1].type == TOKEN_OPEN_PAREN || token[-1].type == TOKEN_COMMA) {
        token = token_enclosing(token);
        if (!token || token < macro->value.first)
            return true;
        if (token == macro->value.first || token->type != TOKEN_OPEN_PAREN)
            return false;
        if (is_computed(macro, token - 1))
            return true;
        if (token[-1].type == TOKEN_NAME)
            relay_add(relay, token_text(token - 1));
    }
    return false;
}

static bool may_select(Relay *relay, const Decl *macro)
{
    TokenRange body = macro->value;
    /* After `#define lock raw_lock`, the arguments of `lock(...)` are those of `raw_lock`. */
    if (!macro->parameters && body.first < body.end) {
        relay_add(relay, token_text(body.end - 1));
        return is_computed(macro, body.end - 1);
    }
    for (const Token *at = body.first; at < body.end; at++)
        if (macro_parameter_index(macro, at) >= 0 && may_be_selected(relay, macro, at))
            return true;
    return false;
}

static bool any_may_select(Relay *relay, Str name)
{
    TagList tags = tags_named(relay->view, name, TAGS_MACROS);
    bool found = usage_is_offsetof(name) || tags.len > limits_most(LIMIT_DEFINING_FILES);
    Decls macros = {0};
    for (size_t i = 0; i < tags.len && !found; i++)
        tags_locate(relay->view, &tags.items[i], &macros);
    vec_each (Decl *, macro, &macros)
        found = found || may_select(relay, *macro);
    return found;
}

bool selectors_include(Viewpoint *view, Str name)
{
    MEMO(bool, answers, MEMO_LASTING);
    bool *known = memo_find(view, answers, str_hash(name, 0));
    if (known)
        return *known;
    Relay relay = {.view = view};
    relay_add(&relay, name);
    bool found = false;
    for (size_t i = 0; i < relay.names.len && !found; i++) {
        known = memo_find(view, answers, str_hash(relay.names.items[i], 0));
        found = i == MOST_RELAYED_NAMES ||
                (known ? *known : any_may_select(&relay, relay.names.items[i]));
    }
    vec_free(&relay.names);
    map_free(&relay.listed);
    return *memo_begin(view, answers, str_hash(name, 0)) = found;
}
