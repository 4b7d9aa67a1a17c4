#include "syntax/c_lexer/grammar.h"

#include "base/map.h"
#include "syntax/c_lexer/skip.h"

typedef struct {
    const char *start;
    const char *end;
    GrammarParts *out;
    Map tokens; /* by the hash of the name: `%left PLUS` declares only what no `%token` has */
} Splitter;

static Str rest_from(const Splitter *splitter, const char *at)
{
    return (Str){at, (size_t)(splitter->end - at)};
}

static bool stands_at(const Splitter *splitter, const char *at, const char *mark)
{
    return str_starts_with(rest_from(splitter, at), str_of(mark));
}

static const char *add(Splitter *splitter, GrammarPartType type, const char *start, const char *end)
{
    vec_push(splitter->out, (GrammarPart){{start, (size_t)(end - start)}, type, 0});
    return end;
}

static const char *line_end(const Splitter *splitter, const char *at)
{
    const char *newline = memchr(at, '\n', (size_t)(splitter->end - at));
    return newline ? newline : splitter->end;
}

static bool is_blank(const Splitter *splitter, const char *at)
{
    return at < splitter->end && (*at == ' ' || *at == '\t' || *at == '\r');
}

/* Over one comment, literal or other byte of C. */
static const char *step(const Splitter *splitter, const char *at)
{
    const char *after = *at == '/'                  ? skip_comment(at, splitter->end)
                        : *at == '"' || *at == '\'' ? skip_literal(at, at, splitter->end)
                                                    : at;
    return after > at ? after : at + 1;
}

static const char *past_space(const Splitter *splitter, const char *at)
{
    while (at < splitter->end &&
           ((unsigned char)*at <= ' ' || (*at == '/' && skip_comment(at, splitter->end) > at)))
        at = step(splitter, at);
    return at;
}

/* The first `last` outside braces, or the end. For `}`, start inside its braces. */
static const char *find_outside_braces(const Splitter *splitter, const char *at, char last)
{
    for (long depth = 0; at < splitter->end; at = step(splitter, at)) {
        if (*at == last && depth <= 0)
            break;
        if (*at == '\n' && stands_at(splitter, at, "\n%%"))
            break;
        depth += (*at == '{') - (*at == '}');
    }
    return at;
}

static const char *past(const Splitter *splitter, const char *at)
{
    return at < splitter->end ? at + 1 : at;
}

/* block = "%{" declarations "%}"
 *
 * Among the rules of lex it holds statements. */
static const char *read_block(Splitter *splitter, GrammarPartType type, const char *at)
{
    const char *end = at + 2;
    while (end < splitter->end && !(*end == '%' && stands_at(splitter, end, "%}")))
        end = step(splitter, end);
    add(splitter, type, type == GRAMMAR_ACTION ? at + 1 : at + 2, end);
    return past(splitter, past(splitter, end));
}

static const char *read_token(Splitter *splitter, const char *at)
{
    const char *end = skip_name(at, splitter->end);
    uint64_t key = str_hash((Str){at, (size_t)(end - at)}, 0);
    bool is_new = !map_get(&splitter->tokens, key);
    map_put(&splitter->tokens, key, splitter);
    return add(splitter, is_new ? GRAMMAR_TOKEN : GRAMMAR_SYMBOL, at, end);
}

static bool starts_name(const char *at)
{
    return str_is_name_byte((unsigned char)*at) && (*at < '0' || *at > '9');
}

/* What the braces after `%keyword` hold depends on the keyword. */
static const char *read_yacc_braces(Splitter *splitter, Str keyword, const char *brace)
{
    const char *close = find_outside_braces(splitter, brace + 1, '}');
    if (str_equal(keyword, STR("union")))
        add(splitter, GRAMMAR_UNION, keyword.ptr, past(splitter, close));
    else if (str_equal(keyword, STR("code")))
        add(splitter, GRAMMAR_CODE, brace + 1, close);
    else if (str_list_has("parse-param param", keyword))
        add(splitter, GRAMMAR_PARAMETER, brace + 1, close);
    else if (!str_list_has("define lex-param", keyword))
        add(splitter, GRAMMAR_ACTION, brace, past(splitter, close));
    return past(splitter, close);
}

