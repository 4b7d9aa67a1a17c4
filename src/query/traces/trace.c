#include "query/traces/trace.h"

#include "base/memory.h"
#include "base/path.h"
#include "query/answers/answers.h"
#include "query/core/subject.h"
#include "query/traces/call_site.h"
#include "query/traces/notation.h"
#include "resolve/includes/nearness.h"
#include "syntax/c_parser/decl.h"

enum { STEPS_HELD_MAX = 256, PARAMETERS_MAX_BYTES = 4096 };

/* What is known of a frame, to hold its candidates against. */
typedef struct {
    Resolver *resolver;
    const Frame *frame;
    Str file;
} FrameFacts;

static bool is_definition(const FrameFacts *facts, const Row *row)
{
    (void)facts;
    return row->role != ROLE_DECLARATION;
}

/* A frame's scope is whole, so `a::f` is not `b::a::f`. */
static bool is_in_scope(const FrameFacts *facts, const Row *row)
{
    Str wanted = facts->frame->scope;
    for (Str rest = row->scope; rest.len;) {
        Str part = str_take(&rest, ':');
        if (part.len == 0 || notation_count_anonymous_bytes(part))
            continue;
        if (!str_equal(part, str_take(&wanted, ':')))
            return false;
        wanted = str_without_prefix(wanted, STR(":"));
    }
    return wanted.len == 0;
}

static bool is_in_file(const FrameFacts *facts, const Row *row)
{
    return path_ends_in(facts->file, row->path) || path_ends_in(row->path, facts->file);
}

static bool is_in_file_so_named(const FrameFacts *facts, const Row *row)
{
    return str_equal(path_base(facts->file), path_base(row->path));
}

/* A module's name has `_` where its file's has `-`. */
static bool is_module_name(Str name, Str module)
{
    for (size_t at = 0; at < name.len && at < module.len; at++)
        if (module.ptr[at] != (name.ptr[at] == '-' ? '_' : name.ptr[at]))
            return false;
    return name.len && name.len == module.len;
}

static bool is_in_module(const FrameFacts *facts, const Row *row)
{
    for (Str rest = row->path; rest.len;) {
        Str part = str_take(&rest, '/');
        if (is_module_name(rest.len ? part : str_take(&part, '.'), facts->frame->module))
            return true;
    }
    return false;
}

static Str written_parameters(const FrameFacts *facts, const Row *row)
{
    Source *source =
        facts->frame->parameters.len ? resolver_open(facts->resolver, row->path, NULL) : NULL;
    if (!source)
        return (Str){0};
    size_t start = subject_offset(lines_at_number(&source->lines, row->line), row->column);
    Str text = str_slice(source->text, start, start + PARAMETERS_MAX_BYTES);
    /* Where a macro makes the function, the parentheses are not its own. */
    if (!str_starts_with(text, row->name))
        return (Str){0};
    return frame_parameters(str_trim(str_slice(text, row->name.len, text.len)));
}

static bool takes_parameters(const FrameFacts *facts, const Row *row)
{
    return frame_fits_parameters(facts->frame, written_parameters(facts, row));
}

/* Drops the rows that fail the test, unless all do. */
static void narrow(KeptRows *found, const FrameFacts *facts,
                   bool (*passes)(const FrameFacts *, const Row *))
{
    size_t kept = 0;
    vec_each (Row, row, &found->rows)
        if (passes(facts, row))
            found->rows.items[kept++] = *row;
    if (kept)
        found->rows.len = kept;
}

static void move_to_front(KeptRows *found, Row *row)
{
    Row moved = *row;
    Row *rows = found->rows.items;
    memmove(rows + 1, rows, (size_t)(row - rows) * sizeof *rows);
    rows[0] = moved;
}

/* A typedef spells a type another way, so the words of the parameters only rank the overloads. */
static void rank_overloads(KeptRows *found, const FrameFacts *facts, const Settings *settings)
{
    size_t preference = nearness_preference(settings, found->rows.items[0].path);
    size_t most = 0;
    vec_each (Row, row, &found->rows) {
        size_t shared = frame_count_shared_words(facts->frame, written_parameters(facts, row));
        if (shared > most && nearness_preference(settings, row->path) == preference) {
            most = shared;
            move_to_front(found, row);
        }
    }
}

/* A frame from a system's library is often named like some member in the tree. */
static bool may_be_meant(const Frame *frame, const Entity *entity)
{
    return entity->kind == KIND_METHOD
               ? frame->scope.len > 0
               : entity->kind != KIND_MEMBER && entity->kind != KIND_ENUMERATOR &&
                     entity->kind != KIND_NAMESPACE && !kind_is_type(entity->kind);
}

/* In the order of the ranking signals, which the rest of the trace then has a say in. */
static KeptRows find_definitions(Run *run, const Frame *frame)
{
    KeptRows found = {0};
    Entities entities = subject_of_frame(run, frame->scope, frame->name);
    for (size_t i = 0; i < entities.len && !run_is_over(run); i++)
        if (may_be_meant(frame, &entities.items[i]))
            answer_add_definitions(&found, run_resolver(run), &entities.items[i], true);
    return found;
}

