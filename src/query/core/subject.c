#include "query/core/subject.h"

#include "base/path.h"

uint32_t subject_offset(Line line, uint32_t column)
{
    return (uint32_t)(line.start + str_slice(line.text, 0, column ? column - 1 : 0).len);
}

bool subject_is_called_unnamed(const Entity *entity)
{
    if (entity->kind != KIND_METHOD && entity->kind != KIND_FUNCTION)
        return false;
    return str_name_length(entity->name) < entity->name.len ||
           (entity->kind == KIND_METHOD &&
            str_equal(entity->name, str_after_last(entity->scope, ':')));
}

static bool can_be_running(const Entity *entity)
{
    return entity->kind == KIND_FUNCTION || entity->kind == KIND_METHOD ||
           entity->kind == KIND_LABEL;
}

Entities subject_of_frame(Run *run, Str scope, Str name)
{
    Entities all = resolve_name(run_resolver(run), scope, name);
    Entity *kept = arena_new(&run->arena, Entity, all.len);
    size_t count = 0;
    for (size_t i = 0; i < all.len; i++)
        if (can_be_running(&all.items[i]))
            kept[count++] = all.items[i];
    return count ? (Entities){.items = kept, .len = count} : all;
}

/* The first name that the line defines or declares. */
static bool find_declared_name(Resolver *resolver, Source *source, Line line, uint32_t *offset)
{
    for (size_t at = 0; at < line.text.len; at++) {
        if (!str_is_name_byte((unsigned char)line.text.ptr[at]) ||
            (at > 0 && str_is_name_byte((unsigned char)line.text.ptr[at - 1])))
            continue;
        *offset = (uint32_t)(line.start + at);
        Site site = resolve_site(resolver, source, *offset);
        if (role_declares(site.role) && !site.is_template_parameter)
            return true;
    }
    return false;
}

/* Calls that are asked of a line inside a function are those of the function. */
static bool find_function_around(Run *run, Source **source, Line line, uint32_t *offset)
{
    QueryKind kind = run->query->kind;
    if (kind != QUERY_CALLERS && kind != QUERY_CALLEES && kind != QUERY_ROUTES)
        return false;
    Str code = str_trim(line.text);
    size_t start = line.start + (code.len ? (size_t)(code.ptr - line.text.ptr) : 0);
    bool defines = find_declared_name(run->resolver, *source, line, offset);
    Site site = resolve_site(run->resolver, *source, defines ? *offset : (uint32_t)start);
    bool is_local = str_equal(site.kind, kind_name(KIND_LOCAL)) ||
                    str_equal(site.kind, kind_name(KIND_ARGUMENT)) ||
                    str_equal(site.kind, kind_name(KIND_LABEL));
    if (!site.in_source || (defines && !is_local))
        return false;
    *source = site.in_source;
    *offset = site.in_offset;
    return true;
}

static bool find_at_place(Run *run, const Target *place, Subject *subject)
{
    Resolver *resolver = run_resolver(run);
    Source *source = resolver_open(resolver, place->path, run->error);
    if (!source)
        return false;
    Line line = lines_at_number(&source->lines, place->line);
    if (line.line != place->line)
        return error_set(run->error, "%.*s has no line %u", STR_ARG(place->path), place->line);
    uint32_t offset = subject_offset(line, place->column);
    if (place->column == 0 && !find_function_around(run, &source, line, &offset) &&
        !find_declared_name(resolver, source, line, &offset))
        return error_set(run->error, "%.*s:%u defines nothing: add the column of a name",
                         STR_ARG(place->path), place->line);
    subject->entities = resolve_at(resolver, source, offset);
    /* The name of a destructor begins at its `~`. */
    if (subject->entities.len == 0 && str_starts_with(str_from(source->text, offset), STR("~")) &&
        role_declares(resolve_site(resolver, source, offset + 1).role))
        subject->entities = resolve_at(resolver, source, ++offset);
    resolver_report(resolver, subject->entities.limits);
    subject->site = resolve_site(resolver, source, offset);
    subject->name = subject->site.name;
    return true;
}

bool subject_find(Run *run, Subject *subject)
{
    return subject_find_target(run, &run->query->target, subject);
}

bool subject_find_target(Run *run, const Target *target, Subject *subject)
{
    *subject = (Subject){0};
    if (target->kind == TARGET_PLACE && target->line)
        return find_at_place(run, target, subject);
    if (target->kind != TARGET_NAME)
        return error_set(run->error, "this query needs a name or PATH:LINE:COL");
    subject->name = target->text;
    Resolver *resolver = run_resolver(run);
    if (target->is_frame)
        subject->entities = subject_of_frame(run, target->scope, target->text);
    else if ((run->query->kind == QUERY_DEFINITIONS || run->query->kind == QUERY_LOG) &&
             target->scope.len == 0)
        subject->entities = resolve_name_by_use(
            resolver, target->text, path_below(snapshot_root(run->snapshot), run->query->start));
    else
        subject->entities = resolve_name(resolver, target->scope, target->text);
    resolver_report(resolver, subject->entities.limits);
    return true;
}
