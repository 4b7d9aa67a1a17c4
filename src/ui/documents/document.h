/* A file as the browser shows it, or a page of help. Its text never changes: an edited file becomes
 * another document. Only the browser's thread may retain, release or annotate one. */
#ifndef WEND_UI_DOCUMENTS_DOCUMENT_H
#define WEND_UI_DOCUMENTS_DOCUMENT_H

#include "base/map.h"
#include "query/browser/shown_code.h"
#include "syntax/text/spans.h"
#include "tree/blame.h"
#include "ui/documents/changed_lines.h"

/* A name or an #include's path. `length` is 0 where there is none. */
typedef struct {
    uint32_t offset;
    uint32_t length;
} DocumentWord;

typedef struct {
    Link link;
    unsigned epoch; /* the inspector's, when it was worked out */
} KnownLink;

/* The definitions in a part of the text that `--unused` would list as sure. */
typedef struct {
    uint32_t start_offset;
    uint32_t end_offset;
    unsigned epoch; /* as for a link */
    Map offsets;
} UnusedNames;

typedef struct {
    Arena arena;
    Str path;       /* as in the snapshot; a page's is its title */
    uint64_t stamp; /* differs when the file has changed */
    const Version *version;
    Str failure; /* why git could not; or empty */
    ChangedLines changes;
    Buffer text;
    Offsets line_starts;
    const Language *language;
    const ShownCode *code; /* if no file holds the text; `path` is then that of the macro's use */
    bool is_loading;       /* it is empty, and stands in until git has given the file */
    bool is_page;          /* the `kind` of each span is a StyleRole */
    unsigned references;

    /* The rest is filled in as it becomes known. */
    Spans spans; /* without punctuation */
    bool has_spans;
    Map links;     /* from a word's offset to its KnownLink */
    Offsets stops; /* as inspect_stops() gives them */
    bool has_stops;
    ArmsLines left_out;
    unsigned left_out_epoch; /* 1 + the inspector's, when they were worked out; or 0 */
    UnusedNames unused;
    Blame blame;
    Arena blame_arena;
    bool is_blame_asked;
    bool is_checked; /* the indexer has been told to look at this version of the file */
} TextDocument;

/* Takes over `text`. The caller holds the one reference. */
TextDocument *document_new(Str path, Buffer *text);

/* Copies `code`. The document has its spans and links at once. */
TextDocument *document_of_code(const ShownCode *code, const Version *version);

/* Both take NULL. */
TextDocument *document_retain(TextDocument *document);
void document_release(TextDocument *document);

Str document_text(const TextDocument *document);

/* At least 1. */
uint32_t document_lines(const TextDocument *document);

/* The text of a line, without its CR or LF; empty outside the document. */
Str document_line(const TextDocument *document, uint32_t line);
uint32_t document_line_start(const TextDocument *document, uint32_t line);
uint32_t document_line_at(const TextDocument *document, size_t byte_offset);

/* The byte offset of a line's first character that is not blank. */
uint32_t document_line_text_start(const TextDocument *document, uint32_t line);

/* Is this span a name in code, or the path of an #include? */
bool document_is_word(const TextDocument *document, const Span *span);

/* The word of code that covers `byte_offset`, or else the next on its line. */
DocumentWord document_word_from(const TextDocument *document, uint32_t byte_offset);

/* Likewise, but a name in a comment or a string counts if it covers `byte_offset`. */
DocumentWord document_any_word_from(const TextDocument *document, uint32_t byte_offset);

/* Could what stands at `byte_offset` be a link although it is not a name: in C++, an operator's
 * sign, the bracket of a member initialiser, or `auto`? */
bool document_may_be_sign(const TextDocument *document, uint32_t byte_offset);

Str document_word_text(const TextDocument *document, DocumentWord word);

/* NULL until it has been worked out. */
KnownLink *document_link(const TextDocument *document, uint32_t byte_offset);

bool document_is_unused(const TextDocument *document, uint32_t byte_offset);

/* The arm that the configuration leaves out and that holds `line`, or NULL. */
const ArmLines *document_left_out(const TextDocument *document, uint32_t line);

/* What stands between the quotes of the one-line string at `byte_offset`; else nothing. */
Str document_literal_at(const TextDocument *document, uint32_t byte_offset);

/* The first line of the comment above the definition at `line`, and in `*head` the first line of
 * the definition itself. They are equal if it has no comment. */
uint32_t document_comment_above(const TextDocument *document, uint32_t line, uint32_t *head);

#endif
