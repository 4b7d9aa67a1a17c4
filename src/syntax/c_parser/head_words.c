#include "syntax/c_parser/head_words.h"

#include "base/memory.h"

static bool is_one_token(Word word)
{
    return word.first == word.name && word.end == word.name + 1;
}

static MacroLikeness likeness(Word word)
{
    return is_one_token(word) ? token_macro_likeness(word.name) : LIKENESS_NONE;
}

void head_words_add(HeadWords *words, Word word)
{
    if (words->count == HEAD_MOST_WORDS) {
        parser_hush(words->words[0].first, words->words[0].end);
        memmove(words->words, words->words + 1, --words->count * sizeof(Word));
        words->leading -= words->leading > 0;
    }
    words->words[words->count++] = word;
}

size_t head_words_count_macros(const HeadWords *words)
{
    size_t count = 0;
    while (count < words->count && likeness(words->words[count]) != LIKENESS_NONE)
        count++;
    return count;
}

void head_words_pass_specifier(HeadWords *words)
{
    words->has_specifier = true;
    words->leading = head_words_count_macros(words);
}

/* Keeps all the words from ctags, but for the last part of `type`, which may be NULL. */
static void hush_words(HeadWords *words, const Word *type)
{
    for (size_t i = 0; i < words->count; i++)
        parser_hush(words->words[i].first, words->words[i].end);
    if (type)
        parser_unhush(type->name);
    words->count = words->leading = 0;
}

void head_words_drop(HeadWords *words)
{
    hush_words(words, NULL);
}

/* Among equals the later wins, as in `API DWORD`; but the first in `__u32 __user`. */
static const Word *likeliest_type(const HeadWords *words)
{
    const Word *type = NULL;
    size_t first = words->leading < words->count ? words->leading : 0;
    for (const Word *word = words->words + first; word < words->words + words->count; word++)
        if (!type || likeness(*word) < likeness(*type) ||
            (likeness(*word) != LIKENESS_RESERVED && likeness(*word) == likeness(*type)))
            type = word;
    return type ? type : words->last_macro.name ? &words->last_macro : NULL;
}

void head_words_settle_type(HeadWords *words)
{
    Head *head = words->head;
    const Word *type = head->has_type ? NULL : likeliest_type(words);
    if (type) {
        head->decl.type = type->first;
        head->has_type = true;
    }
    hush_words(words, type);
}

/* `__packed`, `ATTRIBUTE_UNUSED`, and the `DUMMYUNIONNAME` that stands for nothing. */
static bool is_named_like_attribute(Word word)
{
    static const char *const parts[] = {"packed", "PACKED", "ATTRIBUTE", "DEPRECATED", "DUMMY"};
    for (size_t i = 0; likeness(word) != LIKENESS_NONE && i < COUNT_OF(parts); i++)
        if (str_contains(token_text(word.name), str_of(parts[i])))
            return true;
    return false;
}

/* `struct s { ... } __cold;` declares no variable, and `struct { ... } __packed;` no member. */
static bool only_attributes_follow_record(const HeadWords *words)
{
    const Head *head = words->head;
    if (!head->decl.record || head->is_typedef || (head->decl.flags & DECL_STATIC) ||
        !words->count || words->after_pointer)
        return false;
    Word first = words->words[0];
    Word last = words->words[words->count - 1];
    if (last.end->type != TOKEN_SEMICOLON)
        return false;
    if (is_named_like_attribute(first) && is_named_like_attribute(last))
        return true;
    return head->decl.record->name.len && words->parser->context == CONTEXT_NAMESPACE &&
           likeness(first) == LIKENESS_RESERVED && likeness(last) == LIKENESS_RESERVED;
}

/* Is the word at `later` likelier to be the declared name than that at `best`? `first` is the first
 * that can be the name. */
static bool is_likelier_name(const HeadWords *words, size_t first, size_t best, size_t later)
{
    const Head *head = words->head;
    const Token *name = words->words[later].name;
    const Token *rival = words->words[best].name;
    MacroLikeness mine = likeness(words->words[later]);
    MacroLikeness theirs = likeness(words->words[best]);
    if (mine < theirs || mine == LIKENESS_NONE)
        return true;
    /* In `API size_t LIMIT;` the rival is the type, though only a macro stands before it. */
    bool may_be_type = first == 1 && best == 1 && likeness(words->words[0]) > theirs;
    if (mine == LIKENESS_CAPITALS && may_be_type)
        return true;
    if (mine == theirs && head->is_typedef && !head->decl.record)
        return true;
    if (mine != LIKENESS_RESERVED || (theirs != LIKENESS_RESERVED && !may_be_type))
        return false;
    if (theirs == LIKENESS_RESERVED && token_is_in_capitals(rival) != token_is_in_capitals(name))
        return token_is_in_capitals(rival);
    return parse_is_likelier_name(words->parser, name, rival);
}

