/* `struct`, `union`, `class` and `enum`: a definition, a forward declaration, or just a type. */
#include "syntax/c_parser/parser.h"

enum { MOST_HEAD_WORDS = 6 };

typedef struct {
    Word name;
    const Token *after_words;
    size_t word_count;
    bool ends_in_call;
    bool names_function; /* `struct s f(int a) MACRO` */
} RecordHead;

static Kind kind_of_key(const Token *key)
{
    return key->type == TOKEN_STRUCT || key->type == TOKEN_NAME ? KIND_STRUCT
           : key->type == TOKEN_UNION                           ? KIND_UNION
           : key->type == TOKEN_ENUM                            ? KIND_ENUM
                                                                : KIND_CLASS;
}

/* Are these a function's name and parameters, and not an attribute? */
static bool looks_like_function(Word word)
{
    if (!word.call || token_is_in_capitals(word.name) || parse_list_has_literal(word.call))
        return false;
    return token_macro_likeness(word.name) == LIKENESS_NONE ||
           parse_list_look(word.call) == LOOKS_LIKE_PARAMETERS;
}

/* `final`, and Microsoft's two. */
static bool is_class_modifier(const Token *name)
{
    return token_spells(name, "final") || token_spells(name, "sealed") ||
           token_spells(name, "abstract");
}

/* record-head = (attributes | macro)* word? (attributes | macro | "final")*
 *
 * Reads on as if a definition followed. */
static RecordHead read_record_head(const Token *at)
{
    RecordHead head = {0};
    for (at = parse_skip_attributes(at);
         (at->type == TOKEN_NAME || at->type == TOKEN_SCOPE) && head.word_count < MOST_HEAD_WORDS;
         at = parse_skip_attributes(at)) {
        Word word = parse_word(at);
        at = word.call ? token_next(word.call) : word.end;
        head.ends_in_call = word.call != NULL;
        if (!word.name || (head.name.name && is_class_modifier(word.name)))
            continue;
        head.word_count++;
        head.names_function |= head.name.name && looks_like_function(word);
        MacroLikeness likeness = token_macro_likeness(word.name);
        /* An attribute stands before the name, so in `struct API __node` the second is the name. */
        MacroLikeness before =
            head.name.name ? token_macro_likeness(head.name.name) : LIKENESS_RESERVED;
        if (!word.call &&
            (likeness <= before ||
             (before == LIKENESS_CAPITALS && str_contains(token_text(head.name.name), STR("_")))))
            head.name = word;
    }
    head.after_words = at;
    return head;
}

static bool opens_enumerators(const Token *brace)
{
    return brace->type == TOKEN_OPEN_BRACE && !(brace->flags & TOKEN_HOLDS_SEMICOLON) &&
           brace[1].type == TOKEN_NAME &&
           (brace[2].type == TOKEN_COMMA || brace[2].type == TOKEN_ASSIGN ||
            brace[2].type == TOKEN_CLOSE_BRACE);
}

/* The `{` of the definition, or NULL. */
static const Token *find_body(const Token *key, const RecordHead *head)
{
    const Token *at = head->after_words;
    /* Only the braces tell `enum e BASE(int) {` from a function. */
    if (head->names_function || (head->ends_in_call && head->word_count > 1))
        return key->type == TOKEN_ENUM && opens_enumerators(at) ? at : NULL;
    if (at->type == TOKEN_COLON && at[1].type != TOKEN_NUMBER)
        while (at->type != TOKEN_OPEN_BRACE && !token_ends_statement(at)) {
            const Token *after = token_skip_angles(at);
            at = after ? after : token_next(at);
        }
    return at->type == TOKEN_OPEN_BRACE ? at : NULL;
}

static Decl *add_record(Parser *parser, Head *head, const Token *key, Word name, uint32_t flags)
{
    Decl model = {.kind = kind_of_key(key),
                  .flags = flags,
                  .extent.first = head->decl.templates ? head->decl.templates : key,
                  .templates = head->decl.templates};
    if (name.name) {
        parser_set_name(&model, name.name);
        model.qualifier = name.first < name.name ? name.first : NULL;
        model.flags |= name.name[1].type == TOKEN_LESS ? DECL_SPECIALISATION : 0;
    }
    head->decl.templates = NULL;
    return parser_add(parser, &model);
}

