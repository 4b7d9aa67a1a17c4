/* What a name is, in a few lines: its code, then its kind, place, type, value and condition, its
 * comment, and what it expands to. The tree's text stands only in code, which no client renders. */
#include "lsp/handlers.h"

#include "lsp/kinds.h"
#include "query/browser/inspect.h"

#include <ctype.h>

enum {
    CODE_LINES_MAX = 12,
    COMMENT_LINES_MAX = 40,
    LINE_BYTES_MAX = 300,
    SITES_MAX = 3, /* that are searched for a comment */
};

typedef struct {
    Buffer text;
    bool is_markdown;
    Str language;
} HoverText;

/* One more backquote than any run of them in `code`. */
static void add_fence(HoverText *hover, Str code, size_t least)
{
    for (size_t i = 0, run = 0; i < code.len; i++) {
        run = code.ptr[i] == '`' ? run + 1 : 0;
        least = run < least ? least : run + 1;
    }
    while (hover->is_markdown && least-- > 0)
        vec_push(&hover->text, '`');
}

/* Cuts it short, and puts blanks for control characters. */
static void add_line(HoverText *hover, Str line)
{
    size_t end = line.len < LINE_BYTES_MAX ? line.len : LINE_BYTES_MAX;
    while (end > 0 && end < line.len && (line.ptr[end] & 0xc0) == 0x80)
        end--;
    for (size_t i = 0; i < end; i++)
        vec_push(&hover->text,
                 (unsigned char)line.ptr[i] < ' ' && line.ptr[i] != '\t' ? (char)' ' : line.ptr[i]);
    buffer_add(&hover->text, end < line.len ? STR(" ...") : STR(""));
}

static void add_span(HoverText *hover, Str code)
{
    Str padding = hover->is_markdown && str_contains(code, STR("`")) ? STR(" ") : STR("");
    add_fence(hover, code, 1);
    buffer_add(&hover->text, padding);
    add_line(hover, code);
    buffer_add(&hover->text, padding);
    add_fence(hover, code, 1);
}

static void end_line(HoverText *hover)
{
    buffer_add(&hover->text, hover->is_markdown ? STR("  \n") : STR("\n"));
}

static void add_fact(HoverText *hover, const char *label, Str code)
{
    if (code.len == 0)
        return;
    buffer_printf(&hover->text, "%s: ", label);
    add_span(hover, code);
    end_line(hover);
}

/* Without the indent of its first line. */
static void add_block(HoverText *hover, Str code, size_t most_lines)
{
    Str trimmed = str_trim(code);
    if (trimmed.len == 0)
        return;
    Str indent = str_after_last((Str){code.ptr, (size_t)(trimmed.ptr - code.ptr)}, '\n');
    buffer_add(&hover->text, hover->text.len ? STR("\n") : STR(""));
    add_fence(hover, code, 3);
    if (hover->is_markdown)
        buffer_printf(&hover->text, "%.*s\n", STR_ARG(hover->language));
    for (size_t i = 0; trimmed.len > 0 && i < most_lines; i++) {
        Str line = str_without_prefix(str_take(&trimmed, '\n'), indent);
        add_line(hover, str_slice(line, 0, line.len - str_ends_with(line, STR("\r"))));
        vec_push(&hover->text, '\n');
    }
    buffer_add(&hover->text, trimmed.len ? STR("...\n") : STR(""));
    add_fence(hover, code, 3);
    buffer_add(&hover->text, hover->is_markdown ? STR("\n") : STR(""));
}

/* A function's text up to its body, or to the end of the line on which its parameters end. */
static Str head_of(const Row *row)
{
    LineCursor lines = {.text = row->body};
    uint32_t first = row->first_line ? row->first_line : row->line;
    size_t at = lines_at_number(&lines, row->line - first + 1).start + row->column - 1;
    for (long depth = 0; at < row->body.len; at++) {
        char byte = row->body.ptr[at];
        if (depth <= 0 && str_is_one_of(byte, "{;\n"))
            break;
        depth += (byte == '(') - (byte == ')');
    }
    return str_slice(row->body, 0, at);
}

static bool is_function(const Row *row)
{
    return kinds_symbol(row->kind) == SYMBOL_FUNCTION || kinds_symbol(row->kind) == SYMBOL_METHOD;
}

/* `net::Socket.port`. A local's function and a scope that has no name are left out. */
static void add_full_name(const Row *row, Buffer *out)
{
    for (Str rest = row->in.len && !is_function(row) ? (Str){0} : row->scope; rest.len > 0;) {
        Str part = str_take(&rest, ':');
        if (part.len > 0 && !str_equal(part, STR(TAG_ANONYMOUS)))
            buffer_printf(out, "%s%.*s", out->len ? "::" : "", STR_ARG(part));
    }
    buffer_add(out, str_of(inspect_joint(buffer_str(out), row->kind)));
    buffer_add(out, row->name);
}

