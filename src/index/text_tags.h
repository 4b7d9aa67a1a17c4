/* The tags of texts that are not in the index, such as a file as it was. Any thread may call. */
#ifndef WEND_INDEX_TEXT_TAGS_H
#define WEND_INDEX_TEXT_TAGS_H

#include "base/error.h"
#include "base/pool.h"
#include "config/settings.h"
#include "store/unsaved.h"

typedef struct TextTags TextTags;

/* Looks for ctags only when a text needs it. `settings` must outlive it. */
TextTags *text_tags_new(const Settings *settings);
void text_tags_free(TextTags *reader);

/* Appends the tags that the index would have for `text` at `path`, with their text in `arena`. */
void text_tags_read(TextTags *reader, Str path, Str text, Arena *arena, Tags *tags,
                    const Cancel *cancel);

/* `text` as a stand-in for the file at `path`, with an entry of its own if ctags works. A NUL
 * follows both. */
Unsaved *text_tags_index(TextTags *reader, Str path, Str text);

/* Sets `error` to why the first text that got no tags did not, if there was one. */
void text_tags_failure(TextTags *reader, Error *error);

#endif
