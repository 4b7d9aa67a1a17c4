/* Whatever a client sends. It must give the same messages whole as in pieces, and each is used as
 * the server would: as a URI, as a text to open, and as changes to that. */
#include "base/map.h"
#include "lsp/buffers.h"
#include "lsp/uri.h"
#include "lsp/wire.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_round_trip(Arena *arena, Str uri)
{
    Str path = uri_to_path(arena, uri);
    Buffer written = {0};
    uri_add(&written, path);
    if (!str_equal(uri_to_path(arena, buffer_str(&written)), path))
        abort();
    vec_free(&written);
}

static void require_readable(Arena *arena, Str text)
{
    JsonWriter *out = json_writer_new();
    json_put_text(out, NULL, text);
    if (!json_is(json_read(json_written(out), arena, NULL), JSON_STRING))
        abort();
    json_writer_free(out);
}

static void use(Message *message, OpenFiles **files, ColumnUnits units)
{
    Str uri = json_text(json_at(message->params, "textDocument.uri"));
    Str text = json_text(json_at(message->params, "textDocument.text"));
    require_round_trip(&message->arena, uri);
    require_readable(&message->arena, text);
    if (columns_offset(units, text, columns_count(units, text)) != text.len)
        abort();
    if (text.ptr)
        buffers_open(files, uri, uri, text);
    const OpenFile *file = buffers_at_uri(*files, uri);
    if (file)
        (void)buffers_edit(files, file, json_at(message->params, "contentChanges"), units, NULL);
}

/* Returns a hash of the messages. */
static uint64_t read_in_pieces(Str input, size_t piece_bytes, ColumnUnits units)
{
    Wire wire = {0};
    OpenFiles *files = buffers_new();
    uint64_t hash = 0;
    for (size_t at = 0; at < input.len; at += piece_bytes) {
        wire_feed(&wire, str_slice(input, at, at + piece_bytes));
        Error error;
        for (Message message; wire_take(&wire, &message, &error); arena_free(&message.arena)) {
            hash = str_hash(message.kind == MESSAGE_FAULTY ? str_of(error.message) : message.method,
                            map_key(hash, message.kind));
            use(&message, &files, units);
        }
    }
    buffers_release(files);
    wire_free(&wire);
    return hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { PIECE_BYTES_MAX = 23 };
    Str input = {(const char *)data, size};
    if (read_in_pieces(input, size, UNITS_UTF16) !=
        read_in_pieces(input, size % PIECE_BYTES_MAX + 1, UNITS_BYTES))
        abort();
    /* A body is seldom changed together with its length, so each line is also sent as one. */
    Buffer framed = {0};
    while (input.len > 0) {
        Str body = str_take(&input, '\n');
        buffer_printf(&framed, "Content-Length: %zu\r\n\r\n", body.len);
        buffer_add(&framed, body);
    }
    (void)read_in_pieces(buffer_str(&framed), framed.len, (ColumnUnits)(size % (UNITS_BYTES + 1)));
    vec_free(&framed);
    return 0;
}