static void read_body(Parser *parser, Decl *record)
{
    TokenRange inside = token_inside(parse_unfold(parser->unit, record->body).first);
    if (!parser_can_descend(parser)) {
        parser_hush(inside.first, inside.end);
        return;
    }
    OuterScope outer = parser_enter(parser, record, CONTEXT_RECORD);
    if (record->kind == KIND_ENUM)
        parse_enumerators(parser, inside);
    else
        parse_declarations(parser, inside);
    parser_leave(parser, outer);
}

static bool is_forward_declaration(const Head *head, const Token *key, const RecordHead *record)
{
    const Token *after = record->after_words;
    if (!record->name.name || head->is_typedef || head->is_extern ||
        (head->decl.flags & DECL_FRIEND) ||
        (record->name.name[1].type == TOKEN_LESS && !head->decl.templates))
        return false;
    if (after->type == TOKEN_COLON)
        return key->type == TOKEN_ENUM && record->word_count == 1 && token_is_word(after + 1);
    return after->type == TOKEN_SEMICOLON &&
           (record->word_count == 1 || key->type == TOKEN_CLASS || head->decl.templates);
}

/* Past `struct`, both words of `enum class`, or a macro that stands for a key. */
static const Token *skip_key(const Token *key)
{
    if (key->type == TOKEN_NAME)
        return token_past_call(key);
    return key + 1 + (key->type == TOKEN_ENUM && token_is_record_key(key + 1));
}

static Decl *add_definition(Parser *parser, Head *head, const Token *key, const RecordHead *record,
                            const Token *body)
{
    Word name = record->name;
    bool is_unscoped_enum = key->type == TOKEN_ENUM && skip_key(key) == key + 1;
    Decl *decl = add_record(parser, head, key, name, is_unscoped_enum ? DECL_TRANSPARENT : 0);
    if (key->type == TOKEN_NAME)
        parser_hush(key, skip_key(key));
    parser_hush(skip_key(key), name.name ? name.first : body);
    if (name.name)
        parser_hush(name.name + 1, body);
    if (record->after_words < body)
        decl->value = (TokenRange){record->after_words + 1, body};
    decl->body = body;
    decl->extent.end = token_next(body);
    read_body(parser, decl);
    return decl;
}

bool parse_is_key_macro(const Token *name)
{
    const Token *at = token_past_call(name);
    for (int count = 0; count < MOST_HEAD_WORDS && at->type == TOKEN_NAME;
         count++, at = token_past_call(at))
        if (at[1].type == TOKEN_COLON)
            return at[2].type == TOKEN_ACCESS;
    return false;
}

/* record = key record-head (":" bases)? "{" (member* | enumerators) "}"
 *        | key record-head (":" type)? ";"                 declares it
 *        | key word                                        only names it
 * key    = "struct" | "union" | "class" | "enum" ("class" | "struct")? */
const Token *parse_record(Parser *parser, Head *head, const Token *key)
{
    const Token *at = skip_key(key);
    RecordHead record = read_record_head(at);
    const Token *body = find_body(key, &record);
    head->has_type = true;
    head->decl.type = key;
    if (body) {
        head->decl.record = add_definition(parser, head, key, &record, body);
        return head->decl.record->extent.end;
    }
    if (parser->context != CONTEXT_PARAMETER && is_forward_declaration(head, key, &record)) {
        const Token *end = parse_skip_statement(record.after_words);
        add_record(parser, head, key, record.name, DECL_ONLY_DECLARES)->extent.end = end;
        return parser_hush(key, end);
    }
    at = parse_skip_attributes(at);
    if (at->type != TOKEN_NAME && at->type != TOKEN_SCOPE)
        return at;
    Word name = parse_word(at);
    /* `struct NS(result) convert(`: a macro makes the name. */
    if (name.call &&
        (token_macro_likeness(name.name) != LIKENESS_NONE || token_is_in_capitals(name.name)) &&
        !parse_opens_declarator(name.call) && token_next(name.call)->type != TOKEN_OPEN_PAREN)
        name.end = token_next(name.call);
    return name.name ? parser_hush(name.name + 1, name.end) : name.end;
}
