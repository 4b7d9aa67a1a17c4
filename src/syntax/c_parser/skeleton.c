#include "syntax/c_parser/skeleton.h"

#include "base/memory.h"
#include "syntax/c_lexer/objc.h"
#include "syntax/text/lines.h"

typedef struct {
    Unit *unit;
    Buffer *out;
    LineCursor lines;
    uint32_t line;
    bool omits_keys; /* `struct`, `union`, `enum` */
    char last;       /* the last byte of the last token written */
} Writer;

static void write_text(Writer *writer, Str text)
{
    Buffer *out = writer->out;
    if (text.len == 0)
        return;
    if (str_is_name_byte((unsigned char)text.ptr[0]) && out->len &&
        str_is_name_byte((unsigned char)vec_last(out)))
        vec_push(out, ' ');
    buffer_add(out, text);
    writer->last = text.ptr[text.len - 1];
}

/* C code defines `bool` for itself, `module` is a name unless it begins a declaration, and a method
 * of Objective-C may be called `new`. */
static bool is_keyword_to_ctags(const Token *name, const Unit *unit)
{
    if (token_spells(name, "module") || token_spells(name, "import"))
        return true;
    if (unit->is_objc && token_type_of_word(token_text(name), true) != TOKEN_NAME)
        return true;
    return !unit->is_cxx && (token_spells(name, "bool") || token_spells(name, "true") ||
                             token_spells(name, "false"));
}

/* What ctags is shown for a token. One that was added, or made from another, is spelled by its
 * type.
 */
static Str spelling_of(const Token *token)
{
    static const char *const by_type[] = {
        [TOKEN_OPEN_PAREN] = "(",   [TOKEN_OPEN_BRACE] = "{",  [TOKEN_CLOSE_PAREN] = ")",
        [TOKEN_CLOSE_SQUARE] = "]", [TOKEN_CLOSE_BRACE] = "}", [TOKEN_SEMICOLON] = ";",
        [TOKEN_SCOPE] = "::",       [TOKEN_STRING] = "",       [TOKEN_CHARACTER] = "",
        [TOKEN_HASH] = "",          [TOKEN_OTHER] = "",        [TOKEN_TYPEOF] = "int",
        [TOKEN_AUTO] = "int",       [TOKEN_STATIC] = "static", [TOKEN_ENUM] = "enum",
        [TOKEN_CLASS] = "class",
    };
    if (token[-1].type == TOKEN_OPERATOR && token->type != TOKEN_TYPEOF)
        return token->type == TOKEN_STRING ? STR("\"\"") : token_text(token);
    if (token->type < COUNT_OF(by_type) && by_type[token->type])
        return str_of(by_type[token->type]);
    if (token->type == TOKEN_NAME && token[1].type == TOKEN_NAME && token_spells(token, "concept"))
        return STR("int");
    if (token->type == TOKEN_AND) /* ctags drops the member `T &&name` */
        return STR("&");
    return token_is_caret(token) ? STR("*") : token_text(token);
}

static void write_token(Writer *writer, const Token *token)
{
    /* Only a name's line matters, so other tokens are spared the counting. */
    if (token->type == TOKEN_NAME || token->type == TOKEN_OPERATOR || token->type == TOKEN_TILDE) {
        size_t offset = (size_t)(objc_position(token) - writer->unit->text.ptr);
        for (uint32_t line = lines_number_at(&writer->lines, offset); writer->line < line;
             writer->line++)
            vec_push(writer->out, '\n');
    }
    write_text(writer, spelling_of(token));
    if (token->type == TOKEN_NAME && is_keyword_to_ctags(token, writer->unit))
        buffer_add(writer->out, STR(SKELETON_DISGUISE));
}

static void write_scope(Writer *writer, Decl *scope, TokenRange tokens);

/* Of `void f() { int a; struct s { int b; }; }`, ctags sees `void f(){struct s{int b;};}`. */
static void write_local_types(Writer *writer, const Decl *block)
{
    for (size_t i = 0; i < block->children.len; i++) {
        Decl *child = block->children.items[i];
        if (kind_is_tag(child->kind) && child->body &&
            (child->name.len || child->kind == KIND_ENUM)) {
            write_scope(writer, child, child->extent);
            write_text(writer, STR(";"));
        } else if (child->flags & DECL_BLOCK) {
            write_local_types(writer, child);
        }
    }
}

