#include "resolve/api/spelling.h"

#include "resolve/c/owners.h"

/* `pair<int, pair<int, ...>>` says enough. */
enum { NESTED_ARGUMENTS_MAX = 3, TRAILING_TOKENS_MAX = 64 };

typedef struct {
    Buffer text;
    const Token *last;
} Speller;

static bool needs_space(const Token *last, const Token *next)
{
    if (last->type == TOKEN_COMMA || last->type == TOKEN_ASSIGN || next->type == TOKEN_ASSIGN)
        return true;
    bool ends_word =
        token_is_word(last) || last->type == TOKEN_GREATER || last->type == TOKEN_CLOSE_PAREN;
    bool opens_pointer = next->type == TOKEN_OPEN_PAREN && token_is_pointer_mark(next + 1);
    return ends_word && (token_is_word(next) || token_is_pointer_mark(next) || opens_pointer);
}

static void add_tokens(Speller *speller, const Token *first, const Token *end)
{
    for (const Token *at = first; at < end && at->type != TOKEN_END; at++) {
        if (speller->last && needs_space(speller->last, at))
            buffer_add(&speller->text, STR(" "));
        buffer_add(&speller->text, token_text(at));
        speller->last = at;
    }
}

static bool is_qualifier(const Token *token)
{
    return token->type == TOKEN_CONST || token_spells(token, "volatile");
}

/* What follows `unsigned long`, `struct point`, `std::map<K, V>::iterator` or `typeof(x)`. */
static const Token *specifier_end(const Token *at)
{
    if (token_is_record_key(at) || at->type == TOKEN_TYPENAME)
        at++;
    if (at->type == TOKEN_TYPEOF || at->type == TOKEN_AUTO)
        at = token_past_call(at);
    else if (at->type == TOKEN_NAME || at->type == TOKEN_SCOPE)
        at = type_name_end(type_last_name(at));
    while (at->type == TOKEN_BUILTIN || is_qualifier(at))
        at++;
    return at;
}

/* The `*` of `*p`, the `(*)(int)` of `(*f)(int)` and the `[8]` of `a[8]`. In `int a, *b` the
 * declarator of `b` begins after the comma. */
static void add_declarator(Speller *speller, const Decl *decl, const Token *specifiers_end)
{
    const Token *name = decl->qualifier ? decl->qualifier : decl->name_token;
    const Token *at = name;
    while (at > specifiers_end && at[-1].type != TOKEN_COMMA)
        at = token_closes(at - 1) ? token_partner(at - 1) : at - 1;
    size_t open = 0;
    while (at < name) {
        bool encloses = at->type == TOKEN_OPEN_PAREN && token_partner(at) > name;
        if (encloses || token_is_pointer_mark(at) || is_qualifier(at))
            add_tokens(speller, at, at + 1);
        open += encloses;
        at = encloses ? at + 1 : token_next(at);
    }
    bool is_function = kind_is_function(decl->kind) && decl->parameters;
    at = is_function ? token_next(decl->parameters) : decl->name_token + 1;
    for (;; at = token_next(at)) {
        if (at->type == TOKEN_CLOSE_PAREN && open)
            open--;
        else if (!(at->type == TOKEN_OPEN_SQUARE && at[1].type != TOKEN_OPEN_SQUARE) &&
                 !(at->type == TOKEN_OPEN_PAREN &&
                   (at == decl->parameters || at[-1].type == TOKEN_CLOSE_PAREN)))
            return;
        add_tokens(speller, at, token_next(at));
    }
}

