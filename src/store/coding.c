#include "store/coding.h"

/* A tag's shape is one number: its kind, which fields follow, and its flags. */
enum {
    SHAPE_KIND = (1 << 5) - 1,
    SHAPE_HAS_SCOPE = 1 << 5,
    SHAPE_HAS_LABEL_AND_END = 1 << 6,
    SHAPE_FLAGS_SHIFT = 7,
};

_Static_assert(KIND_COUNT - 1 <= SHAPE_KIND,
               "a kind fits in a shape, and a set of them in 32 bits");

void coding_put_tag(Buffer *out, const Tag *tag)
{
    uint32_t shape = tag->kind | (uint32_t)tag->flags << SHAPE_FLAGS_SHIFT;
    if (tag->scope.len > 0)
        shape |= SHAPE_HAS_SCOPE;
    if (tag->label.len > 0 || tag->end_line > 0)
        shape |= SHAPE_HAS_LABEL_AND_END;
    bytes_put_number(out, shape);
    bytes_put_number(out, tag->line);
    if (shape & SHAPE_HAS_SCOPE)
        bytes_put_text(out, tag->scope);
    if (shape & SHAPE_HAS_LABEL_AND_END) {
        bytes_put_text(out, tag->label);
        bytes_put_number(out, tag->end_line);
    }
}

Tag coding_read_tag(ByteReader *reader)
{
    uint32_t shape = reader_number(reader);
    Tag tag = {.kind = shape & SHAPE_KIND, .flags = (uint8_t)(shape >> SHAPE_FLAGS_SHIFT)};
    tag.line = reader_number(reader);
    if (shape & SHAPE_HAS_SCOPE)
        tag.scope = reader_text(reader);
    if (shape & SHAPE_HAS_LABEL_AND_END) {
        tag.label = reader_text(reader);
        tag.end_line = reader_number(reader);
    }
    if (tag.kind >= KIND_COUNT)
        reader_fail(reader);
    return tag;
}

void coding_put_details(Buffer *out, Str reason, const Includes *includes, const Tags *tags)
{
    bytes_put_text(out, reason);
    bytes_put_number(out, (uint32_t)includes->len);
    vec_each (const Include, include, includes) {
        bytes_put_text(out, include->path);
        bytes_put_number(out, include->line);
        bytes_put_number(out, include->flags);
    }
    vec_each (const Tag, tag, tags) {
        bytes_put_text(out, tag->name);
        coding_put_tag(out, tag);
    }
}

Str coding_read_details(ByteReader *reader, Includes *includes, Tags *tags)
{
    Str reason = reader_text(reader);
    for (uint32_t left = reader_number(reader); left > 0 && !reader->failed; left--) {
        Include include = {.path = reader_text(reader)};
        include.line = reader_number(reader);
        include.flags = (uint8_t)reader_number(reader);
        if (includes && !reader->failed)
            vec_push(includes, include);
    }
    while (tags && reader_has_more(reader)) {
        Str name = reader_text(reader);
        Tag tag = coding_read_tag(reader);
        tag.name = name;
        if (!reader->failed)
            vec_push(tags, tag);
    }
    return reason;
}
