#include "resolve/includes/nearness.h"

#include "match/glob.h"

int nearness_shared(Str one, Str other)
{
    int shared = 0;
    for (size_t i = 0; i < one.len && i < other.len && one.ptr[i] == other.ptr[i]; i++)
        shared += one.ptr[i] == '/';
    return shared;
}

size_t nearness_preference(const Settings *settings, Str path)
{
    const Strs *globs = &settings->prefer;
    for (size_t i = 0; i < globs->len; i++)
        if (glob_matches(globs->items[i], path))
            return globs->len - i;
    return 0;
}
