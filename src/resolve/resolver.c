/* A resolver's life, its memory, and the limits on its work. */
#include "base/memory.h"
#include "resolve/files.h"

enum {
    MOST_DEPTH = 160,
    FUEL_PER_QUESTION = 200000,
    FUEL_PER_OVERFLOW = FUEL_PER_QUESTION / 20, /* so that a cycle is not walked again and again */
    LASTING_MEGABYTES = 96,
};

Resolver *resolver_new(const Snapshot *snapshot, const Settings *settings)
{
    Resolver *resolver = memory_new(1, sizeof *resolver);
    resolver->snapshot = snapshot;
    resolver->settings = settings;
    resolver->commands =
        (CompileCommands){.root = snapshot_root(snapshot), .named = settings->compile_commands};
    resolver->tagged = tagged_new(resolver, snapshot, settings);
    return resolver;
}

void resolver_set_cancel(Resolver *resolver, const Cancel *cancel)
{
    resolver->cancel = cancel;
}

Str resolver_limit_passed(const Resolver *resolver)
{
    return str_of(resolver->limit_passed.message);
}

static void end_scratch(Resolver *resolver)
{
    vec_each (Unit *, unit, &resolver->expansions)
        unit_free(*unit);
    resolver->expansions.len = 0;
    map_free(&resolver->memo);
    arena_free(&resolver->scratch);
    resolver->stand_in = resolver->viewer = NULL;
    resolver->reach = NULL;
}

void resolver_trim(Resolver *resolver)
{
    tagged_trim(resolver->tagged);
    end_scratch(resolver);
    files_trim(resolver);
    if (resolver->lasting.held_bytes > (size_t)LASTING_MEGABYTES * MEGABYTE) {
        map_free(&resolver->known);
        arena_free(&resolver->lasting);
    }
}

void resolver_free(Resolver *resolver)
{
    if (!resolver)
        return;
    tagged_free(resolver->tagged);
    compile_commands_free(&resolver->commands);
    end_scratch(resolver);
    files_free(resolver);
    vec_free(&resolver->expansions);
    map_free(&resolver->known);
    arena_free(&resolver->lasting);
    free(resolver);
}

void resolver_begin(Resolver *resolver, File *viewer)
{
    resolver->viewer = viewer;
    resolver->fuel = FUEL_PER_QUESTION;
}

bool resolver_enter(Resolver *resolver)
{
    if (resolver->depth >= MOST_DEPTH)
        resolver->fuel -= FUEL_PER_OVERFLOW;
    if (resolver->depth >= MOST_DEPTH || --resolver->fuel <= 0) {
        if (resolver->fuel <= 0 && !resolver->limit_passed.message[0])
            error_set(&resolver->limit_passed,
                      "a lookup was given up: its types or macros nest too deep, or in a cycle");
        return false;
    }
    resolver->depth++;
    return true;
}

void resolver_leave(Resolver *resolver)
{
    resolver->depth--;
}

void resolver_remember(Resolver *resolver, uint64_t key, void *value)
{
    if (resolver->fuel > 0 && resolver->depth < MOST_DEPTH / 2)
        map_put(&resolver->memo, key, value);
    else
        map_remove(&resolver->memo, key);
}

void *resolver_grow(Resolver *resolver, const void *items, size_t *capacity, size_t item_size)
{
    size_t held = *capacity;
    *capacity = held ? held * 2 : 2;
    void *larger = arena_alloc(&resolver->scratch, *capacity * item_size);
    return held ? memcpy(larger, items, held * item_size) : larger;
}
