#include "query/core/row.h"

Row row_at_offset(Str path, LineCursor *lines, size_t offset)
{
    Line line = lines_at_offset(lines, offset);
    return (Row){
        .path = path, .line = line.line, .column = line.column, .text = line.text, .sure = true};
}

static void set_shape(Row *row, const Site *site)
{
    Shape shape = resolve_shape(site);
    row->type = shape.type;
    row->signature = shape.signature;
    if (shape.end == 0)
        return;
    /* A copy, so that the next row's line is still near. */
    LineCursor lines = site->source->lines;
    row->first_line = lines_number_at(&lines, shape.start);
    row->end_line = lines_number_at(&lines, shape.end - 1);
}

Row row_of_site(RowMaker *maker, const Site *site)
{
    Source *around = site->in_source;
    if (around && (around != maker->source || site->in_offset != maker->offset)) {
        Line line = lines_at_offset(&around->lines, site->in_offset);
        Target place = {
            .kind = TARGET_PLACE, .path = around->path, .line = line.line, .column = line.column};
        *maker = (RowMaker){around, site->in_offset, place};
    }
    Row row = row_at_offset(site->source->path, &site->source->lines, site->offset);
    row.length = site->length;
    row.name = site->name;
    row.role = site->role;
    row.kind = site->kind;
    row.scope = site->scope;
    row.in = site->in;
    Condition condition = resolve_condition(site);
    row.when = condition.when;
    row.activity = condition.activity;
    if (role_declares(site->role) && site->kind.len)
        set_shape(&row, site);
    if (around)
        row.in_place = maker->place;
    return row;
}

void row_set_entity(Row *row, const Entity *entity)
{
    if (row->kind.len == 0)
        row->kind = entity->kind_name;
    if (entity->scope.len)
        row->scope = entity->scope;
    row->evidence = entity->evidence;
    row->entity = entity->key;
}

int row_compare(const void *first, const void *second)
{
    const Row *a = first;
    const Row *b = second;
    int order = str_compare(a->path, b->path);
    if (order == 0)
        order = (a->line > b->line) - (a->line < b->line);
    return order ? order : (a->column > b->column) - (a->column < b->column);
}

Str row_role_name(Role role)
{
    static const char *const names[] = {
        [ROLE_USE] = "use",   [ROLE_DEFINITION] = "definition", [ROLE_DECLARATION] = "declaration",
        [ROLE_CALL] = "call", [ROLE_WRITE] = "write",           [ROLE_MENTION] = "mention",
    };
    return str_of(names[role]);
}

Str row_change_name(Change change)
{
    static const char *const names[] = {
        [CHANGE_ADDED] = "added", [CHANGE_CHANGED] = "changed", [CHANGE_REMOVED] = "removed"};
    return str_of(names[change]);
}

static bool is_of_function(Str kind)
{
    return str_equal(kind, kind_name(KIND_LOCAL)) || str_equal(kind, kind_name(KIND_ARGUMENT)) ||
           str_equal(kind, kind_name(KIND_LABEL));
}

void row_add_label(Str scope, Str name, Buffer *out)
{
    Str owner = str_after_last(scope, ':');
    if (owner.len && !str_equal(owner, STR(TAG_ANONYMOUS)))
        buffer_printf(out, "%.*s::", STR_ARG(owner));
    buffer_add(out, name);
}

void row_describe(const Row *row, Buffer *out)
{
    if (row->in.len)
        buffer_printf(out, "in %.*s()", STR_ARG(row->in));
    if (row->through.len && row->in.len)
        buffer_add(out, STR("  "));
    if (row->through.len && row->reached.kind != TARGET_NONE) {
        row_add_label(row->scope, row->name, out);
        buffer_add(out, STR(" "));
    }
    if (row->through.len)
        buffer_printf(out, "through %.*s", STR_ARG(row->through));
    if (!role_declares(row->role) || row->kind.len == 0)
        return;
    if (row->in.len)
        buffer_add(out, STR("  "));
    buffer_add(out, row->kind);
    if (row->role == ROLE_DECLARATION)
        buffer_add(out, STR(" declaration"));
    if (row->scope.len && !is_of_function(row->kind))
        buffer_printf(out, " in %.*s", STR_ARG(row->scope));
}

void row_describe_condition(const Row *row, Buffer *out)
{
    if (row->when.len)
        buffer_add(out, row->activity == ACTIVITY_LEFT_OUT ? STR("off: if ") : STR("if "));
    for (Str rest = row->when; rest.len;) {
        size_t length = str_name_length(rest);
        Str word = str_slice(rest, 0, length ? length : 1);
        rest = str_from(rest, word.len);
        if (str_equal(word, STR("defined")) && str_starts_with(rest, STR("(")))
            word = str_from(str_take(&rest, ')'), 1);
        buffer_add(out, word);
    }
}
