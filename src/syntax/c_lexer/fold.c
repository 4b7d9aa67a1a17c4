#include "syntax/c_lexer/fold.h"

#include "base/memory.h"
#include "syntax/c_lexer/skip.h"

enum { MOST_HEAD_TOKENS = 1000, MOST_GROUPS = 64, LONGEST_TYPE_HEAD_BYTES = 200 };

typedef struct {
    const char *start;
    const char *end;
    Directives *directives;
    SkipMethod method;
    long depth;
    long depth_at_group[MOST_GROUPS];
    int groups;
    /* An #if has left the braces unbalanced, as `#ifdef A` / `if (a) {` / `#endif` does. From then
     * on a `}` that stands left of the first statement ends the body, whatever the count says. */
    bool unbalanced;
    const char *opener;
} Folder;

/* Does `struct` at `key` begin the head of a function, as in `struct s *f(void) {`? */
static bool returns_record(const Token *key, const Token *last)
{
    if (last->type != TOKEN_CLOSE_PAREN)
        return false;
    const Token *name = token_partner(last) - 1;
    if (name->type != TOKEN_NAME || name <= key + 1)
        return false;
    /* The parser must see into the braces of `enum e BASE(int) {`. */
    if ((key->type == TOKEN_ENUM || key[-1].type == TOKEN_ENUM) && name == key + 2 &&
        token_is_in_capitals(name))
        return false;
    for (const Token *at = key; at < name; at = token_next(at))
        if (at->type == TOKEN_COLON)
            return false;
    return true;
}

static bool opens_objc_class(const Token *at)
{
    return at[-1].type == TOKEN_OTHER &&
           (token_spells(at, "interface") || token_spells(at, "implementation"));
}

/* At `public` in `Dial : public Widget`, but not in `signals: public slots:`. */
static bool opens_bases(const Token *at, const Token *last)
{
    return at->type == TOKEN_ACCESS && at < last && at[-1].type == TOKEN_COLON &&
           at[-2].type == TOKEN_NAME && at[1].type == TOKEN_NAME &&
           (at + 1 == last || at[2].type != TOKEN_COLON);
}

bool fold_is_safe(const Token *last)
{
    if (last->type == TOKEN_STRING || token_spells(last, "export"))
        return false;
    const Token *at = last;
    for (int steps = 0; steps < MOST_HEAD_TOKENS; steps++, at--) {
        if (at->type == TOKEN_SIGN && token_starts_line(at))
            return true; /* a method of Objective-C */
        if (at->type == TOKEN_NAMESPACE || at->type == TOKEN_TYPEDEF || opens_objc_class(at) ||
            opens_bases(at, last))
            return false;
        bool is_parameter =
            (at[-1].type == TOKEN_LESS || at[-1].type == TOKEN_COMMA) && last - at > 1;
        if (token_is_record_key(at) && !is_parameter) /* as in `template <class T>` */
            return returns_record(at, last);
        if (at->type == TOKEN_END || at->type == TOKEN_SEMICOLON || at->type == TOKEN_ASSIGN ||
            at->type == TOKEN_CLOSE_BRACE || token_opens(at))
            return true;
        if (token_closes(at))
            at = token_partner(at);
    }
    return false;
}

static bool is_blank(char byte)
{
    return (unsigned char)byte <= ' ';
}

/* Reading backward from a `{`: does the statement begin after `byte`? `first` is the first byte of
 * what has been passed. The second line of `struct a` / `: base {` begins none. */
static bool precedes_head(char byte, char first)
{
    return byte == ';' || byte == '{' || byte == '}' || (byte == '\n' && first != ':');
}

/* Does the statement that ends at this `{` begin like `struct s {`? */
static bool opens_type(const char *start, const char *brace)
{
    static const char *const keys[] = {"struct", "union", "class", "enum", "typedef"};
    const char *line = brace;
    while (line > start && is_blank(line[-1]))
        line--;
    for (char first = 0; line > start && !precedes_head(line[-1], first); line--) {
        if (line[-1] == ')' || line[-1] == '=' || brace - line > LONGEST_TYPE_HEAD_BYTES)
            return false;
        if (!is_blank(line[-1]))
            first = line[-1];
    }
    Str head = str_trim((Str){line, (size_t)(brace - line)});
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (str_starts_with(head, str_of(keys[i])))
            return true;
    return false;
}

