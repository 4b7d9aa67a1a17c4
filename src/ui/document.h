/* A file as the browser shows it, or a page of help. Its text never changes: an edited file becomes
 * another document. Only the browser's thread may retain, release or annotate one. */
#ifndef WEND_UI_DOCUMENT_H
#define WEND_UI_DOCUMENT_H

#include "base/map.h"
#include "query/browser/inspect.h"
#include "syntax/text/spans.h"
#include "tree/blame.h"

/* A name or an #include's path. `length` is 0 where there is none. */
typedef struct {
    uint32_t offset;
    uint32_t length;
} Word;

typedef struct {
    Link link;
    unsigned epoch; /* the scout's, when it was worked out */
} KnownLink;

typedef struct {
    unsigned references;
    Arena arena;
    Str path;       /* as in the snapshot; a page's is its title */
    uint64_t stamp; /* differs when the file has changed */
    Buffer text;
    Offsets line_starts;
    const Language *language;
    bool is_page; /* the `kind` of each span is a StyleRole */

    /* The rest is filled in as it becomes known. */
    Spans spans; /* without punctuation */
    bool has_spans;
    Map links;     /* from a word's offset to its KnownLink */
    Offsets stops; /* as inspect_stops() gives them */
    bool has_stops;
    Blame blame;
    Arena blame_arena;
    bool is_blame_asked;
    bool is_checked; /* the indexer has been told to look at this version of the file */
} Document;

/* Takes over `text`. The caller holds the one reference. */
Document *document_new(Str path, Buffer *text);

/* Both take NULL. */
Document *document_retain(Document *document);
void document_release(Document *document);

Str document_text(const Document *document);

/* At least 1. */
uint32_t document_lines(const Document *document);

/* The text of a line, without its CR or LF; empty outside the document. */
Str document_line(const Document *document, uint32_t line);
uint32_t document_line_start(const Document *document, uint32_t line);
uint32_t document_line_at(const Document *document, size_t byte_offset);

/* The byte offset of a line's first character that is not blank. */
uint32_t document_line_text_start(const Document *document, uint32_t line);

/* Is this span a name in code, or the path of an #include? */
bool document_is_word(const Document *document, const Span *span);

/* The word of code that covers `byte_offset`, or else the next on its line. */
Word document_word_from(const Document *document, uint32_t byte_offset);

/* Likewise, but a name in a comment or a string counts if it covers `byte_offset`. */
Word document_any_word_from(const Document *document, uint32_t byte_offset);

Str document_word_text(const Document *document, Word word);

/* NULL until it has been worked out. */
KnownLink *document_link(const Document *document, uint32_t byte_offset);

/* The first line of the comment above the definition at `line`, and in `*head` the first line of
 * the definition itself. They are equal if it has no comment. */
uint32_t document_comment_above(const Document *document, uint32_t line, uint32_t *head);

#endif