/* A name in a grammar may hold `-` and `.` too. */
static const char *past_yacc_name(const Splitter *splitter, const char *at)
{
    at = skip_name(at, splitter->end);
    while (at < splitter->end && (*at == '-' || *at == '.'))
        at = skip_name(at + 1, splitter->end);
    return at;
}

/* `sum :`, or `sum[total] :` */
static bool precedes_colon(const Splitter *splitter, const char *at)
{
    if (at < splitter->end && *at == '[')
        at = past(splitter, skip_name(at + 1, splitter->end));
    at = past_space(splitter, at);
    return at < splitter->end && *at == ':';
}

/* `keyword` is that of the declaration in which the name stands, or `%` among the rules. */
static const char *read_yacc_name(Splitter *splitter, Str keyword, const char *at)
{
    const char *end = past_yacc_name(splitter, at);
    if (str_list_has("token term left right nonassoc precedence", keyword))
        read_token(splitter, at);
    else if (str_equal(keyword, STR("%")) && precedes_colon(splitter, end))
        add(splitter, GRAMMAR_RULE, at, end);
    else if (str_list_has("% type nterm start destructor printer", keyword))
        add(splitter, GRAMMAR_SYMBOL, at, end);
    return end;
}

/* `<type>` and `[alias]` name no symbol. */
static const char *past_aside(const Splitter *splitter, const char *at)
{
    char closer = *at == '<' ? '>' : ']';
    while (at < splitter->end && *at != closer && *at != '\n')
        at++;
    return at;
}

/* yacc = (block | "%" keyword (name | "<" type ">" | "{" ... "}" | literal)*)*
 *        "%%" (name ":" (name | literal | "{" action "}" | "%" keyword | "|" | ";")*)*
 *        ("%%" declarations)? */
static void split_yacc(Splitter *splitter)
{
    Str keyword = {0};
    bool in_rules = false;
    for (const char *at = splitter->start; at < splitter->end;) {
        if (stands_at(splitter, at, "%%") && in_rules) {
            at = add(splitter, GRAMMAR_CODE, at + 2, splitter->end);
        } else if (stands_at(splitter, at, "%%")) {
            in_rules = true;
            keyword = STR("%");
            at += 2;
        } else if (stands_at(splitter, at, "%{")) {
            at = read_block(splitter, GRAMMAR_CODE, at);
        } else if (*at == '%') {
            const char *end = past_yacc_name(splitter, at + 1);
            keyword = in_rules ? keyword : (Str){at + 1, (size_t)(end - at - 1)};
            at = end;
        } else if (*at == '{') {
            at = read_yacc_braces(splitter, keyword, at);
            keyword = str_equal(keyword, STR("union")) ? (Str){0} : keyword;
        } else if (*at == '<' || *at == '[') {
            at = past_aside(splitter, at);
        } else if (starts_name(at)) {
            at = read_yacc_name(splitter, keyword, at);
        } else {
            at = str_is_name_byte((unsigned char)*at) ? skip_name(at, splitter->end)
                                                      : step(splitter, at);
        }
    }
}

/* lex-definition = "%top{" declarations "}" | ("%x" | "%s") name* | comment | name pattern
 *                | blank declaration */
static const char *read_lex_definition(Splitter *splitter, const char *at)
{
    const char *end = line_end(splitter, at);
    if (stands_at(splitter, at, "%top")) {
        const char *brace = past(splitter, past_space(splitter, at + 4));
        return add(splitter, GRAMMAR_CODE, brace, find_outside_braces(splitter, brace, '}'));
    }
    if (stands_at(splitter, at, "/*"))
        return step(splitter, at);
    if (is_blank(splitter, at))
        return add(splitter, GRAMMAR_CODE, at, find_outside_braces(splitter, at, '\n'));
    if (*at != '%' || end - at < 2 || !str_is_one_of(at[1], "xsXS"))
        return end;
    for (at = skip_name(at + 1, end); at < end && *at != '/';)
        at = starts_name(at) ? read_token(splitter, at) : at + 1;
    return at;
}