static bool starts_line(const char *start, const char *at)
{
    while (at > start && at[-1] != '\n' && is_blank(at[-1]))
        at--;
    return at == start || at[-1] == '\n';
}

/* In `#if A` / `return a; }` / `#else` / `return b; }` only the last `}` ends the body. `at` is
 * past one of them. */
static bool other_arm_follows(const Folder *folder, const char *at)
{
    at = skip_blanks(at, folder->end);
    if (at < folder->end && *at == ';')
        at = skip_blanks(at + 1, folder->end);
    return at < folder->end && *at == '#' && directive_read(at, folder->end).type == DIRECTIVE_ELSE;
}

/* Returns false at the #else of `#if A` / `int f(int a) {` / `#else` / `int f(void) {`, where the
 * first body must end so that the second can begin. */
static bool pass_directive(Folder *folder, Directive directive)
{
    bool tracked = folder->groups > 0 && folder->groups <= MOST_GROUPS;
    if (directive.type == DIRECTIVE_IF) {
        if (folder->groups < MOST_GROUPS)
            folder->depth_at_group[folder->groups] = folder->depth;
        folder->groups++;
    } else if (directive.type == DIRECTIVE_ELSE) {
        if (folder->groups == 0)
            return false;
        if (tracked)
            folder->depth = folder->depth_at_group[folder->groups - 1];
    } else if (directive.type == DIRECTIVE_ENDIF && folder->groups > 0) {
        folder->groups--;
        folder->unbalanced |= tracked && folder->depth != folder->depth_at_group[folder->groups];
    }
    directive.nested = true;
    directives_add(folder->directives, directive);
    return true;
}

/* The blanks before `at` on its line; -1 if anything else stands there. */
static long indent_of(const char *start, const char *at)
{
    const char *line = at;
    while (line > start && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    return line == start || line[-1] == '\n' ? at - line : -1;
}

static bool is_outdented(const Folder *folder, const char *brace)
{
    const char *first = folder->opener + 1;
    while (first < brace && is_blank(*first))
        first++;
    long indent = indent_of(folder->start, brace);
    return indent == 0 || (indent > 0 && indent < indent_of(folder->start, first));
}

static bool closes_block(Folder *folder, const char *brace)
{
    if (--folder->depth > 0 && !(folder->unbalanced && is_outdented(folder, brace)))
        return false;
    return folder->groups == 0 || !other_arm_follows(folder, brace + 1);
}

Fold fold_block(Str text, const char *brace, Directives *directives)
{
    Folder folder;
    folder.start = text.ptr;
    folder.end = text.ptr + text.len;
    folder.directives = directives;
    folder.method = skip_best_method();
    folder.opener = brace;
    folder.depth = 1;
    folder.groups = 0;
    folder.unbalanced = false;
    Fold fold = {0};
    const char *at = brace + 1;
    while ((at = skip_to_structure(at, folder.end, folder.method)) < folder.end) {
        const char *after = at;
        if (*at == '{') {
            folder.depth++;
            fold.defines_type = fold.defines_type || opens_type(brace, at);
        } else if (*at == '}') {
            fold.has_brace = closes_block(&folder, at);
            if (fold.has_brace)
                break;
        } else if (*at == '/') {
            after = skip_comment(at, folder.end);
        } else if (*at != '#') {
            after = skip_literal(folder.start, at, folder.end);
        } else if (starts_line(folder.start, at)) {
            Directive directive = directive_read(at, folder.end);
            if (!pass_directive(&folder, directive))
                break;
            after = at + directive.text.len;
        }
        at = after > at ? after : at + 1;
    }
    fold.close = at;
    fold.open_groups = folder.groups;
    return fold;
}
