#include "cli/json_row.h"

#include "cli/escape.h"
#include "cli/parts.h"

static void add_field(Buffer *out, Str lead, Str value)
{
    buffer_add(out, lead);
    escape_json(out, value);
}

static void add_history_fields(Buffer *out, const Row *row)
{
    if (row->change)
        add_field(out, STR(",\"change\":"), row_change_name(row->change));
    if (row->commit) {
        add_field(out, STR(",\"commit\":"), row->commit->id);
        add_field(out, STR(",\"author\":"), row->commit->author);
        add_field(out, STR(",\"date\":"), row->commit->date);
        add_field(out, STR(",\"subject\":"), row->commit->subject);
    }
    if (row->revision.len)
        add_field(out, STR(",\"revision\":"), row->revision);
}

/* With LF for CRLF. */
static void add_body_field(Printer *printer, Buffer *out, const Row *row)
{
    printer->scratch.len = 0;
    for (size_t i = 0; i < row->body.len; i++)
        if (!str_starts_with(str_from(row->body, i), STR("\r\n")))
            vec_push(&printer->scratch, row->body.ptr[i]);
    add_field(out, STR(",\"body\":"), buffer_str(&printer->scratch));
}

static void add_macro_fields(Printer *printer, Buffer *out, const Row *row)
{
    if (row->value.is_known) {
        printer->scratch.len = 0;
        values_write(row->value, &printer->scratch);
        add_field(out, STR(",\"value\":"), buffer_str(&printer->scratch));
    }
    if (printer->query->kind == QUERY_EXPANSION)
        add_field(out, STR(",\"expansion\":"), row->expansion);
}

void json_row_print(Printer *printer, const Row *row)
{
    Buffer *out = &printer->output.pending;
    add_field(out, STR("{\"path\":"), buffer_str(&printer->shown_path));
    buffer_add(out, STR(",\"line\":"));
    parts_add_number(out, row->line);
    buffer_add(out, STR(",\"col\":"));
    parts_add_number(out, row->column);
    add_field(out, STR(",\"name\":"), row->name);
    Str text = parts_shown_text(printer, row);
    add_field(out, STR(",\"text\":"), text);
    if (text.len < row->text.len) {
        buffer_add(out, STR(",\"text_col\":"));
        parts_add_number(out, (uint32_t)parts_bytes_cut_before(text, row) + 1);
    }
    add_field(out, STR(",\"role\":"), row_role_name(row->role));
    if (row->kind.len)
        add_field(out, STR(",\"kind\":"), row->kind);
    if (row->scope.len)
        add_field(out, STR(",\"scope\":"), row->scope);
    if (row->in.len)
        add_field(out, STR(",\"in\":"), row->in);
    if (row->end_line) {
        buffer_add(out, STR(",\"end_line\":"));
        parts_add_number(out, row->end_line);
    }
    if (row->type.len)
        add_field(out, STR(",\"type\":"), row->type);
    if (row->body.len)
        add_body_field(printer, out, row);
    if (row->when.len)
        add_field(out, STR(",\"when\":"), row->when);
    if (row->activity != ACTIVITY_UNDECIDED)
        buffer_printf(out, ",\"active\":%s", row->activity == ACTIVITY_KEPT ? "true" : "false");
    add_field(out, STR(",\"match\":"), row->sure ? STR("sure") : STR("possible"));
    add_history_fields(out, row);
    add_macro_fields(printer, out, row);
    if (row->through.len)
        add_field(out, STR(",\"through\":"), row->through);
    if (row->route)
        buffer_printf(out, ",\"route\":%u", row->route);
    if (row->depth)
        buffer_printf(out, ",\"depth\":%u", row->depth);
    if (row->remark.len)
        add_field(out, STR(",\"remark\":"), row->remark);
    if (printer->explain)
        add_field(out, STR(",\"evidence\":"), parts_evidence(printer, row));
    buffer_add(out, STR("}\n"));
}