static void write_tokens(Writer *writer, const Token *first, const Token *end)
{
    for (const Token *token = first; token < end; token++)
        if (!(token->flags & TOKEN_NOISE) && !(writer->omits_keys && token_is_record_key(token)))
            write_token(writer, token);
}

static void write_function(Writer *writer, Decl *function)
{
    const Token *body = function->body;
    write_tokens(writer, function->extent.first, body + 1);
    if ((body->flags & TOKEN_FOLDS_TYPE) && !decl_is_local(function))
        write_local_types(writer, unit_block(function, body));
    write_text(writer, STR("}"));
}

/* `%token NUMBER` makes an enumerator. */
static void write_grammar_token(Writer *writer, const Decl *token)
{
    write_text(writer, STR("enum{"));
    write_token(writer, token->name_token);
    write_text(writer, STR("}"));
}

/* ctags needs a `;` or `,` after each declaration, also where the file has none: in `int a
 * END_LINE`, or `A = 1` / `#else` / `A = 2`. */
static void write_separator(Writer *writer, const Decl *decl)
{
    const Token *next = decl->extent.end;
    if (decl->kind == KIND_TYPEDEF && writer->last == '=')
        write_text(writer, STR("int"));
    if (kind_is_function(decl->kind) && decl->name.len && !decl->body &&
        !(decl->flags & DECL_ONLY_DECLARES) && next->type != TOKEN_COMMA) {
        write_text(writer, STR("{}")); /* `= default` defines it too */
        return;
    }
    if ((next->type == TOKEN_SEMICOLON || next->type == TOKEN_COMMA) &&
        !(next->flags & TOKEN_NOISE))
        return;
    if (decl->kind == KIND_ENUMERATOR && decl->parent->kind == KIND_ENUM)
        write_text(writer, STR(","));
    else if (decl->kind != KIND_NONE && (!decl->body || next[-1].length == 0) &&
             writer->last != ';')
        write_text(writer, STR(";"));
}

static void write_scope(Writer *writer, Decl *scope, TokenRange tokens)
{
    const Token *at = tokens.first;
    bool holds_declarations = kind_is_tag(scope->kind) || scope->kind == KIND_NAMESPACE ||
                              (scope->kind == KIND_NONE && !(scope->flags & DECL_BLOCK));
    for (size_t i = 0; holds_declarations && i < scope->children.len; i++) {
        Decl *child = scope->children.items[i];
        if (child->extent.first < at || child->extent.end > tokens.end ||
            !token_range_holds(tokens, child->extent.first))
            continue;
        write_tokens(writer, at, child->extent.first);
        /* After `typedef struct s *f();` ctags loses the next declaration, and mistakes more. */
        writer->omits_keys = child->kind == KIND_TYPEDEF && !child->record;
        if (kind_is_record(child->kind) && child->extent.first->type == TOKEN_NAME)
            write_text(writer, STR("struct")); /* a macro stood for it */
        if (child->kind == KIND_VARIABLE && !child->type && writer->last != ',' &&
            !(child->flags & DECL_BINDING))
            write_text(writer, STR("int")); /* `static count;` */
        if (child->kind == KIND_ENUMERATOR && writer->unit->is_grammar && !scope->parent)
            write_grammar_token(writer, child);
        else if (kind_is_function(child->kind) && child->body && !(child->flags & DECL_LAMBDA))
            write_function(writer, child);
        else
            write_scope(writer, child, child->extent);
        writer->omits_keys = false;
        write_separator(writer, child);
        at = child->extent.end;
    }
    write_tokens(writer, at, tokens.end);
}

void skeleton_write(Unit *unit, Buffer *out)
{
    Writer writer = {.unit = unit, .out = out, .lines.text = unit->text, .line = 1};
    write_scope(&writer, unit->root, unit->root->extent);
    vec_push(out, '\n');
}
