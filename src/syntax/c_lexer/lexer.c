#include "syntax/c_lexer/lexer.h"

#include "base/name_hash.h"
#include "syntax/c_lexer/brackets.h"
#include "syntax/c_lexer/fold.h"
#include "syntax/c_lexer/skip.h"

/* Most of a file is folded. */
enum { FILE_BYTES_PER_TOKEN = 24, BYTES_PER_TOKEN = 3 };

/* How things stood where the current arm of an #if began. */
typedef struct {
    size_t token_count;
    bool is_zero; /* `#if 0`, which may hold prose */
} Arm;

typedef struct {
    Str text;
    const char *at;
    const char *end;
    LexMode mode;
    bool is_cxx;
    uint8_t next_flags;
    Directives *directives;
    Brackets brackets;
    VEC(Arm) arms;
} Lexer;

static inline void emit(Lexer *lexer, TokenType type, const char *end, uint32_t value)
{
    size_t length = (size_t)(end - lexer->at);
    Token token = {lexer->at, value, length < UINT16_MAX ? (uint16_t)length : UINT16_MAX, type,
                   lexer->next_flags};
    brackets_add(&lexer->brackets, token);
    lexer->at = end;
    lexer->next_flags = 0;
}

static void read_literal(Lexer *lexer, const char *quote)
{
    emit(lexer, *quote == '"' ? TOKEN_STRING : TOKEN_CHARACTER,
         skip_literal(lexer->at, quote, lexer->end), 0);
}

static bool is_literal_prefix(Str word)
{
    if (str_ends_with(word, STR("R")))
        word.len--;
    return word.len == 0 || str_equal(word, STR("L")) || str_equal(word, STR("u")) ||
           str_equal(word, STR("U")) || str_equal(word, STR("u8"));
}

/* The first byte after the blanks at `at`, or 0. */
static char next_byte(const Lexer *lexer, const char *at)
{
    at = skip_blanks(at, lexer->end);
    return at < lexer->end ? *at : '\0';
}

/* `a and b`, `not done`. These words are operators only where an operator can stand, since C has
 * `int and;` and a macro may be passed one to paste: `DEFINE_OP(xor)`. */
static bool stands_as_operator(const Lexer *lexer, TokenType type, const char *end)
{
    const Token *before = &vec_last(&lexer->brackets.tokens);
    char next = next_byte(lexer, end);
    bool operand_follows = str_is_name_byte((unsigned char)next) ||
                           str_is_one_of(next, lexer->is_cxx ? "!~'\"(*&+-:[" : "!~'\"");
    if (!operand_follows || lexer->mode == LEX_ASSEMBLY)
        return false;
    if (type == TOKEN_NOT || type == TOKEN_TILDE)
        return !token_is_access(before) && before->type != TOKEN_PASTE &&
               before->type != TOKEN_BUILTIN && before->type != TOKEN_END;
    return before->type == TOKEN_NAME || before->type == TOKEN_GREATER ||
           before->type == TOKEN_STEP || before->type == TOKEN_ELLIPSIS ||
           before->type == TOKEN_OPERATOR ||
           (before->type >= TOKEN_CLOSE_PAREN && before->type <= TOKEN_CHARACTER);
}

/* Keywords of one dialect that code in another uses as names, and `_Atomic`, which has two uses. */
static TokenType type_in_context(const Lexer *lexer, TokenType type, Str word)
{
    const char *end = word.ptr + word.len;
    if (type == TOKEN_TYPEOF && next_byte(lexer, end) != '(')
        return str_equal(word, STR("_Atomic")) ? TOKEN_MODIFIER : TOKEN_NAME;
    if (type == TOKEN_BUILTIN && word.ptr[0] == '_' && next_byte(lexer, end) == ';')
        return TOKEN_NAME; /* `typedef long long __int64;` */
    if (type == TOKEN_MODIFIER && str_equal(word, STR("restrict")) &&
        (str_is_one_of(next_byte(lexer, end), "(=;.") ||
         token_is_access(&vec_last(&lexer->brackets.tokens))))
        return TOKEN_NAME;
    return type;
}