Str spelling_of_written_type(Viewpoint *view, const Decl *decl)
{
    Speller speller = {0};
    const Decl *record = decl->record;
    if (!decl->name_token || (!decl->type && !record))
        return (Str){0};
    const Token *end = NULL;
    if (record) {
        buffer_printf(&speller.text, "%s%.*s %.*s", decl->flags & DECL_CONST ? "const " : "",
                      STR_ARG(kind_name(record->kind)),
                      STR_ARG(record->name.len ? record->name : STR("{...}")));
        speller.last = decl->name_token;
        end = record->body ? token_next(record->body) : decl->name_token;
    } else {
        const Token *first = decl->type;
        while (is_qualifier(first - 1))
            first--;
        end = specifier_end(decl->type);
        if (decl->type < decl->name_token && end > decl->name_token)
            end = decl->name_token;
        add_tokens(&speller, first, end);
    }
    if (end <= decl->name_token)
        add_declarator(&speller, decl, end);
    else /* auto f() -> T * */
        for (; token_is_pointer_mark(end) || is_qualifier(end); end++)
            add_tokens(&speller, end, end + 1);
    return scratch_take_text(view, &speller.text);
}

Str spelling_of_parameters(Viewpoint *view, const Decl *decl)
{
    Speller speller = {0};
    const Token *end = token_next(decl->parameters);
    for (int i = 0; i < TRAILING_TOKENS_MAX && decl->kind != KIND_MACRO &&
                    (is_qualifier(end) || token_is_pointer_mark(end) ||
                     token_spells(end, "override") || token_spells(end, "final"));
         i++)
        end++;
    add_tokens(&speller, decl->parameters, end);
    return scratch_take_text(view, &speller.text);
}

/* The others each stand for several types, as BUILTIN_LONG does for `long long` too. */
static const char *const builtin_names[BUILTIN_DOUBLE + 1] = {
    [BUILTIN_VOID] = "void",
    [BUILTIN_BOOL] = "bool",
    [BUILTIN_CHAR] = "char",
    [BUILTIN_INT] = "int",
    [BUILTIN_UNSIGNED] = "unsigned int",
    [BUILTIN_FLOAT] = "float",
    [BUILTIN_DOUBLE] = "double",
};

/* NOLINTNEXTLINE(misc-no-recursion): NESTED_ARGUMENTS_MAX bounds it. */
static bool add_type(Viewpoint *view, Type type, int depth, Buffer *out)
{
    bool is_named = type.form == TYPE_BUILTIN  ? builtin_names[type.builtin] != NULL
                    : type.form == TYPE_RECORD ? type.decl->name.len > 0
                                               : type.form == TYPE_EXTERNAL && type.name.len;
    if (!is_named || type.is_guess || type.is_callable || depth > NESTED_ARGUMENTS_MAX)
        return false;
    if (type.is_const)
        buffer_add(out, STR("const "));
    Str scope = type.form == TYPE_RECORD ? owners_display(view, type.decl) : (Str){0};
    buffer_printf(out, "%.*s%s%.*s", STR_ARG(scope), scope.len ? "::" : "",
                  STR_ARG(type.form == TYPE_BUILTIN  ? str_of(builtin_names[type.builtin])
                          : type.form == TYPE_RECORD ? type.decl->name
                                                     : type.name));
    const Bindings *given = type.form == TYPE_BUILTIN ? NULL : type_given(type);
    for (size_t i = 0; given && i < given->count; i++) {
        buffer_add(out, i ? STR(", ") : STR("<"));
        if (!add_type(view, type_argument(view, type, i), depth + 1, out))
            buffer_add(out, STR("..."));
    }
    if (given && given->count)
        buffer_add(out, STR(">"));
    for (unsigned i = 0; i < type.pointers; i++)
        buffer_add(out, i ? STR("*") : STR(" *"));
    return true;
}

Str spelling_of_deduced_type(Viewpoint *view, Decl *decl)
{
    Buffer text = {0};
    Type type = type_of_decl(view, decl, NULL);
    if (add_type(view, type, 0, &text) && (decl->flags & DECL_REFERENCE))
        buffer_add(&text, type.pointers ? STR("&") : STR(" &"));
    return scratch_take_text(view, &text);
}
