/* A row of the table of languages: which files are the language's, and how its text is written.
 * Every list in a row is of words separated by spaces, and may be NULL. */
#ifndef WEND_SYNTAX_TEXT_LANGUAGE_H
#define WEND_SYNTAX_TEXT_LANGUAGE_H

#include "base/arena.h"

/* How much of a language wend reads by itself. */
typedef enum {
    FAMILY_OTHER,    /* definitions and scopes are as ctags reports them */
    FAMILY_C,        /* C */
    FAMILY_CXX,      /* C++ */
    FAMILY_C_OR_CXX, /* a header or an included fragment: its text decides */
    FAMILY_ASSEMBLY, /* passes through the C preprocessor */
    FAMILY_OBJC,     /* Objective-C, with or without C++ */
    FAMILY_YACC,     /* a grammar with C or C++ in it */
    FAMILY_LEX,      /* a scanner's patterns, likewise */
} Family;

enum {
    LANGUAGE_PROSE = 1 << 0,        /* a document: every name in it is a mention */
    LANGUAGE_DATA = 1 << 1,         /* what ctags finds in it is keys or headings, not symbols */
    LANGUAGE_PREPROCESSED = 1 << 2, /* has the directives of the C preprocessor */
    LANGUAGE_SIGILS = 1 << 3,       /* `$` is punctuation, not a part of a name */
    LANGUAGE_BARE_ESCAPES = 1 << 4, /* outside strings too, a backslash quotes the next byte */
    LANGUAGE_ANY_CASE = 1 << 5,     /* keywords, listed in lower case, match in any case */
    LANGUAGE_DIGIT_QUOTES = 1 << 6, /* 1'000 is a number */
};

enum {
    QUOTE_COMMENT = 1 << 0,    /* else it is a string */
    QUOTE_ESCAPES = 1 << 1,    /* a backslash quotes the next byte */
    QUOTE_LINES = 1 << 2,      /* may span lines; else it ends with its line at the latest */
    QUOTE_NESTS = 1 << 3,      /* each `open` inside needs its own `close` */
    QUOTE_WORD_START = 1 << 4, /* opens only after a blank or `;` */
    QUOTE_LINE_START = 1 << 5, /* opens only with nothing but blanks before it on its line */
    QUOTE_CHARACTER = 1 << 6,  /* holds one character or escape; else `open` is punctuation */
    QUOTE_PATTERN = 1 << 7,    /* a regular expression: opens only where an operand is due */
    QUOTE_HERE = 1 << 8,       /* a here-document: `open`, a word, and the lines up to that word */
    QUOTE_INDENTED = 1 << 9,   /* `open` alone on a line, and the indented block below it */
    QUOTE_FORMAT = 1 << 10,    /* a doubled hole opener is text, and a hole ends at `:` or `!` */
    QUOTE_MACRO = 1 << 11,     /* opens only early in `name!(`, and a hole holds one name */
};

/* In `open`, a run of `fence` bytes, perhaps empty; in `close`, the same run again. */
#define QUOTE_FENCE "\1"
enum { QUOTE_FENCE_ANY = 1 }; /* a `fence` of any bytes */

/* One way to write a comment or a string. The first that fits is taken. */
typedef struct {
    const char *open;  /* NULL ends a list of quotes */
    const char *close; /* NULL for the end of the line */
    unsigned flags;
    char fence;
    const char *prefixes; /* if given, one of these names stands right before `open` */
    const char *holes;    /* what opens code inside: ends in a bracket, or a name follows it */
} Quote;

/* A keyword that the name of a definition follows. */
typedef struct {
    const char *keyword; /* NULL ends a list of definers */
    uint8_t kind;        /* a Kind */
} Definer;

typedef struct Dialect Dialect;

typedef struct Language {
    const char *name; /* as people write it, and as the index and the settings name it */
    Family family;
    unsigned flags;
    const char *ctags;        /* the name of its parser in ctags; NULL if there is none */
    const Definer *definers;  /* for a language that ctags lacks: see definers.h */
    const char *extensions;   /* without the dot */
    const char *file_names;   /* each matches alone, and before a dot: `Kconfig.debug` */
    const char *interpreters; /* as in a `#!` line, without a version */
    const Quote *quotes;
    const char *keywords;
    const char *types;
    const char *name_marks; /* punctuation that may go on a name, as in `foo-bar` and `empty?` */
    const char *prefix;     /* what other languages put before the names that it defines */
    const char *implied;    /* globs over `FILE/KIND/NAME`: what it or its tools use unspelled */
    const Dialect *dialect; /* how to find its scopes, if not through its tags: see scopes.h */
} Language;

/* The other spelling of a name that `language` defines: with its `prefix`, or without. Empty if
 * there is none. `language` may be NULL. */
Str language_alias(const Language *language, Str name, Arena *arena);

/* Is such a file compiled by itself, so that no other sees its statics and macros? Not a grammar of
 * yacc, whose tokens other files see through the header that is made from it. */
bool language_is_unit(Str path);

static inline Family language_family(const Language *language)
{
    return language ? language->family : FAMILY_OTHER;
}

static inline bool language_has(const Language *language, unsigned flag)
{
    return language && (language->flags & flag);
}

#endif
