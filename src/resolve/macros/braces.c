#include "resolve/macros/braces.h"

#include "resolve/macros/in_force.h"
#include "resolve/state/scope_path.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/expander.h"
#include "syntax/c_parser/macro.h"

/* A name that very many files define is judged by a sample of them. */
enum { MOST_DEFINITIONS_READ = 12, MOST_WRAPPERS = 4 };

typedef struct {
    const Token *after;
    Str path;
} NamespaceChange;

/* What the macros in one scope open and close, in order. */
typedef struct {
    VEC(NamespaceChange) namespaces;
    VEC(BracedType) types;
} BraceChanges;

typedef struct {
    Str path;     /* of the namespaces inside it */
    Decl *opener; /* of the outermost type that it stands in, or NULL */
} OpenBrace;

typedef VEC(OpenBrace) OpenBraces;

typedef struct {
    Viewpoint *view;
    TextPlace place;
} BraceFinder;

static bool is_unbalanced(const Decl *macro)
{
    PpTokens body = {0};
    pp_token_add_replacement(&body, macro);
    long open = 0;
    for (size_t i = 0; i < body.len && open >= 0; i++)
        open += (body.items[i].token.type == TOKEN_OPEN_BRACE) -
                (body.items[i].token.type == TOKEN_CLOSE_BRACE);
    vec_free(&body);
    return open != 0;
}

static bool may_move_braces(Viewpoint *view, Str name, int wrappers);

/* By itself, or through a macro that it wraps: `#define BEGIN OPEN(a) OPEN(b)`. */
static bool moves_braces(Viewpoint *view, const Decl *macro, int wrappers)
{
    if (is_unbalanced(macro))
        return true;
    for (const Token *at = macro->value.first; at < macro->value.end && wrappers < MOST_WRAPPERS;
         at = token_next(at))
        if (at->type == TOKEN_NAME && macro_parameter_index(macro, at) < 0 &&
            may_move_braces(view, token_text(at), wrappers + 1))
            return true;
    return false;
}

/* Does any macro of that name? This spares most files the search for the macros that they see. */
static bool may_move_braces(Viewpoint *view, Str name, int wrappers)
{
    MEMO(bool, names, MEMO_LASTING);
    uint64_t key = str_hash(name, (uint64_t)wrappers);
    bool *moves = memo_find(view, names, key);
    if (moves)
        return *moves;
    moves = memo_begin(view, names, key);
    TagList tags = tags_named(view, name, TAGS_MACROS);
    for (size_t i = 0; i < tags.len && i < MOST_DEFINITIONS_READ && !*moves; i++) {
        bool is_new_file = i == 0 || tags.items[i].file != tags.items[i - 1].file;
        Unit *unit = is_new_file ? tags_unit(view, &tags.items[i]) : NULL;
        for (const Directive *line = NULL; unit && (line = unit_next_macro_line(unit, name, line));)
            *moves |= line->type == DIRECTIVE_DEFINE &&
                      moves_braces(view, unit_macro(unit, line), wrappers);
    }
    return *moves;
}

/* A namespace that one twin of its macro leaves out is a build's option: users do not name it. */
static Decl *find_mover(void *context, const Token *name)
{
    const BraceFinder *finder = context;
    Str text = token_text(name);
    if (name->type != TOKEN_NAME || (!unit_next_macro_line(finder->place.file->unit, text, NULL) &&
                                     !may_move_braces(finder->view, text, 0)))
        return NULL;
    Matches macros = in_force_find(finder->view, text, finder->place, true);
    vec_each (Match, macro, &macros)
        if (!moves_braces(finder->view, macro->decl, 0))
            return NULL;
    return macros.len ? macros.items[0].decl : NULL;
}

static OpenBrace innermost(const OpenBraces *open)
{
    return open->len ? vec_last(open) : (OpenBrace){0};
}

/* `head` is what stands before the `{`: `namespace a::b`, `typedef enum e`, `extern "C"`. */
static OpenBrace opened_by(Viewpoint *view, PpRange head, OpenBrace outer, Decl *invocation)
{
    bool is_named = false;
    bool is_type = false;
    for (const PpToken *at = head.first; at < head.end; at++) {
        const Token *token = &at->token;
        if (token_spells(token, "namespace"))
            is_named = at == head.first || !token_spells(&at[-1].token, "inline");
        else if (is_named && token->type == TOKEN_NAME &&
                 (token_spells(&at[-1].token, "namespace") || at[-1].token.type == TOKEN_SCOPE))
            outer.path = scope_path_join(view, outer.path, token_text(token));
        is_type = (is_type || token_is_record_key(token)) && token->type != TOKEN_ASSIGN &&
                  token->type != TOKEN_CLOSE_PAREN;
    }
    outer.opener = is_type && !outer.opener ? invocation : outer.opener;
    return outer;
}

