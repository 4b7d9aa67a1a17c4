/* The conditions around a place, and the arms that the build leaves out. */
#include "resolve/api/resolve.h"
#include "resolve/preprocess/arms.h"
#include "syntax/c_parser/when.h"

static Str when_of(Viewpoint *view, Unit *unit, const Directive *arm)
{
    MEMO(Str, texts, MEMO_UNTIL_TRIM);
    Str *when = memo_find(view, texts, (uintptr_t)arm);
    if (!when) {
        Buffer text = {0};
        (void)when_describe(unit, arm, &text);
        when = memo_begin(view, texts, (uintptr_t)arm);
        *when = arena_str(view->scratch, buffer_str(&text));
        vec_free(&text);
    }
    return *when;
}

Condition resolve_condition(const Site *site)
{
    File *file = file_of_source(site->source);
    const char *position = site->source->text.ptr + site->offset;
    const Directive *line = file->unit ? unit_directive_at(file->unit, position) : NULL;
    const Directives *directives = file->unit ? &file->unit->directives : NULL;
    const Directive *arm = directives ? directives_condition_at(directives, position) : NULL;
    /* A name in an #if stands outside the arm that this opens. */
    if (arm && arm == line)
        arm = directives_outer_arm(directives, arm);
    if (!arm || arm->is_guard)
        return (Condition){0};
    Resolver *resolver = site->source->resolver;
    Viewpoint *view = viewpoint_begin(resolver, site->viewer ? file_of_source(site->viewer) : file);
    LimitMark mark = limits_mark(resolver);
    Truth truth = arms_nested(view, file, arm, NULL);
    (void)limits_take(resolver, mark);
    return (Condition){when_of(view, file->unit, arm), truth == TRUTH_TRUE    ? ACTIVITY_KEPT
                                                       : truth == TRUTH_FALSE ? ACTIVITY_LEFT_OUT
                                                                              : ACTIVITY_UNDECIDED};
}

LeftOutArms resolve_left_out(Resolver *resolver, Source *source)
{
    File *file = file_of_source(source);
    Unit *unit = file_unit(file);
    LeftOutArms arms = {0};
    for (size_t i = 0; unit && i < unit->directives.len && !cancel_requested(resolver->cancel);
         i++) {
        const Directive *arm = &unit->directives.items[i];
        Viewpoint *view = viewpoint_begin(resolver, file);
        if (arm->next == NO_DIRECTIVE || arms_own(view, file, arm) != TRUTH_FALSE)
            continue;
        i = (size_t)arm->next - 1;
        scratch_push(view, &arms,
                     (LeftOutArm){file_offset(file, arm->text.ptr),
                                  file_offset(file, unit->directives.items[arm->next].text.ptr),
                                  when_of(view, unit, arm)});
    }
    return arms;
}
