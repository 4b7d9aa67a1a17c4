#include "lsp/wire.h"

#include "base/memory.h"

#include <strings.h>

#define LENGTH_FIELD STR("Content-Length:")
#define HEADER_END STR("\r\n\r\n")

void wire_feed(Wire *wire, Str bytes)
{
    Buffer *held = &wire->bytes;
    if (wire->taken_bytes > 0) {
        held->len -= wire->taken_bytes;
        memmove(held->items, held->items + wire->taken_bytes, held->len);
        wire->taken_bytes = 0;
    }
    if (held->len == 0 && held->capacity > MEGABYTE)
        vec_free(held);
    buffer_add(held, bytes);
}

static Str unread(const Wire *wire)
{
    return str_from((Str){wire->bytes.items, wire->bytes.len}, wire->taken_bytes);
}

static bool starts_in_any_case(Str text, Str start)
{
    return text.len >= start.len && strncasecmp(text.ptr, start.ptr, start.len) == 0;
}

/* No JSON holds a whole header, since a line may not end inside a string. */
static bool find_header(Wire *wire)
{
    for (; unread(wire).len >= LENGTH_FIELD.len; wire->taken_bytes++)
        if (starts_in_any_case(unread(wire), LENGTH_FIELD))
            return true;
    return false;
}

static bool read_length(Str digits, size_t *length, Error *error)
{
    const size_t most = (size_t)WIRE_BODY_MEGABYTES_MAX * MEGABYTE;
    *length = 0;
    size_t at = 0;
    for (; at < digits.len && str_is_one_of(digits.ptr[at], "0123456789"); at++) {
        *length = *length * 10 + (size_t)(digits.ptr[at] - '0');
        if (*length > most)
            return error_set(error, "a message may be %d MB long", WIRE_BODY_MEGABYTES_MAX);
    }
    return (at > 0 && at == digits.len) || error_set(error, "Content-Length is not a number");
}

/* `Content-Type: application/vscode-jsonrpc; charset=utf-8` */
static bool names_other_charset(Str field)
{
    Str charset = str_without_prefix(str_after_last(field, '='), STR("\""));
    return starts_in_any_case(field, STR("Content-Type:")) &&
           str_contains(field, STR("charset=")) && !starts_in_any_case(charset, STR("utf-8")) &&
           !starts_in_any_case(charset, STR("utf8"));
}

static bool read_header(Str header, size_t *length, Error *error)
{
    bool has_length = false;
    while (header.len > 0) {
        Str field = str_trim(str_take(&header, '\n'));
        if (names_other_charset(field))
            return error_set(error, "a message must be in UTF-8");
        if (!starts_in_any_case(field, LENGTH_FIELD))
            continue;
        if (!read_length(str_trim(str_from(field, LENGTH_FIELD.len)), length, error))
            return false;
        has_length = true;
    }
    return has_length || error_set(error, "the header has no Content-Length");
}

static void read_body(Str body, Message *message, Error *error)
{
    const Json *root = json_read(body, &message->arena, error);
    if (!root)
        return;
    const Json *id = json_at(root, "id");
    const Json *method = json_at(root, "method");
    message->id = json_is(id, JSON_NUMBER) || json_is(id, JSON_STRING) ? id : NULL;
    message->method = json_text(method);
    message->params = json_at(root, "params");
    message->is_refusal = json_is(json_at(root, "error"), JSON_OBJECT);
    message->fault = FAULT_REQUEST;
    /* Neovim leaves out a result that is null. */
    if (id && !method && (message->id || message->is_refusal))
        message->kind = MESSAGE_RESPONSE;
    else if (!str_equal(json_text(json_at(root, "jsonrpc")), STR("2.0")))
        error_set(error, "a message must be an object whose jsonrpc is \"2.0\"");
    else if (!message->method.ptr)
        error_set(error, "the method must be a string");
    else if (id && !message->id)
        error_set(error, "the id must be a number or a string");
    else
        message->kind = id ? MESSAGE_REQUEST : MESSAGE_NOTIFICATION;
}

bool wire_take(Wire *wire, Message *message, Error *error)
{
    *message = (Message){MESSAGE_FAULTY, .fault = FAULT_PARSE};
    while (wire->is_lost ? find_header(wire) : unread(wire).len > 0) {
        Str rest = unread(wire);
        Str head = str_slice(rest, 0, WIRE_HEADER_BYTES_MAX);
        const char *end = memmem(head.ptr, head.len, HEADER_END.ptr, HEADER_END.len);
        if (!end && head.len < WIRE_HEADER_BYTES_MAX)
            return false;
        size_t start = end ? (size_t)(end - head.ptr) + HEADER_END.len : 0;
        size_t length = 0;
        if (end ? read_header(str_slice(head, 0, start), &length, error)
                : error_set(error, "a header may be %d bytes long", WIRE_HEADER_BYTES_MAX)) {
            if (rest.len - start < length)
                return false;
            wire->is_lost = false;
            wire->taken_bytes += start + length;
            read_body(str_slice(rest, start, start + length), message, error);
            return true;
        }
        /* Where the last length fell short, a sound header follows the rest of that body. */
        wire->taken_bytes++;
        if (!wire->is_lost)
            return wire->is_lost = true;
    }
    return false;
}

void wire_free(Wire *wire)
{
    vec_free(&wire->bytes);
}