static void add_facts(HoverText *hover, const Row *row)
{
    Buffer fact = {0};
    buffer_printf(&hover->text, "\n%s%.*s ", row->sure ? "" : "possibly the ", STR_ARG(row->kind));
    add_full_name(row, &fact);
    add_span(hover, buffer_str(&fact));
    buffer_add(&hover->text, STR(" at "));
    fact.len = 0;
    buffer_printf(&fact, "%.*s:%u", STR_ARG(row->path), row->line);
    add_span(hover, buffer_str(&fact));
    end_line(hover);
    /* The code of a function that a macro makes shows neither its name nor its parameters. */
    if (is_function(row) && !str_starts_with(str_from(row->text, row->column - 1), row->name))
        add_fact(hover, "Parameters", row->signature);
    add_fact(hover, is_function(row) ? "Returns" : "Type", row->type);
    fact.len = 0;
    if (row->value.is_known)
        values_describe(row->value, &fact);
    add_fact(hover, "Value", buffer_str(&fact));
    fact.len = 0;
    row_describe_condition(row, &fact);
    add_fact(hover, "Condition", buffer_str(&fact));
    vec_free(&fact);
}

/* The comment may stand above a declaration, as it does in the headers of C++. */
static bool take_site(void *context, const Row *row)
{
    KeptRows *sites = context;
    if (sites->rows.len > 0 && row->entity != sites->rows.items[0].entity)
        return false;
    Row site = *row;
    if (is_function(row))
        site.body = head_of(row);
    if (str_equal(row->kind, kind_name(KIND_ARGUMENT)))
        site.comment = (Str){0};
    kept_add(sites, &site);
    return site.comment.len == 0 && sites->rows.len < SITES_MAX;
}

static bool add_expansion(void *context, const Row *row)
{
    HoverText *hover = context;
    buffer_printf(&hover->text, "\n%s to%s\n", row->sure ? "Expands" : "Probably expands",
                  row->code.len ? ":" : " nothing.");
    add_block(hover, row->code, COMMENT_LINES_MAX);
    return false;
}

/* The name that Markdown has for the language: `cpp`, `python`. */
static Str fence_name(Arena *arena, const Language *language)
{
    Family family = language_family(language);
    if (family == FAMILY_CXX || family == FAMILY_C_OR_CXX)
        return STR("cpp");
    Str name = str_of(language ? language->name : NULL);
    char *lower = arena_alloc(arena, name.len + 1);
    for (size_t i = 0; i < name.len; i++)
        lower[i] = (char)tolower((unsigned char)name.ptr[i]);
    return (Str){lower, str_name_length(name)};
}

static bool describe(Request *request, const KeptRows *sites)
{
    uint32_t offset;
    Source *source = request_open(request, request->target, &offset);
    if (!source)
        return false;
    const Row *row = sites->rows.items;
    json_begin_object(request->out, NULL);
    Site site = resolve_site(request->seat.resolver, source, offset);
    if (site.length > 0 && site.role != ROLE_MENTION)
        request_put_extent(request, "range", source, site.offset, site.offset + site.length);
    HoverText hover = {.is_markdown = request->client->reads_markdown,
                       .language = fence_name(&request->message.arena, source->language)};
    bool is_file = str_equal(row->kind, kind_name(KIND_FILE));
    add_block(&hover, is_file ? (Str){0} : row->body, CODE_LINES_MAX);
    add_facts(&hover, row);
    add_block(&hover, vec_last(&sites->rows).comment, COMMENT_LINES_MAX);
    bool done = !str_equal(row->kind, kind_name(KIND_MACRO)) ||
                request_run(request, &(Query){QUERY_EXPANSION, .target = request->target},
                            add_expansion, &hover);
    json_begin_object(request->out, "contents");
    json_put_text(request->out, "kind", hover.is_markdown ? STR("markdown") : STR("plaintext"));
    json_put_text(request->out, "value", str_trim(buffer_str(&hover.text)));
    json_end_object(request->out);
    json_end_object(request->out);
    vec_free(&hover.text);
    return done;
}

bool handle_hover(Request *request)
{
    Query query = {QUERY_BODIES, .target = request->target, .wants_values = true};
    KeptRows sites = {0};
    bool done = request_is_at_mention(request) || request_run(request, &query, take_site, &sites);
    if (done && request_mend(request, &sites)) {
        kept_free(&sites);
        done = request_run(request, &query, take_site, &sites);
    }
    if (done && sites.rows.len > 0)
        done = describe(request, &sites);
    else
        json_put_raw(request->out, NULL, STR("null"));
    kept_free(&sites);
    return done;
}
