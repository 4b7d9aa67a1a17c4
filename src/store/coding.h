/* How tags and the details of a file are written in a segment. */
#ifndef WEND_STORE_CODING_H
#define WEND_STORE_CODING_H

#include "store/bytes.h"
#include "syntax/text/tag.h"

/* All of a tag but its name. What is read points into the reader's bytes. */
void coding_put_tag(Buffer *out, const Tag *tag);
Tag coding_read_tag(ByteReader *reader);

/* What is stored with a file and not looked up by key. `tags` are in line order. */
void coding_put_details(Buffer *out, Str reason, const Includes *includes, const Tags *tags);

/* Gives the reason, and appends to whichever of `includes` and `tags` is not NULL. */
Str coding_read_details(ByteReader *reader, Includes *includes, Tags *tags);

#endif