/* The index of the first word that can be the name: one before it must be the type. */
static size_t first_possible_name(const HeadWords *words)
{
    /* `LIST(int) items` */
    bool macro_is_type = words->last_macro.name && words->count == 1 &&
                         words->words[0].first > words->last_macro.first &&
                         (likeness(words->words[0]) != LIKENESS_RESERVED ||
                          words->parser->context == CONTEXT_PARAMETER);
    if (words->head->has_type || macro_is_type)
        return 0;
    return words->count > words->leading + 1 ? words->leading + 1 : 1;
}

/* `register i;` and `static count = 0;` are of type int in old C. */
static bool has_implicit_type(const HeadWords *words)
{
    return words->has_specifier && words->count == 1 && !words->parser->unit->is_cxx &&
           likeness(words->words[0]) == LIKENESS_NONE && !words->last_macro.name &&
           words->parser->context != CONTEXT_PARAMETER &&
           words->parser->context != CONTEXT_RECORD &&
           (words->words[0].end->type == TOKEN_SEMICOLON ||
            words->words[0].end->type == TOKEN_COMMA || words->words[0].end->type == TOKEN_ASSIGN);
}

void head_words_settle_name(HeadWords *words)
{
    Head *head = words->head;
    head->has_type |= has_implicit_type(words);
    size_t first = first_possible_name(words);
    /* `uint32_t : 4;` */
    bool is_padding = words->count == 1 && words->words[0].end->type == TOKEN_COLON &&
                      words->parser->context == CONTEXT_RECORD;
    if (only_attributes_follow_record(words)) {
        head_words_drop(words);
    } else if (words->count > first) {
        size_t best = first;
        for (size_t i = first + 1; i < words->count; i++)
            best = is_likelier_name(words, first, best, i) ? i : best;
        if (best + 1 < words->count)
            parser_hush(words->words[best + 1].first, words->words[words->count - 1].end);
        words->count = best;
        head->name = words->words[best];
        head_words_settle_type(words);
    } else if (words->parser->context == CONTEXT_PARAMETER || is_padding) {
        head_words_settle_type(words);
    } else if (words->last_macro.name) {
        head->macro = words->last_macro;
    } else if (words->count) {
        head->macro = words->words[0];
    }
}

bool head_words_is_constructor(const HeadWords *words, Word word)
{
    if (word.name[-1].type == TOKEN_SCOPE) {
        const Token *owner = word.name - 2;
        const Token *less = owner->type == TOKEN_GREATER ? token_angles_start(owner) : NULL;
        return str_equal(token_text(less ? less - 1 : owner), token_text(word.name));
    }
    const Decl *scope = words->parser->scope;
    if (scope->kind == KIND_NONE && scope->parent)
        scope = scope->parent;
    return words->parser->context == CONTEXT_RECORD &&
           str_equal(scope->name, token_text(word.name));
}

/* Can this token follow the parameters of a function? */
static bool may_follow_parameters(const Token *after)
{
    if (after->type == TOKEN_ASSIGN)
        return token_spells(after + 1, "0") || after[1].type == TOKEN_DEFAULT ||
               after[1].type == TOKEN_DELETE;
    if (after->type == TOKEN_OPEN_SQUARE)
        return after[1].type == TOKEN_OPEN_SQUARE; /* an attribute */
    return after->type != TOKEN_OPEN_PAREN && after->type != TOKEN_STAR && after->type != TOKEN_DOT;
}

/* Can it follow nothing else, as in `size() const {`? */
static bool only_follows_parameters(const Token *after)
{
    if (after->type == TOKEN_CONST)
        return after[1].type != TOKEN_NAME || token_macro_likeness(after + 1) != LIKENESS_NONE;
    return after->type == TOKEN_NOEXCEPT || after->type == TOKEN_ARROW;
}

