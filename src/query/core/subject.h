/* What a query's target stands for. */
#ifndef WEND_QUERY_CORE_SUBJECT_H
#define WEND_QUERY_CORE_SUBJECT_H

#include "query/core/run.h"

/* Its text lasts until the run's resolver is trimmed. */
typedef struct {
    Str name; /* empty where no identifier stands at the target's position */
    Entities entities;
    Site site; /* if the target is a position; else zeroed */
} Subject;

/* Is the target a name with no scope, which stands for every symbol so named? */
static inline bool subject_is_bare_name(const Target *target)
{
    return target->kind == TARGET_NAME && target->scope.len == 0;
}

/* With one candidate, the question was about that one, however it was found. */
static inline bool subject_is_sure(const Subject *subject, size_t number)
{
    return subject->entities.items[number].sure || subject->entities.len == 1;
}

/* Is it a constructor, a destructor or an operator, whose calls do not spell its name? */
bool subject_is_called_unnamed(const Entity *entity);

/* Fails if the target is not a name or a position, or its file cannot be read. */
bool subject_find(Run *run, Subject *subject);

/* Likewise for another target than the query's own. */
bool subject_find_target(Run *run, const Target *target, Subject *subject);

/* The entities of that name that a stack frame can stand for. */
Entities subject_of_frame(Run *run, Str scope, Str name);

/* The offset of a line's `column`, or of the line's end if it is shorter. */
uint32_t subject_offset(Line line, uint32_t column);

/* Is it a name such as `operator==` or `operator bool`? */
static inline bool subject_is_operator(Str name)
{
    return str_starts_with(name, STR("operator")) && str_name_length(name) == strlen("operator") &&
           name.len > strlen("operator");
}

#endif
