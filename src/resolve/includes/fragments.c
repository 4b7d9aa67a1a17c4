#include "resolve/includes/fragments.h"

#include "resolve/includes/includes.h"

MEMO(Host, hosts, MEMO_UNTIL_TRIM);

Host fragments_host_of(File *file, const Directive *include)
{
    Unit *unit = file_unit(file);
    Spot spot = unit_spot_in_code(unit, include->text.ptr);
    if (!spot.token)
        return (Host){file, include, {unit->root, unit->root->extent.first}};
    return (Host){file, include, unit_spot_after(spot)};
}

Host fragments_host_at(Viewpoint *view, Inclusion inclusion)
{
    File *file = file_by_id(view, inclusion.file);
    if (!file || !file_unit(file))
        return (Host){0};
    Line line = lines_at_number(&file->source.lines, inclusion.line);
    const Directive *directive =
        line.text.len ? unit_directive_at(file->unit, line.text.ptr + line.text.len - 1) : NULL;
    return directive && directive->type == DIRECTIVE_INCLUDE ? fragments_host_of(file, directive)
                                                             : (Host){0};
}

File *fragments_included_in(Viewpoint *view, const Decl *scope, Host host)
{
    FileId id =
        host.spot.scope == scope ? includes_target(view, host.file, host.directive) : FILE_NONE;
    File *file = id == FILE_NONE ? NULL : file_by_id(view, id);
    return file && file_unit(file) && file != host.file ? file : NULL;
}

void fragments_adopt(Viewpoint *view, File *file, Host host)
{
    /* Files that include one another in a ring must not host one another. */
    for (const Host *outer = &host; outer && outer->file;
         outer = memo_find(view, hosts, (uintptr_t)outer->file))
        if (outer->file == file)
            return;
    *memo_begin(view, hosts, (uintptr_t)file) = host;
}

/* A header with a guard is meant for the top of a file, wherever one includer may put it. */
static bool is_guarded(const Unit *unit)
{
    const Directive *lines = unit->directives.items;
    if (unit->directives.len && lines[0].type == DIRECTIVE_OTHER &&
        str_starts_with(lines[0].subject, STR("once")))
        return true;
    return unit->directives.len && lines[0].is_guard &&
           directives_arm_at(&unit->directives, unit->root->extent.end[-1].text);
}

/* Then it has a part that is meant for a namespace, whatever lists it holds besides. */
static bool defines_types(const Unit *unit)
{
    vec_each (Decl *, decl, &unit->named)
        if (kind_is_record((*decl)->kind) && (*decl)->body)
            return true;
    return false;
}

static Host first_host(Viewpoint *view, File *file, bool is_for_namespace)
{
    Host first = {0};
    size_t tried = 0;
    const Inclusions *inclusions = includers_of(view, file->source.file);
    /* Headers come first: what a header includes, many files see. */
    for (int in_unit = 0; in_unit < 2; in_unit++)
        vec_each (Inclusion, inclusion, inclusions) {
            Str path = snapshot_file(view->snapshot, inclusion->file).path;
            bool may_host = inclusion->nested || is_for_namespace;
            if (!may_host || language_is_unit(path) != in_unit ||
                !limits_allow(view->resolver, LIMIT_HOSTS, ++tried))
                continue;
            Host host = fragments_host_at(view, *inclusion);
            if (host.file && (!is_for_namespace || host.spot.scope->kind == KIND_NAMESPACE ||
                              !inclusion->nested))
                return host;
            first = first.file ? first : host;
        }
    return first;
}

bool fragments_is_header(Str path)
{
    Str name = str_after_last(path, '/');
    return !str_contains(name, STR(".")) ||
           str_list_has("h H hh hpp hxx h++ cuh", str_after_last(name, '.'));
}

static Host find_host(Viewpoint *view, File *file)
{
    bool is_header = fragments_is_header(file->source.path);
    if (file->source.file == FILE_NONE || !file_unit(file) || (is_header && is_guarded(file->unit)))
        return (Host){0};
    const Inclusions *inclusions = includers_of(view, file->source.file);
    if (inclusions->len == 0)
        return (Host){0};
    bool has_types = defines_types(file->unit);
    vec_each (Inclusion, inclusion, inclusions)
        if (is_header && has_types && !inclusion->nested)
            return (Host){0};
    Host host = first_host(view, file, has_types);
    return host.file || is_header ? host : fragments_host_at(view, inclusions->items[0]);
}

const Host *fragments_host(Viewpoint *view, File *file)
{
    if (!memo_find(view, hosts, (uintptr_t)file)) {
        fragments_adopt(view, file, (Host){0});
        Host host = find_host(view, file);
        if (host.file && limits_enter(view)) {
            fragments_host(view, host.file);
            fragments_adopt(view, file, host);
            limits_leave(view);
        }
    }
    const Host *host = memo_find(view, hosts, (uintptr_t)file);
    return host->file ? host : NULL;
}

Spot fragments_step_out(Viewpoint *view, Decl *scope)
{
    if (scope->parent)
        return (Spot){scope->parent, decl_position(scope)};
    const Host *host = fragments_host(view, file_of(scope));
    return host ? host->spot : (Spot){0};
}
