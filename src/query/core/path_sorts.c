#include "query/core/path_sorts.h"

#include "match/glob.h"

static bool matches_any(const Strs *globs, Str path)
{
    vec_each (const Str, glob, globs)
        if (glob_matches(*glob, path))
            return true;
    return false;
}

bool path_sorts_is_test(const Settings *settings, Str path)
{
    return matches_any(&settings->tests, path);
}

PathSort path_sorts_of(const Settings *settings, Str path)
{
    const Language *language = contents_language(settings, path, (Str){0});
    if (!language || language_has(language, LANGUAGE_PROSE | LANGUAGE_DATA))
        return PATH_OF_DATA;
    if (path_is_absolute(path) || matches_any(&settings->copies, path))
        return PATH_OF_COPY;
    if (language->family == FAMILY_OTHER && !language->dialect)
        return path_sorts_is_test(settings, path) ? PATH_OF_DATA : PATH_OF_OTHER_CODE;
    return path_sorts_is_test(settings, path) ? PATH_OF_TEST : PATH_OF_CODE;
}