/* pattern = ("<" name ("," name)* ">")? (string | "[" class "]" | "\" byte | byte)*
 *
 * It ends at the first blank. The `{` of `<COMMENT>{` only groups rules, and reads as a pattern. */
static const char *read_pattern(Splitter *splitter, const char *at)
{
    const char *end = line_end(splitter, at);
    if (*at == '<' && !stands_at(splitter, at, "<<"))
        while (at < end && *at != '>')
            at = starts_name(at) ? add(splitter, GRAMMAR_SYMBOL, at, skip_name(at, end)) : at + 1;
    for (char closer = 0; at < end && (closer || !is_blank(splitter, at)); at++) {
        /* The first `]` of `[[:alpha:] ]` closes nothing. */
        bool ends_named_class = closer == ']' && stands_at(splitter, at, ":]") && at[-1] >= 'a' &&
                                at + 2 < end && memchr(at + 2, ']', (size_t)(end - at - 2));
        if (ends_named_class || (*at == '\\' && at + 1 < end))
            at++;
        else if (*at == closer)
            closer = 0;
        else if (!closer && (*at == '"' || *at == '['))
            closer = *at == '[' ? ']' : '"';
    }
    return at;
}

/* lex-rule = pattern blank action | blank (comment | declaration)
 *
 * An action ends with the first line on which its braces are closed. In a group, rules may be
 * indented. `*groups` counts those that are open. */
static const char *read_lex_rule(Splitter *splitter, const char *at, unsigned *groups)
{
    const char *first = at;
    while (is_blank(splitter, first))
        first++;
    if (first == splitter->end || *first == '\n')
        return first;
    if (stands_at(splitter, first, "/*") || (first > at && stands_at(splitter, first, "//")))
        return step(splitter, first);
    if (*first == '}' && *groups > 0) {
        --*groups;
        return first;
    }
    if (first > at && *groups == 0)
        return add(splitter, GRAMMAR_ACTION, at, find_outside_braces(splitter, at, '\n'));
    at = read_pattern(splitter, first);
    if (*first == '<' && at - first > 2 && at[-1] == '{' && at[-2] == '>') {
        ++*groups;
        return at;
    }
    const char *action = at;
    while (is_blank(splitter, action))
        action++;
    if (*first == '<' && at[-1] == '>' && at[-2] != '>' && stands_at(splitter, action, "{")) {
        ++*groups;
        return action;
    }
    return action > at ? add(splitter, GRAMMAR_ACTION, action - 1,
                             find_outside_braces(splitter, action, '\n'))
                       : at;
}

/* lex = (block | lex-definition)* "%%" (block | lex-rule)* ("%%" declarations)? */
static void split_lex(Splitter *splitter)
{
    bool in_rules = false;
    unsigned groups = 0;
    for (const char *at = splitter->start; at < splitter->end;
         at = past(splitter, line_end(splitter, at))) {
        if (stands_at(splitter, at, "%%") && in_rules)
            at = add(splitter, GRAMMAR_CODE, at + 2, splitter->end);
        else if (stands_at(splitter, at, "%%"))
            in_rules = true;
        else if (stands_at(splitter, at, "%{"))
            at = read_block(splitter, in_rules ? GRAMMAR_ACTION : GRAMMAR_CODE, at);
        else
            at =
                in_rules ? read_lex_rule(splitter, at, &groups) : read_lex_definition(splitter, at);
    }
}

void grammar_split(Str text, Family family, GrammarParts *out)
{
    if (!str_starts_with(text, STR("%%")) && !str_contains(text, STR("\n%%")))
        return;
    Splitter splitter = {text.ptr, text.ptr + text.len, out, {0}};
    if (family == FAMILY_YACC)
        split_yacc(&splitter);
    else
        split_lex(&splitter);
    map_free(&splitter.tokens);
}