/* Does the name come later, as in `int __printf(1, 2) log(...)`? */
static bool name_follows(const Token *after)
{
    if (after->type == TOKEN_BUILTIN || token_is_record_key(after))
        return true;
    return after->type == TOKEN_NAME && token_macro_likeness(after) == LIKENESS_NONE &&
           !token_spells(after, "override") && !token_spells(after, "final") &&
           !token_spells(after, "requires");
}

/* `EXPORT(char *) copy(`: a macro around the type of the function that follows. */
static bool wraps_return_type(Word word)
{
    const Token *next = token_next(word.call);
    if (next->type != TOKEN_NAME || next[1].type != TOKEN_OPEN_PAREN ||
        likeness(word) != LIKENESS_CAPITALS || word.call->value == 1 ||
        token_item(word.call, 1, SPLIT_TYPES).first || parse_list_names_parameter(word.call))
        return false;
    if (parse_list_look(next + 1) == LOOKS_LIKE_VALUES ||
        (token_macro_likeness(next) != LIKENESS_NONE && !parse_list_names_parameter(next + 1)))
        return false;
    ListLook look = parse_list_look(word.call);
    return look == LOOKS_LIKE_PARAMETERS || (look == LOOKS_LIKE_EITHER && !token_starts_line(next));
}

/* With no type before it, a name and parentheses are mostly a macro. The exceptions:
 *
 *     main(argc, argv) char **argv; {        old C, where the type is int
 *     EXPORT(int) open(path_t);              a macro makes the type, perhaps on the line before */
static bool is_untyped_function(const HeadWords *words, Word word, ListLook look)
{
    const Token *after = token_next(word.call);
    const Word *macro = &words->last_macro;
    if ((words->parser->context != CONTEXT_NAMESPACE && !macro->name) || look == LOOKS_LIKE_VALUES)
        return false;
    if (macro->name && (wraps_return_type(*macro) || only_follows_parameters(after) ||
                        (likeness(word) != LIKENESS_CAPITALS && !name_follows(after) &&
                         parse_list_names_parameter(word.call))))
        return true;
    if (likeness(word) != LIKENESS_NONE)
        return false;
    if (after->type == TOKEN_OPEN_BRACE || parse_old_style_body(words->parser, word.call, after) ||
        (look == LOOKS_LIKE_PARAMETERS && parse_shares_body(words->parser, after)))
        return true;
    if (look == LOOKS_LIKE_EITHER)
        return macro->name && words->head->is_extern;
    return macro->name || (word.first[-1].type == TOKEN_CLOSE_PAREN &&
                           (!token_starts_line(after) ||
                            parse_continues_line(words->parser->unit, word.name, after)));
}

/* `int count ATTRIBUTE(x)`: do the gathered words end with a name, and have a type before it? */
static bool has_type_and_name(const HeadWords *words)
{
    size_t first = words->head->has_type ? 0 : words->leading + 1;
    return words->count > first && likeness(words->words[words->count - 1]) == LIKENESS_NONE;
}

/* For a word that looks like a macro, after something that may be a type. */
static bool is_macro_like_function(const HeadWords *words, Word word, ListLook look)
{
    const Token *after = token_next(word.call);
    bool is_reserved = likeness(word) == LIKENESS_RESERVED;
    bool is_empty = word.call->value == 1;
    bool has_type =
        words->head->has_type || likeness(words->words[words->count - 1]) == LIKENESS_NONE;
    bool is_proven =
        (look == LOOKS_LIKE_PARAMETERS && (!is_empty || is_reserved)) ||
        only_follows_parameters(after) ||
        ((has_type || is_reserved) && parse_list_names_parameter(word.call)) ||
        (is_reserved && (after->type == TOKEN_OPEN_BRACE || words->head->decl.templates));
    if (is_proven && look != LOOKS_LIKE_VALUES)
        return true;
    if (has_type_and_name(words) || (name_follows(after) && !token_starts_line(after)))
        return false;
    if (look != LOOKS_LIKE_VALUES)
        return look == LOOKS_LIKE_PARAMETERS || has_type ||
               (is_reserved && words->parser->context == CONTEXT_BLOCK);
    /* `Lock __guard(&mutex);` constructs a variable. */
    if (!words->parser->unit->is_cxx || name_follows(after))
        return false;
    if (!is_reserved)
        return has_type;
    return words->parser->context != CONTEXT_RECORD &&
           (after->type == TOKEN_SEMICOLON || after->type == TOKEN_COMMA);
}

