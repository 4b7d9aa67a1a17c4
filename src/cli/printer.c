#include "cli/printer.h"

#include "base/path.h"
#include "cli/escape.h"
#include "cli/json_row.h"
#include "cli/parts.h"
#include "query/core/filter.h"
#include "query/core/path_sorts.h"

#include <stdio.h>

enum { FLUSH_BYTES = 32 * 1024, NUMBER_WIDTH_MIN = 3 };

/* SGR parameters. Paths, numbers and matches have the colours that grep gives them. */
#define INK_PATH "35"
#define INK_NUMBER "32"
#define INK_MATCH "1;31"
#define INK_NOTE "36"
#define INK_POSSIBLE "33"

static void ink(const Printer *printer, Buffer *out, const char *parameters)
{
    if (printer->colour)
        buffer_printf(out, "\033[%sm", parameters);
}

static void add_inked(const Printer *printer, Buffer *out, const char *parameters, Str text)
{
    if (text.len == 0)
        return;
    ink(printer, out, parameters);
    escape_text(out, text);
    ink(printer, out, "");
}

static void add_line_text(const Printer *printer, Buffer *out, const Row *row)
{
    Str text = parts_shown_text(printer, row);
    size_t start = row->column ? row->column - 1 - parts_bytes_cut_before(text, row) : 0;
    size_t end = start + row->length;
    escape_text(out, str_slice(text, 0, printer->colour ? start : text.len));
    if (printer->colour) {
        add_inked(printer, out, INK_MATCH, str_slice(text, start, end));
        escape_text(out, str_from(text, end));
    }
}

static void add_note(const Printer *printer, Buffer *out, const char *parameters, Str note)
{
    if (note.len)
        buffer_add(out, STR("  "));
    add_inked(printer, out, parameters, note);
}

static void add_evidence(Printer *printer, Buffer *out, const Row *row)
{
    Str evidence = parts_evidence(printer, row);
    if (evidence.len == 0)
        return;
    buffer_add(out, STR("  ["));
    add_inked(printer, out, INK_NOTE, evidence);
    buffer_add(out, STR("]"));
}

/* `changed +2 -1` */
static void add_history(Printer *printer, Buffer *out, const Row *row)
{
    Buffer *note = &printer->scratch;
    note->len = 0;
    buffer_add(note, row_change_name(row->change));
    if (row->lines_added)
        buffer_printf(note, " +%u", row->lines_added);
    if (row->lines_removed)
        buffer_printf(note, " -%u", row->lines_removed);
    add_note(printer, out, INK_POSSIBLE, buffer_str(note));
}

static void add_described_text(Printer *printer, Buffer *out, const Row *row)
{
    add_line_text(printer, out, row);
    printer->scratch.len = 0;
    row_describe(row, &printer->scratch);
    add_note(printer, out, INK_NOTE, buffer_str(&printer->scratch));
    printer->scratch.len = 0;
    row_describe_condition(row, &printer->scratch);
    add_note(printer, out, INK_NOTE, buffer_str(&printer->scratch));
    printer->scratch.len = 0;
    if (row->value.is_known) {
        buffer_add(&printer->scratch, STR("= "));
        values_describe(row->value, &printer->scratch);
    }
    add_note(printer, out, INK_NOTE, buffer_str(&printer->scratch));
    if (row->role == ROLE_MENTION && printer->query->mentions)
        add_note(printer, out, INK_NOTE, row_role_name(row->role));
    add_history(printer, out, row);
    if (!str_equal(row->remark, row->in))
        add_note(printer, out, INK_POSSIBLE, row->remark);
    if (!row->sure)
        add_note(printer, out, INK_POSSIBLE, STR("possible"));
    add_evidence(printer, out, row);
    buffer_add(out, STR("\n"));
}

