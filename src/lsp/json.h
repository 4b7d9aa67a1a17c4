/* Reading and writing JSON, through YAJL. */
#ifndef WEND_LSP_JSON_H
#define WEND_LSP_JSON_H

#include "base/arena.h"
#include "base/error.h"

enum { JSON_DEPTH_MAX = 64, JSON_VALUES_MAX = 1000 * 1000 };

typedef enum {
    JSON_NULL,
    JSON_FALSE,
    JSON_TRUE,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT
} JsonType;

typedef struct Json {
    JsonType type;
    Str key;  /* in its object */
    Str text; /* of a string, or of a number as it was written; a NUL follows */
    const struct Json *first;
    const struct Json *next;
} Json;

/* The value of `text`, in `arena`. NULL if it is not JSON, or is past a limit above. */
const Json *json_read(Str text, Arena *arena, Error *error);

/* The functions that look at a value take NULL too. */

/* What a path such as "position.line" leads to, or NULL. */
const Json *json_at(const Json *value, const char *path);

static inline bool json_is(const Json *value, JsonType type)
{
    return value && value->type == type;
}

/* The first item of an array, or NULL. */
static inline const Json *json_items(const Json *value)
{
    return json_is(value, JSON_ARRAY) ? value->first : NULL;
}

/* Empty, with a NULL `ptr`, for anything but a string. */
static inline Str json_text(const Json *value)
{
    return json_is(value, JSON_STRING) ? value->text : (Str){0};
}

/* False unless it is a whole number from 0 up. One past 2^31 - 1 is taken for that. */
bool json_count(const Json *value, uint32_t *count);

/* Is it an array with this string in it? */
bool json_has_text(const Json *value, Str text);

typedef struct yajl_gen_t JsonWriter;

JsonWriter *json_writer_new(void);
void json_writer_free(JsonWriter *out);

/* All that has been written. It lasts until the next write. */
Str json_written(JsonWriter *out);

/* In the rest, `key` is NULL for an item of an array, and after json_put_key(). */
void json_put_key(JsonWriter *out, const char *key);
void json_begin_object(JsonWriter *out, const char *key);
void json_end_object(JsonWriter *out);
void json_begin_array(JsonWriter *out, const char *key);
void json_end_array(JsonWriter *out);
void json_put_number(JsonWriter *out, const char *key, long long number);

/* A byte that is not UTF-8 is taken for Latin-1. */
void json_put_text(JsonWriter *out, const char *key, Str text);

/* `json` is a whole value, already written out. */
void json_put_raw(JsonWriter *out, const char *key, Str json);

#endif
