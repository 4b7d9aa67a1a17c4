/* The names in the head of a declaration. Any of them may be a macro:
 *
 *     API const list_t *CALL find(key_t key) PURE;
 *
 * So they are gathered until a keyword, a `*`, a `(` or the end shows which is the type and which
 * the declared name. The guesses from how a name is spelled and laid out are made here. */
#ifndef WEND_SYNTAX_C_PARSER_HEAD_WORDS_H
#define WEND_SYNTAX_C_PARSER_HEAD_WORDS_H

#include "syntax/c_parser/parser.h"

enum { HEAD_MOST_WORDS = 8 };

typedef struct {
    Parser *parser;
    Head *head;
    Word words[HEAD_MOST_WORDS]; /* those without parentheses whose part is not yet known */
    size_t count;
    size_t leading;  /* how many of them are macros before a `static`, an `inline` or the like */
    Word last_macro; /* the last name with arguments that was not a function */
    bool has_specifier;
    bool after_pointer;
    int nesting;
} HeadWords;

void head_words_add(HeadWords *words, Word word);

/* At a `static`, an `inline` or the like. */
void head_words_pass_specifier(HeadWords *words);

/* How many of the first words look like macros? */
size_t head_words_count_macros(const HeadWords *words);

/* Takes all the gathered words for attributes. */
void head_words_drop(HeadWords *words);

/* The same, but if there is no type yet, the word that is least like a macro becomes the type. */
void head_words_settle_type(HeadWords *words);

/* At the end of the head: picks the declared name, and the type. Without a name, the head may be
 * the use of a macro. */
void head_words_settle_name(HeadWords *words);

/* For a word with parentheses: is it the declared name, and not a macro? */
bool head_words_is_function(const HeadWords *words, Word word);
bool head_words_is_constructor(const HeadWords *words, Word word);

/* Is this first word, which ends at `after`, a macro that makes a whole declaration by itself? */
bool head_words_stands_alone(const HeadWords *words, Word word, const Token *after);

#endif
