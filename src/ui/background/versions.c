#include "ui/background/versions.h"

#include "base/map.h"
#include "base/memory.h"

struct Versions {
    Indexer *home;
    ObjectId home_commit;
    pthread_mutex_t lock; /* guards the rest */
    Map by_contents;
    Map indexed; /* by commit */
    Arena arena;
};

Versions *versions_new(Indexer *home)
{
    Versions *versions = memory_new(1, sizeof *versions);
    Snapshot *snapshot = indexer_snapshot(home);
    versions->home = home;
    versions->home_commit = *snapshot_revision(snapshot);
    snapshot_release(snapshot);
    pthread_mutex_init(&versions->lock, NULL);
    return versions;
}

void versions_free(Versions *versions)
{
    pthread_mutex_destroy(&versions->lock);
    map_free(&versions->by_contents);
    map_free(&versions->indexed);
    arena_free(&versions->arena);
    free(versions);
}

const ObjectId *versions_commit(const Versions *versions, const Version *version)
{
    return version && version->revision.digits[0] ? &version->revision : &versions->home_commit;
}

bool versions_is_home(const Versions *versions, const Version *version)
{
    return strcmp(versions_commit(versions, version)->digits, versions->home_commit.digits) == 0;
}

static uint64_t key_of_commit(const ObjectId *commit)
{
    return str_hash(object_id_str(commit), 0);
}

const Version *versions_keep(Versions *versions, const Version *version)
{
    if (version->against == AGAINST_NOTHING && versions_is_home(versions, version))
        return NULL;
    uint64_t key =
        map_key(map_key(key_of_commit(&version->revision), key_of_commit(&version->base)),
                str_hash(version->patch, version->against));
    pthread_mutex_lock(&versions->lock);
    Version *kept = map_get(&versions->by_contents, key);
    if (!kept) {
        kept = arena_copy(&versions->arena, version, sizeof *version);
        kept->patch = arena_str(&versions->arena, version->patch);
        kept->start = arena_str(&versions->arena, version->start);
        map_put(&versions->by_contents, key, kept);
    }
    pthread_mutex_unlock(&versions->lock);
    return kept;
}

/* A snapshot outlives its indexer, so none is kept open for the many commits of a log. */
Snapshot *versions_snapshot(Versions *versions, const Version *version, const Cancel *cancel,
                            Error *error)
{
    if (versions_is_home(versions, version))
        return indexer_snapshot(versions->home);
    Indexer *indexer = indexer_open_sibling(versions->home, &version->revision);
    bool is_built =
        indexer_has_index(indexer) || indexer_update(indexer, UPDATE_FOR_QUERY, cancel, error);
    Snapshot *snapshot = is_built ? indexer_snapshot(indexer) : NULL;
    indexer_close(indexer);
    pthread_mutex_lock(&versions->lock);
    if (is_built)
        map_put(&versions->indexed, key_of_commit(&version->revision), versions);
    pthread_mutex_unlock(&versions->lock);
    return snapshot;
}

bool versions_is_indexed(Versions *versions, const Version *version)
{
    if (versions_is_home(versions, version))
        return true;
    pthread_mutex_lock(&versions->lock);
    bool is_indexed = map_get(&versions->indexed, key_of_commit(&version->revision)) != NULL;
    pthread_mutex_unlock(&versions->lock);
    return is_indexed;
}
