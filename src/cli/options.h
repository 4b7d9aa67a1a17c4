/* The command line. One table serves the parser, --help, completion and the manual's test. */
#ifndef WEND_CLI_OPTIONS_H
#define WEND_CLI_OPTIONS_H

#include "query/core/query.h"

typedef enum {
    COMMAND_QUERY,
    COMMAND_INDEX,
    COMMAND_STATUS,
    COMMAND_FORGET,
    COMMAND_SERVE,
    COMMAND_HELP,
    COMMAND_VERSION,
} CommandKind;

/* These two follow the order of their option's choices. */
typedef enum { FORMAT_UNSET, FORMAT_TEXT, FORMAT_GREP, FORMAT_JSON, FORMAT_DOT } Format;
typedef enum { COLOUR_UNSET, COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

/* Its text is the arguments' own. */
typedef struct {
    CommandKind command;
    QueryKind kind;   /* QUERY_PLACE without a query flag */
    const char *verb; /* the name of the option that set `command` or `kind`, or NULL */
    Str target;       /* `ptr` is NULL if there is none */

    Str directory;
    Str root;
    Str revision;
    Str index_dir;
    Str theme;
    Str filter;
    Str added;
    Str removed;
    Str compile_commands;
    Strs paths;
    Strs prefer;
    Strs also;
    Str to;
    Strs vias;
    Strs configurations;
    Strs macros; /* "-DSIZE=4" and "-UDEBUG", in order; their text is in `arena` */
    Str machine;
    unsigned format;      /* a Format */
    unsigned colour;      /* a ColourChoice */
    unsigned depth;       /* or 0 */
    unsigned jobs;        /* or 0 */
    unsigned max_columns; /* or 0 */
    unsigned limit;       /* or 0 */
    Arena arena;
    bool no_config;
    unsigned steps; /* or 0 */
    Value value;
    bool no_update;
    bool print;
    bool pick;
    bool explain;
    bool mentions;
    bool indirect;
    bool declarations;
} Options;

typedef enum {
    OPTION_QUERY,   /* `slot` is a QueryKind */
    OPTION_COMMAND, /* `slot` is a CommandKind */
    OPTION_SWITCH,  /* from here on, `slot` is the offset of a field of Options */
    OPTION_TEXT,
    OPTION_LIST,
    OPTION_MACRO, /* a list of words that keep the option's letter */
    OPTION_NUMBER,
    OPTION_CHOICE, /* `value` lists the choices, parted by `|` */
} OptionType;

typedef struct {
    const char *name;
    char letter; /* or 0 */
    OptionType type;
    size_t slot;
    const char *value; /* what it takes, or NULL */
    const char *summary;
} Option;

/* The rows in turn, from 0; NULL past the last. */
const Option *option_at(size_t index);

/* The option that `--name` or `-x` is, or NULL. */
const Option *option_written(Str word);

/* Reads the arguments after the program's name. On failure `options` holds what came before the
 * mistake. Either way, free it. */
bool options_parse(Options *options, int count, char *const *arguments, Error *error);
void options_free(Options *options);

#endif