/* `invocation` is NULL if the parser has taken the name for part of a declaration. */
static void apply(Viewpoint *view, OpenBraces *open, const Token *name, Decl *invocation,
                  BraceChanges *out)
{
    BraceFinder finder = {view, {view->file, name->text}};
    const Token *end = invocation ? invocation->extent.end : token_past_call(name);
    if (!find_mover(&finder, name))
        return;
    ExpanderInput input = {{name, token_past_call(name)}, .find = find_mover, .context = &finder};
    PpRange tokens = expander_run(&input, view->scratch).tokens;
    Str path = innermost(open).path;
    for (const PpToken *at = tokens.first, *head = at; at < tokens.end; at++) {
        TokenType type = at->token.type;
        Decl *opener = innermost(open).opener;
        if (type == TOKEN_OPEN_BRACE) {
            OpenBrace brace = opened_by(view, (PpRange){head, at}, innermost(open), invocation);
            scratch_push(view, open, brace);
        }
        open->len -= type == TOKEN_CLOSE_BRACE && open->len;
        if (opener && opener != invocation && !innermost(open).opener)
            scratch_push(view, &out->types, (BracedType){opener, {opener->extent.first, end}});
        if (type == TOKEN_OPEN_BRACE || type == TOKEN_CLOSE_BRACE || type == TOKEN_SEMICOLON)
            head = at + 1;
    }
    if (!str_equal(path, innermost(open).path))
        scratch_push(view, &out->namespaces,
                     (NamespaceChange){invocation ? name : name - 1, innermost(open).path});
}

static const BraceChanges *changes_in(Viewpoint *view, Decl *scope)
{
    MEMO(BraceChanges, scopes, MEMO_UNTIL_TRIM);
    BraceChanges *changes = memo_find(view, scopes, (uintptr_t)scope);
    if (changes)
        return changes;
    changes = memo_begin(view, scopes, (uintptr_t)scope);
    view = viewpoint_from(view, file_of(scope));
    OpenBraces open = {0};
    TokenRange tokens = scope->body ? token_inside(scope->body) : scope->extent;
    for (const Token *at = tokens.first; at < tokens.end; at = token_next(at)) {
        if (at->type != TOKEN_NAME)
            continue;
        /* No `;` may follow the `{` of an enum, or that of a struct in C. */
        const Token *after = token_past_call(at);
        bool may_count = scope->unit->is_cxx || open.len || after->type != TOKEN_SEMICOLON;
        bool is_alone = token_starts_line(at) && token_starts_line(after);
        Decl *use =
            may_count && (is_alone || (at->flags & TOKEN_NOISE)) ? decl_child_at(scope, at) : NULL;
        use = use && (use->flags & DECL_INVOCATION) && use->name_token == at ? use : NULL;
        if (may_count && (use ? !use->body : is_alone && after->type != TOKEN_OPEN_BRACE))
            apply(view, &open, at, use, changes);
    }
    return changes;
}

static bool holds_declarations(const Decl *scope)
{
    return scope && (!scope->parent || scope->kind == KIND_NAMESPACE) && !file_is_expanded(scope);
}

Str braces_namespace_at(Viewpoint *view, Spot spot)
{
    if (!holds_declarations(spot.scope) || !spot.scope->unit->is_cxx)
        return (Str){0};
    Str path = {0};
    vec_each (const NamespaceChange, change, &changes_in(view, spot.scope)->namespaces)
        path = change->after < spot.token ? change->path : path;
    return path;
}

bool braces_open_namespace(Viewpoint *view, File *file)
{
    return file->unit->is_cxx && changes_in(view, file->unit->root)->namespaces.len > 0;
}

BracedType braces_around(Viewpoint *view, Decl *invocation)
{
    Decl *scope = invocation->parent;
    const BraceChanges *changes =
        holds_declarations(scope) && !scope->unit->is_assembly ? changes_in(view, scope) : NULL;
    for (size_t i = 0; changes && i < changes->types.len; i++)
        if (token_range_holds(changes->types.items[i].extent, invocation->extent.first))
            return changes->types.items[i];
    return (BracedType){invocation, invocation->extent};
}
