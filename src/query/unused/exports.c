#include "query/unused/exports.h"

#include "base/memory.h"
#include "base/path.h"
#include "store/contents.h"

static const char build_languages[] = "Make Automake Autoconf CMake Meson";

static const struct {
    const char *word; /* by which the index finds the file */
    const char *text;
} signs[] = {
    {"shared", "-shared"},
    {"dynamiclib", "-dynamiclib"},
    {"rdynamic", "-rdynamic"},
    {"export", "-export-dynamic"},
    {"Wl", "-Wl,-E"},
    {"script", "-version-script"},
    {"lib_LTLIBRARIES", "lib_LTLIBRARIES"},
    {"module", "-module "},
    {"SHARED", " SHARED"},
    {"BUILD_SHARED_LIBS", "BUILD_SHARED_LIBS"},
    {"ENABLE_EXPORTS", "ENABLE_EXPORTS"},
    {"library", "= library("},
    {"shared_library", "shared_library("},
    {"shared_module", "shared_module("},
    {"both_libraries", "both_libraries("},
};

void exports_find_folders(const Snapshot *snapshot, Map *folders)
{
    FileIds files = {0};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        files.len = 0;
        snapshot_files_holding(snapshot, str_of(signs[i].word), &files);
        vec_each (FileId, id, &files) {
            FileInfo file = snapshot_file(snapshot, *id);
            if (file.language && str_list_has(build_languages, str_of(file.language->name)) &&
                contents_read(snapshot, file.path, &text, NULL) &&
                str_contains(buffer_str(&text), str_of(signs[i].text)))
                map_put(folders, str_hash(path_parent(file.path), 0), folders);
        }
    }
    vec_free(&text);
    vec_free(&files);
}

bool exports_cover(const Map *folders, Str path)
{
    while (path.len) {
        path = str_before_last(path, '/');
        if (map_get(folders, str_hash(path, 0)))
            return true;
    }
    return false;
}
