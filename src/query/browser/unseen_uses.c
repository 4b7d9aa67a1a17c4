#include "query/browser/unseen_uses.h"

#include "query/core/subject.h"
#include "query/unused/unused.h"
#include "store/contents.h"

static bool keep_definition(void *kept, const Row *row)
{
    kept_add(kept, row);
    return true;
}

static bool keep_first_use(void *kept, const Row *row)
{
    if (!role_declares(row->role))
        kept_add(kept, row);
    return role_declares(row->role);
}

static void describe_use(const Row *use, const KeptRows *definitions, Buffer *clause)
{
    Str kind = definitions->rows.len ? definitions->rows.items[0].kind : use->kind;
    bool is_function =
        str_equal(kind, kind_name(KIND_FUNCTION)) || str_equal(kind, kind_name(KIND_METHOD));
    buffer_printf(clause, "%s %s %s at %.*s:%u", is_function ? "its address" : "it",
                  use->sure ? "is" : "may be", is_function ? "taken" : "used", STR_ARG(use->path),
                  use->line);
}

static UseReason judge(const Snapshot *snapshot, const Settings *settings, const Row *definition,
                       const Cancel *cancel)
{
    Buffer text = {0};
    UnusedVerdicts verdicts = {0};
    UseReason reason = REASON_NONE;
    if (definition->role == ROLE_DEFINITION &&
        contents_read(snapshot, definition->path, &text, NULL)) {
        Line line = lines_at_number(&(LineCursor){.text = buffer_str(&text)}, definition->line);
        uint32_t offset = subject_offset(line, definition->column);
        unused_judge(snapshot, settings,
                     (UnusedRange){definition->path, offset, offset + 1, SIZE_MAX}, cancel,
                     &verdicts);
    }
    vec_each (const UnusedVerdict, verdict, &verdicts)
        reason = reason_stronger(reason, verdict->reason);
    vec_free(&verdicts);
    vec_free(&text);
    return reason;
}

UnseenUse unseen_uses_find(const Snapshot *snapshot, const Settings *settings, const Query *query,
                           const Cancel *cancel, Buffer *clause)
{
    Query other = {.kind = QUERY_DEFINITIONS, .target = query->target, .start = query->start};
    KeptRows definitions = {0};
    KeptRows uses = {0};
    (void)query_run(snapshot, settings, &other, keep_definition, &definitions, cancel, NULL);
    other.kind = QUERY_REFERENCES;
    if (query->kind == QUERY_CALLERS)
        (void)query_run(snapshot, settings, &other, keep_first_use, &uses, cancel, NULL);
    UseReason reason = REASON_NONE;
    for (size_t i = 0;
         i < definitions.rows.len && !uses.rows.len && !reason && !cancel_requested(cancel); i++)
        reason = judge(snapshot, settings, &definitions.rows.items[i], cancel);
    if (uses.rows.len)
        describe_use(uses.rows.items, &definitions, clause);
    buffer_add(clause, reason_describe(reason));
    UnseenUse found = uses.rows.len ? UNSEEN_REFERENCE : reason ? UNSEEN_POSSIBLE : UNSEEN_NOTHING;
    kept_free(&definitions);
    kept_free(&uses);
    return found;
}