static Str architecture_of(const Trace *trace, const Row *row)
{
    return resolve_architecture(run_resolver(trace->run), row->path);
}

/* That of the nearest row that has one and is beyond doubt; or nothing. */
static Str architecture_near(const Trace *trace, size_t step)
{
    for (size_t turn = 1; turn < 2 * trace->steps.len; turn++) {
        size_t other = turn % 2 ? step - (turn + 1) / 2 : step + turn / 2;
        if (other >= trace->steps.len || trace->steps.items[other].found.rows.len != 1)
            continue;
        const Row *row = trace->steps.items[other].found.rows.items;
        if (row->sure && architecture_of(trace, row).len)
            return architecture_of(trace, row);
    }
    return (Str){0};
}

static bool lead_with_architecture(const Trace *trace, KeptRows *found, Str architecture)
{
    vec_each (Row, row, &found->rows) {
        if (str_equal(architecture_of(trace, row), architecture)) {
            move_to_front(found, row);
            return true;
        }
    }
    return false;
}

/* The resolver ranks for this machine, and the trace may come from another. */
static void rank_architectures(const Trace *trace, size_t step)
{
    KeptRows *found = &trace->steps.items[step].found;
    Str architecture = architecture_near(trace, step);
    if (architecture.len && !nearness_preference(trace->run->settings, found->rows.items[0].path) &&
        !lead_with_architecture(trace, found, architecture))
        lead_with_architecture(trace, found, STR(""));
}

static void emit_step(Trace *trace, TraceStep *step)
{
    KeptRows *found = &step->found;
    Row likeliest = found->rows.items[0];
    if (step->label.len)
        likeliest.remark = step->label;
    if (found->rows.len > 1)
        likeliest.remark =
            arena_printf(&found->arena, "%.*s: likeliest of %zu",
                         STR_ARG(step->label.len ? step->label : likeliest.name), found->rows.len);
    if (step->callee.len)
        call_site_find(run_resolver(trace->run), &likeliest, step->callee);
    run_emit(trace->run, &likeliest);
    for (Row *rival = found->rows.items + 1; rival < found->rows.items + found->rows.len; rival++) {
        uint64_t key = str_hash(rival->path, map_key(rival->line, rival->column));
        rival->sure = false;
        if (!map_get(&trace->rivals, key))
            run_emit(trace->run, rival);
        map_put(&trace->rivals, key, trace);
    }
}

static void emit_steps(Trace *trace)
{
    for (size_t step = 0; step < trace->steps.len && !run_is_over(trace->run); step++) {
        if (trace->steps.items[step].found.rows.len > 1)
            rank_architectures(trace, step);
        emit_step(trace, &trace->steps.items[step]);
    }
    vec_each (TraceStep, step, &trace->steps)
        kept_free(&step->found);
    trace->steps.len = 0;
}

static void add_step(Trace *trace, TraceStep step)
{
    vec_push(&trace->steps, step);
    if (trace->steps.len == STEPS_HELD_MAX)
        emit_steps(trace);
}

bool trace_add_frame(Trace *trace, const Frame *frame, Str file)
{
    static bool (*const tests[])(const FrameFacts *, const Row *) = {
        is_in_scope, takes_parameters, is_definition, is_in_file_so_named, is_in_file, is_in_module,
    };
    KeptRows found = find_definitions(trace->run, frame);
    if (found.rows.len == 0)
        return false;
    FrameFacts facts = {run_resolver(trace->run), frame, file};
    for (size_t i = 0; i < COUNT_OF(tests) && found.rows.len > 1; i++)
        narrow(&found, &facts, tests[i]);
    rank_overloads(&found, &facts, trace->run->settings);
    TraceStep step = {.found = found};
    if (trace->style == TRACE_BROWSED) {
        step.label =
            arena_str(&step.found.arena, frame->written.len ? frame->written : frame->name);
        step.callee = arena_str(&step.found.arena, buffer_str(&trace->above));
    }
    add_step(trace, step);
    return true;
}

void trace_add_row(Trace *trace, const Row *row)
{
    if (trace->steps.len == 0) {
        run_emit(trace->run, row);
        return;
    }
    TraceStep alone = {0};
    kept_add(&alone.found, row);
    add_step(trace, alone);
}

void trace_pass_frame(Trace *trace, const Frame *frame)
{
    if (frame->is_unreliable)
        return;
    trace->above.len = 0;
    buffer_add(&trace->above, frame->name);
}

void trace_add_missing(Trace *trace, Str written)
{
    if (trace->style == TRACE_BROWSED)
        trace_add_row(trace, &(Row){.remark = written, .sure = true});
}

void trace_narrow_files(Trace *trace, const Frame *frame, Strs *paths)
{
    KeptRows found = find_definitions(trace->run, frame);
    size_t kept = 0;
    vec_each (Str, path, paths) {
        bool defines = false;
        vec_each (Row, row, &found.rows)
            defines |= str_equal(row->path, *path);
        if (defines)
            paths->items[kept++] = *path;
    }
    if (kept)
        paths->len = kept;
    kept_free(&found);
}

void trace_finish(Trace *trace)
{
    emit_steps(trace);
    vec_free(&trace->steps);
    vec_free(&trace->above);
    map_free(&trace->rivals);
}
