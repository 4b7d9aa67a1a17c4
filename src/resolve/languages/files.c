/* The files that have been read, with their scopes. The latest outlast trims. */
#include "base/memory.h"
#include "resolve/languages/internal.h"
#include "store/contents.h"

enum { DOCUMENT_BYTES_MAX = 128 << 20 /* of all threads */ };

Tagged *tagged_new(Resolver *resolver)
{
    Tagged *tagged = memory_new(1, sizeof *tagged);
    *tagged = (Tagged){
        .resolver = resolver, .snapshot = resolver->snapshot, .settings = resolver->settings};
    return tagged;
}

static void free_document(Tagged *tagged, TaggedFile *document)
{
    map_remove(&tagged->documents, document->path_hash);
    tagged->document_bytes -= document->bytes;
    scopes_free(&document->scopes);
    vec_free(&document->tags);
    arena_free(&document->arena);
    free(document);
}

static int compare_last_uses(const void *left, const void *right)
{
    const TaggedFile *a = *(TaggedFile *const *)left;
    const TaggedFile *b = *(TaggedFile *const *)right;
    return (a->last_used < b->last_used) - (a->last_used > b->last_used);
}

static void keep_recent_documents(Tagged *tagged, size_t most_bytes)
{
    vec_sort(&tagged->opened, compare_last_uses);
    while (tagged->opened.len > 0 && tagged->document_bytes > most_bytes)
        free_document(tagged, tagged->opened.items[--tagged->opened.len]);
}

void tagged_trim(Tagged *tagged)
{
    size_t share = DOCUMENT_BYTES_MAX / (tagged->settings->jobs ? tagged->settings->jobs : 1);
    if (tagged->document_bytes > share)
        keep_recent_documents(tagged, share / 2);
    tagged->trims++;
    map_free(&tagged->known);
    arena_free(&tagged->arena);
}

void tagged_free(Tagged *tagged)
{
    keep_recent_documents(tagged, 0);
    vec_free(&tagged->opened);
    map_free(&tagged->documents);
    map_free(&tagged->known);
    arena_free(&tagged->arena);
    free(tagged);
}

static void read_document(Tagged *tagged, TaggedFile *document, const Source *source)
{
    Scopes *scopes = &document->scopes;
    scopes_free(scopes);
    *scopes = (Scopes){0};
    document->tags.len = 0;
    arena_free(&document->arena);
    document->text = arena_str(&document->arena, source->text);

    const Language *language = source->language;
    if (source->file != FILE_NONE && !(language && language->dialect))
        snapshot_tags_in(tagged->snapshot, source->file, &document->tags);
    Str code = language_has(language, LANGUAGE_PROSE) ? (Str){0} : document->text;
    scopes_read(scopes, language, code, &document->tags);

    tagged->document_bytes -= document->bytes;
    document->bytes = document->arena.held_bytes + scopes->arena.held_bytes +
                      scopes->lexemes.len * sizeof(Lexeme) + scopes->regions.len * sizeof(Region) +
                      document->tags.len * sizeof(Tag) +
                      scopes->bindings.len * sizeof(NameBinding) +
                      scopes->entries.len * sizeof(ScopeEntry);
    tagged->document_bytes += document->bytes;
}

TaggedFile *tagged_document(Tagged *tagged, Source *source)
{
    uint64_t hash = str_hash(source->path, 0);
    TaggedFile *document = map_get(&tagged->documents, hash);
    if (!document) {
        document = memory_new(1, sizeof *document);
        document->path_hash = hash;
        map_put(&tagged->documents, hash, document);
        vec_push(&tagged->opened, document);
    }
    if (!document->source ||
        (document->last_used != tagged->trims && !str_equal(document->text, source->text)))
        read_document(tagged, document, source);
    document->source = source;
    document->last_used = tagged->trims;
    return document;
}

TaggedFile *tagged_open(Tagged *tagged, Str path)
{
    File *file = file_open(tagged->resolver, path, NULL);
    return file ? tagged_document(tagged, &file->source) : NULL;
}

bool tagged_file_has_base(Tagged *tagged, FileId file, Str name)
{
    FileInfo info = snapshot_file(tagged->snapshot, file);
    Buffer text = {0};
    TaggedFile *document = memory_new(1, sizeof *document);
    if (contents_read(tagged->snapshot, info.path, &text, NULL))
        read_document(
            tagged, document,
            &(Source){.text = buffer_str(&text), .file = file, .language = info.language});
    bool found = false;
    vec_each (const Base, base, &document->scopes.bases)
        found = found || str_equal(scopes_text(&document->scopes, base->lexeme), name);
    free_document(tagged, document);
    vec_free(&text);
    return found;
}