static void end_group(Printer *printer)
{
    if (printer->group.len == 0)
        return;
    Buffer *out = &printer->output.pending;
    add_inked(printer, out, INK_PATH, buffer_str(&printer->shown_path));
    buffer_add(out, STR("\n"));
    uint32_t highest = 0;
    vec_each (HeldLine, line, &printer->group)
        highest = line->number > highest ? line->number : highest;
    int width = snprintf(NULL, 0, "%*u", NUMBER_WIDTH_MIN, highest);
    size_t start = 0;
    vec_each (HeldLine, line, &printer->group) {
        ink(printer, out, line->sure ? INK_NUMBER : INK_POSSIBLE);
        buffer_printf(out, " %*u", width, line->number);
        ink(printer, out, "");
        buffer_add(out, STR(" "));
        buffer_add(out, str_slice(buffer_str(&printer->group_text), start, line->end));
        start = line->end;
    }
    printer->group.len = 0;
    printer->group_text.len = 0;
}

static void add_place(Printer *printer, const Row *row)
{
    Buffer *out = &printer->output.pending;
    add_inked(printer, out, INK_PATH, buffer_str(&printer->shown_path));
    buffer_add(out, STR(":"));
    ink(printer, out, INK_NUMBER);
    parts_add_number(out, row->line);
    ink(printer, out, "");
}

/* `1a2b3c4d 2020-01-02 Ada: Add both` */
static void add_commit(const Printer *printer, Buffer *out, const Commit *commit)
{
    add_inked(printer, out, INK_POSSIBLE, str_slice(commit->id, 0, OBJECT_DIGITS_SHOWN));
    buffer_add(out, STR(" "));
    escape_text(out, commit->date);
    buffer_add(out, STR(" "));
    add_inked(printer, out, INK_NOTE, commit->author);
    buffer_add(out, STR(": "));
    escape_text(out, commit->subject);
}

/* A row of a tree or of a route begins with what it stands for. */
static void print_step(Printer *printer, const Row *row)
{
    enum { INDENT = 2 };
    Buffer *out = &printer->output.pending;
    QueryKind kind = printer->query->kind;
    if (row->route && row->depth == 1)
        buffer_printf(out, "%sroute %u\n", row->route > 1 ? "\n" : "", row->route);
    buffer_printf(out, "%*s", (int)(row->route ? INDENT : (row->depth - 1) * INDENT), "");
    const RowEnd *end = kind == QUERY_CALLERS || kind == QUERY_DERIVED ? &row->from : &row->to;
    printer->scratch.len = 0;
    if (kind != QUERY_INCLUDERS && !str_equal(end->name, row->path)) {
        row_add_label(end->scope, end->name, &printer->scratch);
        buffer_add(&printer->scratch, STR("  "));
    }
    escape_text(out, buffer_str(&printer->scratch));
    add_place(printer, row);
    buffer_add(out, STR(" "));
    Row plain = *row;
    size_t indent = (size_t)(str_trim(row->text).ptr - row->text.ptr);
    if (row->column > indent) {
        plain.text = str_from(row->text, indent);
        plain.column -= (uint32_t)indent;
    }
    plain.in = (Str){0};
    plain.reached.kind = TARGET_NONE;
    add_described_text(printer, out, &plain);
}

static void print_text(Printer *printer, const Row *row)
{
    Buffer *out = &printer->output.pending;
    if (printer->query->kind == QUERY_FILES) {
        add_inked(printer, out, INK_PATH, buffer_str(&printer->shown_path));
        buffer_add(out, STR("\n"));
    } else if (row->commit) {
        add_commit(printer, out, row->commit);
        buffer_add(out, STR("\n"));
    } else if (query_is_grouped(printer->query->kind)) {
        add_described_text(printer, &printer->group_text, row);
        vec_push(&printer->group, (HeldLine){row->line, row->sure, printer->group_text.len});
    } else {
        add_place(printer, row);
        buffer_add(out, STR(" "));
        add_described_text(printer, out, row);
    }
}

static void add_lines(Buffer *out, Str text)
{
    while (text.len) {
        Str line = str_take(&text, '\n');
        escape_text(out, str_slice(line, 0, line.len - str_ends_with(line, STR("\r"))));
        buffer_add(out, STR("\n"));
    }
}

