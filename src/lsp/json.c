#include "lsp/json.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <yajl/yajl_gen.h>
#include <yajl/yajl_parse.h>

/* YAJL's own tree has no limit on depth, and cuts a string at its first NUL. */
typedef struct {
    Arena *arena;
    const Json **tails[JSON_DEPTH_MAX + 1]; /* where the next value of each level goes */
    size_t depth;
    size_t count;
    Str key;
} JsonBuilder;

static Json *add(JsonBuilder *builder, JsonType type, Str text)
{
    if (++builder->count > JSON_VALUES_MAX)
        return NULL;
    Json *value = arena_new(builder->arena, Json, 1);
    *value = (Json){type, builder->key, .text = text.ptr ? arena_str(builder->arena, text) : text};
    builder->key = (Str){0};
    *builder->tails[builder->depth] = value;
    builder->tails[builder->depth] = &value->next;
    return value;
}

static int descend(JsonBuilder *builder, JsonType type)
{
    Json *value = builder->depth < JSON_DEPTH_MAX ? add(builder, type, (Str){0}) : NULL;
    if (value)
        builder->tails[++builder->depth] = &value->first;
    return value != NULL;
}

/* Each of YAJL's callbacks returns whether to go on. */
static int on_null(void *builder)
{
    return add(builder, JSON_NULL, (Str){0}) != NULL;
}

static int on_boolean(void *builder, int truth)
{
    return add(builder, truth ? JSON_TRUE : JSON_FALSE, (Str){0}) != NULL;
}

static int on_number(void *builder, const char *digits, size_t length)
{
    return add(builder, JSON_NUMBER, (Str){digits, length}) != NULL;
}

static int on_string(void *builder, const unsigned char *bytes, size_t length)
{
    return add(builder, JSON_STRING, (Str){(const char *)bytes, length}) != NULL;
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
    JsonBuilder *builder = context;
    builder->key = arena_str(builder->arena, (Str){(const char *)bytes, length});
    return true;
}

static int on_object(void *builder)
{
    return descend(builder, JSON_OBJECT);
}

static int on_array(void *builder)
{
    return descend(builder, JSON_ARRAY);
}

static int on_end(void *context)
{
    JsonBuilder *builder = context;
    builder->depth--;
    return true;
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
};

const Json *json_read(Str text, Arena *arena, Error *error)
{
    const Json *root = NULL;
    JsonBuilder builder = {arena, .tails = {&root}};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &builder);
    /* Neovim sends a buffer's bytes as they are. */
    yajl_config(parser, yajl_dont_validate_strings, 1);
    yajl_status status =
        text.len ? yajl_parse(parser, (const unsigned char *)text.ptr, text.len) : yajl_status_ok;
    size_t offset = yajl_get_bytes_consumed(parser);
    if (status == yajl_status_ok)
        status = yajl_complete_parse(parser);
    yajl_free(parser);
    if (status == yajl_status_client_canceled)
        error_set(error, "a message may be %d levels deep, and hold %d values", JSON_DEPTH_MAX,
                  JSON_VALUES_MAX);
    else if (status != yajl_status_ok)
        error_set(error, "the message is not JSON, at byte %zu", offset);
    return status == yajl_status_ok ? root : NULL;
}

const Json *json_at(const Json *value, const char *path)
{
    for (Str rest = str_of(path); value && rest.len;) {
        Str key = str_take(&rest, '.');
        value = value->type == JSON_OBJECT ? value->first : NULL;
        while (value && !str_equal(value->key, key))
            value = value->next;
    }
    return value;
}

bool json_count(const Json *value, uint32_t *count)
{
    if (!json_is(value, JSON_NUMBER) || strspn(value->text.ptr, "0123456789") < value->text.len)
        return false;
    unsigned long long number = strtoull(value->text.ptr, NULL, 10);
    *count = number < INT32_MAX ? (uint32_t)number : INT32_MAX;
    return true;
}

bool json_has_text(const Json *value, Str text)
{
    for (const Json *item = json_items(value); item; item = item->next)
        if (str_equal(json_text(item), text))
            return true;
    return false;
}

JsonWriter *json_writer_new(void)
{
    return yajl_gen_alloc(NULL);
}

void json_writer_free(JsonWriter *out)
{
    if (out)
        yajl_gen_free(out);
}

Str json_written(JsonWriter *out)
{
    const unsigned char *bytes = NULL;
    size_t length = 0;
    yajl_gen_get_buf(out, &bytes, &length);
    return (Str){(const char *)bytes, length};
}

static void put_string(JsonWriter *out, Str text)
{
    yajl_gen_string(out, (const unsigned char *)(text.len ? text.ptr : ""), text.len);
}

void json_put_key(JsonWriter *out, const char *key)
{
    if (key)
        put_string(out, str_of(key));
}

void json_begin_object(JsonWriter *out, const char *key)
{
    json_put_key(out, key);
    yajl_gen_map_open(out);
}

void json_end_object(JsonWriter *out)
{
    yajl_gen_map_close(out);
}

void json_begin_array(JsonWriter *out, const char *key)
{
    json_put_key(out, key);
    yajl_gen_array_open(out);
}

void json_end_array(JsonWriter *out)
{
    yajl_gen_array_close(out);
}

void json_put_number(JsonWriter *out, const char *key, long long number)
{
    json_put_key(out, key);
    yajl_gen_integer(out, number);
}

void json_put_text(JsonWriter *out, const char *key, Str text)
{
    Utf8Decoder decoder = {0};
    Buffer mended = {0};
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        uint32_t code;
        size_t length = utf8_decode(&decoder, text, at, &code);
        if (length == 0) {
            buffer_add(&mended, str_slice(text, copied, at));
            buffer_add(&mended, (Str){(char[]){(char)(0xc0 | code >> 6), (char)(code & 0xbf)}, 2});
            copied = at + 1;
        }
        at += length ? length : 1;
    }
    utf8_close(&decoder);
    if (copied)
        buffer_add(&mended, str_from(text, copied));
    json_put_key(out, key);
    put_string(out, copied ? buffer_str(&mended) : text);
    vec_free(&mended);
}

void json_put_raw(JsonWriter *out, const char *key, Str json)
{
    json_put_key(out, key);
    yajl_gen_number(out, json.ptr, json.len); /* it copies any text */
}