static TokenType type_of_word(const Lexer *lexer, Str word, uint32_t hash)
{
    TokenType type = token_type_of_hashed(word, hash);
    if (type == TOKEN_NAME || (type >= TOKEN_CLASS && !lexer->is_cxx))
        return TOKEN_NAME;
    if (type > TOKEN_NAME)
        return type_in_context(lexer, type, word);
    return stands_as_operator(lexer, type, word.ptr + word.len) ? type : TOKEN_NAME;
}

static void read_word(Lexer *lexer)
{
    const char *at = skip_name(lexer->at, lexer->end);
    Str word = {lexer->at, (size_t)(at - lexer->at)};
    uint32_t hash = name_hash(word.ptr, word.len, (size_t)(lexer->end - word.ptr));
    if (at < lexer->end && (*at == '"' || *at == '\'') && is_literal_prefix(word))
        read_literal(lexer, at);
    else
        emit(lexer, type_of_word(lexer, word, hash), at, hash);
}

static void read_number(Lexer *lexer)
{
    const char *at = skip_name(lexer->at, lexer->end);
    while (lexer->end - at > 1 && ((*at == '.' && at[1] != '.') ||
                                   (*at == '\'' && str_is_name_byte((unsigned char)at[1]))))
        at = skip_name(at + 1, lexer->end);
    emit(lexer, TOKEN_NUMBER, at, 0);
}

static const Token *innermost_open(const Lexer *lexer)
{
    const Brackets *brackets = &lexer->brackets;
    return brackets->open.len ? &brackets->tokens.items[vec_last(&brackets->open)] : NULL;
}

static void close_opened_since(Lexer *lexer, size_t token_count, bool braces_too)
{
    Brackets *brackets = &lexer->brackets;
    while (brackets->open.len && vec_last(&brackets->open) >= token_count &&
           (braces_too || innermost_open(lexer)->type != TOKEN_OPEN_BRACE))
        brackets_force_close(brackets, lexer->at);
}

/* Each arm of an #if starts with the brackets that were open at the #if, so that in `#if A` /
 * `f(a,` /
 * `#else` / `g(b,` / `#endif` / `c)` one `)` is enough. */
static void follow_arms(Lexer *lexer, const Directive *directive)
{
    Arm arm = {lexer->brackets.tokens.len, str_starts_with(directive->subject, STR("0"))};
    if (directive->type == DIRECTIVE_IF) {
        vec_push(&lexer->arms, arm);
    } else if (directive->type == DIRECTIVE_ELSE && lexer->arms.len) {
        close_opened_since(lexer, vec_last(&lexer->arms).token_count, true);
        brackets_reopen(&lexer->brackets, vec_last(&lexer->arms).token_count);
        arm.token_count = lexer->brackets.tokens.len;
        vec_last(&lexer->arms) = arm;
    } else if (directive->type == DIRECTIVE_ENDIF && lexer->arms.len) {
        if (vec_last(&lexer->arms).is_zero)
            close_opened_since(lexer, vec_last(&lexer->arms).token_count, false);
        lexer->arms.len--;
    }
}

static void read_directive(Lexer *lexer)
{
    Directive directive = directive_read(lexer->at, lexer->end);
    const Token *opener = innermost_open(lexer);
    directive.nested =
        opener && opener[-1].type != TOKEN_STRING && !token_spells(opener - 1, "export");
    follow_arms(lexer, &directive);
    if (lexer->directives)
        directives_add(lexer->directives, directive);
    lexer->at += directive.text.len;
}

