/* What a file is to a reader, by its path and the settings alone. */
#ifndef WEND_QUERY_CORE_PATH_SORTS_H
#define WEND_QUERY_CORE_PATH_SORTS_H

#include "base/path.h"
#include "store/contents.h"

/* In the order in which a reader wants them. */
typedef enum {
    PATH_OF_CODE,
    PATH_OF_OTHER_CODE, /* in a language that is known only by its tags: a makefile, a device tree
                         */
    PATH_OF_TEST,
    PATH_OF_COPY, /* vendored, generated, or from outside the tree */
    PATH_OF_DATA, /* or prose */
} PathSort;

PathSort path_sorts_of(const Settings *settings, Str path);
bool path_sorts_is_test(const Settings *settings, Str path);

#endif