/* The place of its name, and below that its lines as they stand. */
static void print_body(Printer *printer, const Row *row)
{
    Buffer *out = &printer->output.pending;
    if (printer->rows > 1)
        buffer_add(out, STR("\n"));
    add_place(printer, row);
    printer->scratch.len = 0;
    row_describe_condition(row, &printer->scratch);
    add_note(printer, out, INK_NOTE, buffer_str(&printer->scratch));
    if (!row->sure)
        add_note(printer, out, INK_POSSIBLE, STR("possible"));
    add_evidence(printer, out, row);
    buffer_add(out, STR("\n"));
    add_lines(out, row->comment);
    add_lines(out, row->body);
}

static void print_grep(Printer *printer, const Row *row)
{
    Buffer *out = &printer->output.pending;
    add_place(printer, row);
    buffer_add(out, STR(":"));
    parts_add_number(out, row->column);
    buffer_add(out, STR(":"));
    if (row->commit)
        add_commit(printer, out, row->commit);
    else
        add_line_text(printer, out, row);
    add_evidence(printer, out, row);
    buffer_add(out, STR("\n"));
}

static void print_code(Printer *printer, const Row *row)
{
    Buffer *out = &printer->output.pending;
    Str rest = row->code;
    do {
        escape_text(out, str_take(&rest, '\n'));
        buffer_add(out, STR("\n"));
    } while (rest.len);
}

static void enter_file(Printer *printer, Str path)
{
    end_group(printer);
    printer->line = 0;
    printer->path.len = 0;
    printer->shown_path.len = 0;
    buffer_add(&printer->path, path);
    Arena arena = {0};
    Str start = printer->query->start;
    if (!path_is_absolute(path) && !str_equal(start, printer->root))
        path = path_relative(&arena, start, path_join(&arena, printer->root, path));
    buffer_add(&printer->shown_path, path);
    arena_free(&arena);
}

/* A line can come up again as a possible row, or under another name. Where every row is sure and
 * in order there is no need to remember, and a list may well name a line twice. */
static bool may_return_to_line(const Query *query)
{
    bool is_by_name = query->target.kind == TARGET_NAME && query->target.scope.len == 0;
    return query->kind != QUERY_PLACE && query->kind != QUERY_GREP && query->kind != QUERY_FILES &&
           !(is_by_name && query->kind == QUERY_REFERENCES);
}

static bool is_line_printed(Printer *printer, const Row *row)
{
    if (row->line == printer->line)
        return true;
    if (row->line < printer->line)
        end_group(printer);
    printer->line = row->line;
    if (!may_return_to_line(printer->query))
        return false;
    uint64_t key = str_hash(row->path, row->line);
    bool is_printed = map_get(&printer->lines_printed, key) != NULL;
    map_put(&printer->lines_printed, key, printer);
    return is_printed;
}

/* Every step of a route is printed. So is each function that a line calls, where rows name it. */
static bool is_repeat(Printer *printer, const Row *row)
{
    if (printer->format == FORMAT_JSON || row->change || row->commit || row->route)
        return false;
    if (printer->format == FORMAT_GREP || (!row->depth && row->reached.kind == TARGET_NONE))
        return is_line_printed(printer, row);
    uint64_t call = map_key(map_key(row->from.key, row->to.key), row->line);
    uint64_t key = str_hash(row->path, str_hash(row->name, str_hash(row->scope, call)));
    bool is_printed = map_get(&printer->lines_printed, key) != NULL;
    map_put(&printer->lines_printed, key, printer);
    return is_printed;
}

/* Rows that are slow to find go out as they come, which also shows when the reader has left. */
static bool has_waited(Printer *printer)
{
    clock_t now = clock();
    bool is_due = printer->waiting_since && now - printer->waiting_since > CLOCKS_PER_SEC / 5;
    if (is_due || !printer->waiting_since)
        printer->waiting_since = now;
    return is_due;
}