static void read_folded_block(Lexer *lexer)
{
    Fold fold = fold_block(lexer->text, lexer->at, lexer->directives);
    lexer->next_flags |= TOKEN_FOLDED | (fold.defines_type ? TOKEN_FOLDS_TYPE : 0);
    emit(lexer, TOKEN_OPEN_BRACE, lexer->at + 1, 0);
    lexer->at = fold.close;
    emit(lexer, TOKEN_CLOSE_BRACE, fold.close + fold.has_brace, 0);
    if (!fold.has_brace)
        lexer->next_flags = TOKEN_STARTS_LINE; /* an #else has ended it */
    for (int i = 0; i < fold.open_groups; i++)
        vec_push(&lexer->arms, (Arm){.token_count = lexer->brackets.tokens.len});
}

static TokenType single_byte_type(char byte)
{
    static const uint8_t types[128] = {
        ['('] = TOKEN_OPEN_PAREN,  ['['] = TOKEN_OPEN_SQUARE,  ['{'] = TOKEN_OPEN_BRACE,
        [')'] = TOKEN_CLOSE_PAREN, [']'] = TOKEN_CLOSE_SQUARE, ['}'] = TOKEN_CLOSE_BRACE,
        [';'] = TOKEN_SEMICOLON,   [','] = TOKEN_COMMA,        ['.'] = TOKEN_DOT,
        [':'] = TOKEN_COLON,       ['?'] = TOKEN_QUESTION,     ['<'] = TOKEN_LESS,
        ['>'] = TOKEN_GREATER,     ['*'] = TOKEN_STAR,         ['&'] = TOKEN_AMPERSAND,
        ['='] = TOKEN_ASSIGN,      ['+'] = TOKEN_SIGN,         ['-'] = TOKEN_SIGN,
        ['!'] = TOKEN_NOT,         ['~'] = TOKEN_TILDE,        ['/'] = TOKEN_ARITHMETIC,
        ['%'] = TOKEN_ARITHMETIC,  ['^'] = TOKEN_ARITHMETIC,   ['|'] = TOKEN_ARITHMETIC,
        ['#'] = TOKEN_HASH,
    };
    return types[byte & 0x7f] ? types[byte & 0x7f] : TOKEN_OTHER;
}

/* The type of an operator that is one byte twice over, or TOKEN_END. */
static TokenType doubled_type(char byte)
{
    static const uint8_t types[128] = {
        [':'] = TOKEN_SCOPE, ['&'] = TOKEN_AND,        ['|'] = TOKEN_COMPARE, ['+'] = TOKEN_STEP,
        ['-'] = TOKEN_STEP,  ['<'] = TOKEN_ARITHMETIC, ['#'] = TOKEN_PASTE,
    };
    return types[byte & 0x7f];
}

static void read_punctuation(Lexer *lexer)
{
    const char *at = lexer->at;
    TokenType type = single_byte_type(*at);
    int second = type > TOKEN_COMMA && lexer->end - at > 1 ? at[1] : 0;
    int third = second && lexer->end - at > 2 ? at[2] : 0;
    if (second == *at && third == '=' && (*at == '<' || *at == '>'))
        emit(lexer, TOKEN_UPDATE, at + 3, 0);
    else if (*at == '.' && second == '.' && third == '.')
        emit(lexer, TOKEN_ELLIPSIS, at + 3, 0);
    else if (second == *at && doubled_type(*at))
        emit(lexer, doubled_type(*at), at + 2, 0);
    else if (*at == '-' && second == '>')
        emit(lexer, TOKEN_ARROW, at + 2, 0);
    else if (second == '=' && strchr("=!<>", *at))
        emit(lexer, TOKEN_COMPARE, at + 2, 0);
    else if (second == '=' && strchr("+-*/%&|^", *at))
        emit(lexer, TOKEN_UPDATE, at + 2, 0);
    else
        emit(lexer, type, at + 1, 0);
}

