/* Where a definition begins and ends, in any language. */
#include "resolve/api/resolve.h"
#include "resolve/c/meaning.h"
#include "resolve/languages/internal.h"

static Extent extent_of_tokens(const File *file, TokenRange tokens)
{
    const Token *last = tokens.end - 1;
    return (Extent){file_offset(file, tokens.first->text),
                    file_offset(file, last->text) + last->length};
}

/* What a macro defines is as long as the use of the macro, with the body that follows it. */
static Extent extent_in_c(const Site *definition)
{
    File *file = file_of_source(definition->source);
    const char *name = file->source.text.ptr + definition->offset;
    const Directive *line = unit_directive_at(file_unit(file), name);
    if (line) {
        uint32_t start = file_offset(file, line->text.ptr);
        return (Extent){start, start + (uint32_t)line->text.len};
    }
    Decl *decl = meaning_spot_of(definition).scope;
    /* In `SYSCALL_DEFINE1(close, int, fd) {`, the name seems to be a parameter. */
    while (decl && decl->parent && decl->parent->parent && decl_is_local(decl))
        decl = decl->parent;
    if (!decl || !decl->parent || decl->extent.first >= decl->extent.end)
        return (Extent){0};
    Extent extent = extent_of_tokens(file, decl->extent);
    /* `typedef struct {...} T;` */
    const Decl *record = decl->record;
    if (record && record->unit == decl->unit && record->extent.first < decl->extent.first)
        extent.start = file_offset(file, record->extent.first->text);
    return extent;
}

/* Without a body, a definition goes on to the end of its line, and through any bracket on that. */
static Extent extent_in_scopes(Resolver *resolver, const Site *definition)
{
    Referent defined = tagged_defined_at(resolver->tagged, definition->source, definition->offset);
    const Scopes *scopes = &defined.document->scopes;
    uint32_t first = scopes_lexeme_at(scopes, definition->offset);
    uint32_t last = first;
    if (defined.region) {
        const Region *body = &scopes->regions.items[defined.region];
        first = body->first && body->first < first ? body->first : first;
        last = body->last < scopes->lexemes.len ? body->last : (uint32_t)scopes->lexemes.len - 1;
    }
    while (first && !defined.region && last + 1 < scopes->lexemes.len) {
        const Lexeme *next = scopes_lexeme(scopes, last + 1);
        if (next->starts_line || next->closes)
            break;
        last = next->opens && next->link > last ? next->link : last + 1;
    }
    const Lexeme *end = scopes_lexeme(scopes, last);
    return (Extent){scopes_lexeme(scopes, first)->offset, end->offset + end->length};
}

Extent resolve_extent(Resolver *resolver, const Site *definition)
{
    Family family = language_family(definition->source->language);
    Extent extent = family == FAMILY_OTHER || family == FAMILY_ASSEMBLY
                        ? extent_in_scopes(resolver, definition)
                        : extent_in_c(definition);
    uint32_t name_end = definition->offset + definition->length;
    bool holds_name = extent.start <= definition->offset && extent.end >= name_end;
    return holds_name ? extent : (Extent){definition->offset, name_end};
}
