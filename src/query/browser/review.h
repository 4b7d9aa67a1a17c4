/* The questions about changes and history, as the browser asks them. For question.c alone.
 *
 * A change is a tree: its message, then the definitions that it touches under their files' names,
 * each of which opens into what uses it. */
#ifndef WEND_QUERY_BROWSER_REVIEW_H
#define WEND_QUERY_BROWSER_REVIEW_H

#include "query/browser/question.h"

/* Is it one of these? */
bool review_takes(const Question *question);

/* As question_run(). */
bool review_run(const Snapshot *snapshot, const Settings *settings, const Question *question,
                const QuestionSink *sink, const Cancel *cancel, Error *error);

#endif
