/* The type of an entity, and the members of that. */

#include "query/answers/answers.h"
#include "query/core/subject.h"
#include "resolve/state/evidence.h"

bool answer_types(Run *run)
{
    Subject subject;
    if (!subject_find(run, &subject))
        return false;
    run->distinct = true;
    for (size_t i = 0; i < subject.entities.len && !run_is_over(run); i++)
        answer_emit_definitions(run, resolve_types(run->resolver, &subject.entities.items[i]),
                                subject.entities.items[i].sure);
    return true;
}

/* `--members page` asks about the type, and not about each variable that is called `page`. */
static bool is_type(const Entity *entity)
{
    return entity->kind >= KIND_STRUCT && entity->kind <= KIND_TYPEDEF &&
           entity->kind != KIND_ENUMERATOR;
}

bool answer_members(Run *run)
{
    Subject subject;
    if (!subject_find(run, &subject))
        return false;
    run->distinct = true;
    bool has_type = false;
    for (size_t i = 0; i < subject.entities.len; i++)
        has_type |= is_type(&subject.entities.items[i]);
    for (size_t i = 0; i < subject.entities.len && !run_is_over(run); i++) {
        const Entity *entity = &subject.entities.items[i];
        if (has_type && !is_type(entity))
            continue;
        MemberSites members = resolve_members(run->resolver, entity);
        RowMaker maker = {0};
        for (size_t j = 0; j < members.sites.len; j++) {
            Row row = row_of_site(&maker, &members.sites.items[j]);
            row.sure = members.sure && entity->sure;
            row.evidence = BECAUSE(DECLARED_HERE);
            run_emit(run, &row);
        }
        if (members.has_unknown_base)
            error_set(run->query->notice,
                      "%.*s has a base that the tree does not show, whose members are not listed",
                      STR_ARG(members.owner));
    }
    return true;
}
