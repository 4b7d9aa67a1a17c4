/* Where a file stands that is included inside a function, a class or a namespace. */
#include "resolve/includes.h"

enum { MOST_HOSTS_TRIED = 8 };

Host includes_host_of(File *file, const Directive *include)
{
    Unit *unit = file_unit(file);
    Spot spot = unit_spot_in_code(unit, include->text.ptr);
    if (!spot.token)
        return (Host){file, include, {unit->root, unit->root->extent.first}};
    return (Host){file, include, unit_spot_after(spot)};
}

Host includes_host_at(Resolver *resolver, Inclusion inclusion)
{
    File *file = file_by_id(resolver, inclusion.file);
    if (!file || !file_unit(file))
        return (Host){0};
    Line line = lines_at_number(&file->source.lines, inclusion.line);
    const Directive *directive =
        line.text.len ? unit_directive_at(file->unit, line.text.ptr + line.text.len - 1) : NULL;
    return directive && directive->type == DIRECTIVE_INCLUDE ? includes_host_of(file, directive)
                                                             : (Host){0};
}

void includes_adopt(Resolver *resolver, File *file, Host host)
{
    /* Files that include one another in a ring must not host one another. */
    for (const Host *outer = &host; outer && outer->file;
         outer = map_get(&resolver->memo, resolver_key(NOTE_HOST, 0, outer->file)))
        if (outer->file == file)
            return;
    map_put(&resolver->memo, resolver_key(NOTE_HOST, 0, file),
            arena_copy(&resolver->scratch, &host, sizeof host));
}

/* A header with a guard is meant for the top of a file, wherever one includer may put it. */
static bool is_guarded(const Unit *unit)
{
    const Directive *lines = unit->directives.items;
    return unit->directives.len >= 2 && lines[0].negated && lines[1].type == DIRECTIVE_DEFINE &&
           str_equal(lines[0].subject, lines[1].subject) &&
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

static Host first_host(Resolver *resolver, File *file, bool is_for_namespace)
{
    Host first = {0};
    size_t tried = 0;
    const Inclusions *inclusions = includes_of(resolver, file->source.file);
    /* Headers come first: what a header includes, many files see. */
    for (int in_unit = 0; in_unit < 2; in_unit++)
        vec_each (Inclusion, inclusion, inclusions) {
            Str path = snapshot_file(resolver->snapshot, inclusion->file).path;
            bool may_host = inclusion->nested || is_for_namespace;
            if (!may_host || language_is_unit(path) != in_unit || ++tried > MOST_HOSTS_TRIED)
                continue;
            Host host = includes_host_at(resolver, *inclusion);
            if (host.file && (!is_for_namespace || host.spot.scope->kind == KIND_NAMESPACE ||
                              !inclusion->nested))
                return host;
            first = first.file ? first : host;
        }
    return first;
}

static Host find_host(Resolver *resolver, File *file)
{
    bool is_header = str_ends_with(file->source.path, STR(".h"));
    if (file->source.file == FILE_NONE || !file_unit(file) || (is_header && is_guarded(file->unit)))
        return (Host){0};
    const Inclusions *inclusions = includes_of(resolver, file->source.file);
    if (inclusions->len == 0)
        return (Host){0};
    bool has_types = defines_types(file->unit);
    vec_each (Inclusion, inclusion, inclusions)
        if (is_header && has_types && !inclusion->nested)
            return (Host){0};
    Host host = first_host(resolver, file, has_types);
    return host.file || is_header ? host : includes_host_at(resolver, inclusions->items[0]);
}

const Host *includes_host(Resolver *resolver, File *file)
{
    uint64_t key = resolver_key(NOTE_HOST, 0, file);
    if (!map_get(&resolver->memo, key)) {
        includes_adopt(resolver, file, (Host){0});
        Host host = find_host(resolver, file);
        if (host.file && resolver_enter(resolver)) {
            includes_host(resolver, host.file);
            includes_adopt(resolver, file, host);
            resolver_leave(resolver);
        }
    }
    const Host *host = map_get(&resolver->memo, key);
    return host->file ? host : NULL;
}
