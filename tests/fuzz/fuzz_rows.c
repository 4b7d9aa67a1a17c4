/* What a ctags may print. */
#include "store/coding.h"
#include "tags/rows.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever is read must come back from the index as it went in. */
static void require_storable(const Tag *tag)
{
    Buffer bytes = {0};
    coding_put_tag(&bytes, tag);
    ByteReader reader = reader_of(bytes_of(&bytes));
    Tag stored = coding_read_tag(&reader);
    if (tag->name.len == 0 || tag->line == 0 || reader.failed || reader_has_more(&reader) ||
        stored.kind != tag->kind || stored.flags != tag->flags || stored.line != tag->line ||
        stored.end_line != tag->end_line || !str_equal(stored.scope, tag->scope) ||
        !str_equal(stored.label, tag->label))
        abort();
    vec_free(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (Family family = FAMILY_OTHER; family <= FAMILY_ASSEMBLY; family++) {
        Arena arena = {0};
        Tags tags = {0};
        rows_read((Str){(const char *)data, size}, family, &arena, &tags);
        vec_each (Tag, tag, &tags)
            require_storable(tag);
        vec_free(&tags);
        arena_free(&arena);
    }
    return 0;
}
