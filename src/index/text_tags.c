#include "index/text_tags.h"

#include "base/memory.h"
#include "index/intake.h"
#include "store/contents.h"

struct TextTags {
    const Settings *settings;
    pthread_mutex_t lock; /* guards the rest */
    Ctags *ctags;
    Intake *intake;
    Error failure;
};

TextTags *text_tags_new(const Settings *settings)
{
    TextTags *reader = memory_new(1, sizeof *reader);
    reader->settings = settings;
    pthread_mutex_init(&reader->lock, NULL);
    return reader;
}

void text_tags_free(TextTags *reader)
{
    if (reader->intake)
        intake_free(reader->intake);
    ctags_free(reader->ctags);
    pthread_mutex_destroy(&reader->lock);
    free(reader);
}

static void need_intake(TextTags *reader)
{
    if (!reader->intake && !reader->failure.message[0] &&
        (reader->ctags = ctags_find(&reader->failure)))
        reader->intake = intake_new(-1, NULL, reader->settings, reader->ctags);
}

void text_tags_read(TextTags *reader, Str path, Str text, Arena *arena, Tags *tags,
                    const Cancel *cancel)
{
    if (language_has(contents_language(reader->settings, path, text),
                     LANGUAGE_DATA | LANGUAGE_PROSE))
        return;
    pthread_mutex_lock(&reader->lock);
    need_intake(reader);
    Error cause;
    const Tags *found = reader->intake ? intake_tag_text(reader->intake, arena_str(arena, path),
                                                         text, cancel, &cause)
                                       : &(Tags){0};
    if (!found && !reader->failure.message[0])
        error_set(&reader->failure, "%.*s: %s", STR_ARG(path), cause.message);
    for (size_t i = 0; found && i < found->len; i++) {
        Tag tag = found->items[i];
        tag.name = arena_str(arena, tag.name);
        tag.scope = arena_str(arena, tag.scope);
        tag.label = arena_str(arena, tag.label);
        vec_push(tags, tag);
    }
    pthread_mutex_unlock(&reader->lock);
}

Unsaved *text_tags_index(TextTags *reader, Str path, Str text)
{
    Batch *entry = batch_new();
    pthread_mutex_lock(&reader->lock);
    need_intake(reader);
    bool is_tagged = reader->intake && intake_add_text(reader->intake, path, text, entry, NULL);
    pthread_mutex_unlock(&reader->lock);
    Unsaved *file = unsaved_new(path, text, is_tagged ? entry : NULL);
    batch_free(entry);
    return file;
}

void text_tags_failure(TextTags *reader, Error *error)
{
    pthread_mutex_lock(&reader->lock);
    if (reader->failure.message[0])
        *error = reader->failure;
    pthread_mutex_unlock(&reader->lock);
}