static bool passes_filter(Printer *printer, const Row *row)
{
    printer->scratch.len = 0;
    if (row->role == ROLE_WRITE)
        buffer_add(&printer->scratch, STR("write  "));
    row_describe(row, &printer->scratch);
    FilteredRow seen = {row->path,
                        row->text,
                        buffer_str(&printer->scratch),
                        .when = row->when,
                        .role = row->role,
                        .sure = row->sure,
                        .is_left_out = row->activity == ACTIVITY_LEFT_OUT,
                        .is_macro = str_equal(row->kind, kind_name(KIND_MACRO)),
                        .is_test = str_contains(printer->filter, STR("is:")) &&
                                   path_sorts_is_test(printer->settings, row->path)};
    return filter_keeps(printer->filter, &seen);
}

bool printer_row(void *context, const Row *row)
{
    Printer *printer = context;
    if (printer->filter.len && !passes_filter(printer, row)) {
        printer->rows_filtered++;
        return true;
    }
    bool is_new_file = !str_equal(row->path, buffer_str(&printer->path));
    if (is_new_file)
        enter_file(printer, row->path);
    if (is_repeat(printer, row))
        return true;
    printer->is_cut = printer->limit && printer->rows == printer->limit;
    if (printer->is_cut)
        return false;
    printer->rows++;
    if (printer->format == FORMAT_JSON)
        json_row_print(printer, row);
    else if (printer->format == FORMAT_DOT)
        dot_add(&printer->dot, row, &printer->output.pending);
    else if (row->depth)
        (printer->format == FORMAT_TEXT ? print_step : print_grep)(printer, row);
    else if (row->reached.kind != TARGET_NONE && printer->format == FORMAT_TEXT)
        print_text(printer, row);
    else if (printer->query->kind == QUERY_EXPANSION)
        print_code(printer, row);
    else if (printer->query->kind == QUERY_BODIES)
        print_body(printer, row);
    else
        (printer->format == FORMAT_TEXT ? print_text : print_grep)(printer, row);
    if (printer->is_watched || row->commit || printer->output.pending.len >= FLUSH_BYTES ||
        (is_new_file && has_waited(printer)))
        return output_flush(&printer->output);
    return true;
}

/* Could a shell make an option of the word that opens `text`? `-x` and `+x` are options already,
 * and a glob such as `*` or `[!a]x` may match a file that is named like one. The `-` in
 * `a - Copy.c` and the `[old]` in `a [old].c` are harmless. */
static bool may_become_option(Str text)
{
    Str rest = str_from(text, 1);
    char second = rest.len > 0 ? rest.ptr[0] : ' ';
    switch (text.len > 0 ? text.ptr[0] : ' ') {
    case '-':
    case '+':
        return !str_is_one_of(second, " \t");
    case '*':
    case '?':
    case '\\':
        return true;
    case '@':
    case '!':
        return second == '(';
    case '[':
        return second == ']' || !str_starts_with(str_from(rest, str_name_length(rest)), STR("]"));
    default:
        return false;
    }
}

bool printer_editor_place(Printer *printer, const Row *row, Error *error)
{
    enter_file(printer, row->path);
    Str path = buffer_str(&printer->shown_path);
    for (size_t i = 0; i < path.len; i++)
        if (str_is_one_of(path.ptr[i], " \t") && may_become_option(str_from(path, i + 1)))
            return error_set(error,
                             "a shell could turn a part of this file's name into an option, so it "
                             "is printed only with --format: %s",
                             path.ptr);
    bool needs_dot = str_is_one_of(path.ptr[0], "-+") || may_become_option(path);
    Buffer *out = &printer->output.pending;
    buffer_printf(out, "+%u %s", row->line, needs_dot ? "./" : "");
    escape_text(out, path);
    buffer_add(out, STR("\n"));
    return true;
}

bool printer_withdraw(Printer *printer)
{
    if (printer->output.has_written)
        return false;
    printer->output.pending.len = 0;
    printer->group.len = 0;
    return true;
}

bool printer_close(Printer *printer, Error *error)
{
    end_group(printer);
    dot_close(&printer->dot, &printer->output.pending);
    vec_free(&printer->path);
    vec_free(&printer->shown_path);
    map_free(&printer->lines_printed);
    vec_free(&printer->group);
    vec_free(&printer->group_text);
    vec_free(&printer->scratch);
    return output_close(&printer->output, error);
}