static void read_next(Lexer *lexer)
{
    unsigned char byte = (unsigned char)*lexer->at;
    if (byte <= ' ' || byte == '\\') {
        lexer->next_flags |= byte == '\n' ? TOKEN_STARTS_LINE : 0;
        lexer->at++;
    } else if (str_is_name_byte(byte)) {
        if (byte >= '0' && byte <= '9')
            read_number(lexer);
        else
            read_word(lexer);
    } else if (byte == '"' || byte == '\'') {
        read_literal(lexer, lexer->at);
    } else if (byte == '#' && lexer->mode != LEX_DIRECTIVE &&
               (lexer->next_flags & TOKEN_STARTS_LINE)) {
        read_directive(lexer);
    } else if (byte == '{' && lexer->mode == LEX_FILE &&
               fold_is_safe(&vec_last(&lexer->brackets.tokens))) {
        read_folded_block(lexer);
    } else {
        const char *after = byte == '/' ? skip_comment(lexer->at, lexer->end) : lexer->at;
        if (after > lexer->at)
            lexer->at = after;
        else
            read_punctuation(lexer);
    }
}

TokenRange lexer_run(Str text, LexMode mode, bool is_cxx, Directives *directives, Arena *arena)
{
    if (!text.ptr)
        text = STR("");
    Lexer lexer = {.text = text,
                   .at = text.ptr,
                   .end = text.ptr + text.len,
                   .mode = mode,
                   .is_cxx = is_cxx,
                   .next_flags = mode == LEX_BLOCK ? 0 : TOKEN_STARTS_LINE,
                   .directives = directives};
    brackets_begin(&lexer.brackets,
                   text.len / (mode == LEX_FILE ? FILE_BYTES_PER_TOKEN : BYTES_PER_TOKEN));
    if (mode == LEX_BLOCK)
        brackets_add(&lexer.brackets, (Token){text.ptr - 1, 0, 1, TOKEN_OPEN_BRACE, 0});
    while (lexer.at < lexer.end && lexer.brackets.tokens.len < LEXER_MOST_TOKENS)
        read_next(&lexer);
    vec_free(&lexer.arms);
    return brackets_finish(&lexer.brackets, lexer.at < lexer.end ? lexer.at : lexer.end, arena);
}

static void read_grammar_code(Lexer *lexer)
{
    while (lexer->at < lexer->end && lexer->brackets.tokens.len < LEXER_MOST_TOKENS)
        read_next(lexer);
    while (lexer->brackets.open.len)
        brackets_force_close(&lexer->brackets, lexer->at);
    lexer->arms.len = 0;
    emit(lexer, TOKEN_SEMICOLON, lexer->at, 0);
}

/* The action's end is known already, so fold_block() is called only for the directives in it. */
static void read_grammar_action(Lexer *lexer)
{
    bool has_braces = *lexer->at == '{' && lexer->end[-1] == '}' && lexer->text.len > 1;
    fold_block(lexer->text, lexer->at, lexer->directives);
    lexer->next_flags |= TOKEN_FOLDED;
    emit(lexer, TOKEN_OPEN_BRACE, lexer->at + 1, 0);
    lexer->at = lexer->end - has_braces;
    emit(lexer, TOKEN_CLOSE_BRACE, lexer->end, 0);
}

TokenRange lexer_run_grammar(GrammarParts *parts, Directives *directives, Arena *arena)
{
    Lexer lexer = {.at = "", .mode = LEX_FILE, .is_cxx = true, .directives = directives};
    brackets_begin(&lexer.brackets, parts->len);
    vec_each (GrammarPart, part, parts) {
        size_t before = lexer.brackets.tokens.len;
        lexer.text = part->text;
        lexer.at = part->text.ptr;
        lexer.end = part->text.ptr + part->text.len;
        lexer.next_flags = TOKEN_STARTS_LINE;
        if (part->type == GRAMMAR_ACTION)
            read_grammar_action(&lexer);
        else if (part->type < GRAMMAR_ACTION)
            read_grammar_code(&lexer);
        else
            emit(&lexer, TOKEN_NAME, lexer.end, token_hash(part->text));
        part->token_count = (uint32_t)(lexer.brackets.tokens.len - before);
    }
    vec_free(&lexer.arms);
    return brackets_finish(&lexer.brackets, lexer.at, arena);
}