bool head_words_is_function(const HeadWords *words, Word word)
{
    if (!is_one_token(word) || head_words_is_constructor(words, word))
        return true;
    const Token *after = token_next(word.call);
    /* `void format(1, 2) log(...)`; but in C++ `T name(1, 2);` constructs a variable. */
    if (!may_follow_parameters(after) || (parse_list_has_literal(word.call) && name_follows(after)))
        return false;
    bool has_type = words->head->has_type;
    if (token_is_in_capitals(word.name)) {
        if (!has_type && !words->count) /* `COMMAND(run) {` */
            return false;
        if (has_type && words->count && !words->parser->unit->is_cxx &&
            parse_list_look(word.call) == LOOKS_LIKE_VALUES) /* `int x SEC("y")` */
            return false;
    }
    if (likeness(word) == LIKENESS_NONE && (has_type || words->count))
        return true;
    /* A struct of C has no methods: `uint16_t PADDED(status);` */
    if (wraps_return_type(word) ||
        (words->parser->context == CONTEXT_RECORD && !words->parser->unit->is_cxx))
        return false;
    /* `struct s { ... } __aligned(8);` but `struct Guard { ... } __guard(this);` */
    if (words->head->decl.record && !words->after_pointer)
        return words->parser->context == CONTEXT_BLOCK && words->parser->unit->is_cxx &&
               !words->count;
    ListLook look = parse_list_look(word.call);
    return has_type || words->count ? is_macro_like_function(words, word, look)
                                    : is_untyped_function(words, word, look);
}

/* Is this a line of just `MACRO(...)`, with no function's name, body or `;` to follow? */
static bool is_macro_line(const Token *name)
{
    if (name->type != TOKEN_NAME || name[1].type != TOKEN_OPEN_PAREN || !token_starts_line(name) ||
        !token_is_in_capitals(name))
        return false;
    const Token *after = token_next(name + 1);
    if (token_ends_group(after))
        return true;
    if (after->type == TOKEN_NAME && !token_is_in_capitals(after) && parse_word(after).call)
        return false;
    return token_starts_line(after) && token_is_word(after);
}

/* Is this a line of just `MACRO`, and not the type of a name on the next? */
static bool is_bare_macro_line(Word word)
{
    const Token *after = word.end;
    if (!is_one_token(word) || !token_starts_line(word.first) || !token_starts_line(after))
        return false;
    if (token_is_in_capitals(word.name) && is_macro_line(after))
        return true;
    if (likeness(word) != LIKENESS_CAPITALS)
        return false;
    if (after->type != TOKEN_NAME)
        return token_is_keyword(after) || token_ends_group(after);
    /* `HRESULT` and then `Window::draw(`, or `LIMIT_T` and then `limits[4] =` */
    const Token *end = parse_word(after).end;
    return end->type != TOKEN_OPEN_PAREN && end->type != TOKEN_SEMICOLON &&
           end->type != TOKEN_OPEN_SQUARE && end->type != TOKEN_COMMA;
}

/* `TEST(a, b) ATTRIBUTE {`: do only macros in capitals lie between `at` and a body? */
static bool attributes_lead_to_body(const Token *at)
{
    for (int count = 0;
         count < HEAD_MOST_WORDS && at->type == TOKEN_NAME && token_is_in_capitals(at); count++)
        at = token_past_call(at);
    return at->type == TOKEN_OPEN_BRACE;
}

bool head_words_stands_alone(const HeadWords *words, Word word, const Token *after)
{
    const Head *head = words->head;
    if (head->has_type || words->count || head->decl.templates || head->is_typedef ||
        words->parser->context == CONTEXT_PARAMETER)
        return false;
    if (!word.call)
        return word.first == head->start && words->parser->context != CONTEXT_BLOCK &&
               is_bare_macro_line(word);
    if ((word.first != head->start && likeness(word) != LIKENESS_CAPITALS) ||
        after->type == TOKEN_STAR || wraps_return_type(word))
        return false;
    return token_starts_line(after) ||
           (after->type == TOKEN_NAME && attributes_lead_to_body(after)) ||
           (after->type == TOKEN_NAME && after[1].type == TOKEN_OPEN_PAREN &&
            token_macro_likeness(after) == LIKENESS_CAPITALS &&
            !wraps_return_type(parse_word(after)));
}
