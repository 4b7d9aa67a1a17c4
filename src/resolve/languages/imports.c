#include "resolve/languages/imports.h"

#include "base/path.h"
#include "resolve/languages/modules.h"
#include "resolve/languages/names.h"
#include "syntax/dialects/symbols.h"

static void add_aliases(Tagged *tagged, const Language *language, Str name, Strs *out)
{
    NamedTags clues = tagged_clues(tagged, name);
    for (size_t i = 0; i < clues.len; i++) {
        const Tag *clue = &clues.items[i].tag;
        bool is_new =
            str_equal(clue->label, STR(CLUE_ALIAS)) &&
            languages_mix(snapshot_file(tagged->snapshot, clues.items[i].file).language, language);
        vec_each (const Str, known, out)
            is_new = is_new && !str_equal(*known, clue->scope);
        if (is_new)
            vec_push(out, clue->scope);
    }
}

void tagged_other_names(Tagged *tagged, const TaggedPlace *place, Strs *out)
{
    TaggedFile *document = place->is_local ? NULL : tagged_open(tagged, place->path);
    if (!document || !document->scopes.dialect->typing || kind_is_member(place->kind))
        return;
    const Language *language = document->source->language;
    size_t first = out->len;
    add_aliases(tagged, language, place->name, out);
    const Scopes *scopes = &document->scopes;
    if (scopes->default_export &&
        str_equal(scopes_text(scopes, scopes->default_export), place->name)) {
        add_aliases(tagged, language, symbols_default_name(place->path), out);
        if (tagged_stands_for_folder(place->path))
            add_aliases(tagged, language, symbols_default_name(path_parent(place->path)), out);
    }
    for (size_t i = first; i < out->len; i++)
        add_aliases(tagged, language, out->items[i], out);
}

/* Is the lexeme the last of a module's path, or what an import or `mod` takes by name? */
static bool may_import(const Scopes *scopes, uint32_t at, uint32_t statement)
{
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    if (lexeme->use == USE_MODULE)
        return scopes_lexeme(scopes, at + 1)->use != USE_MODULE || scopes_is(scopes, at + 2, "*");
    unsigned flags = scopes_binding(scopes, scopes_is(scopes, at + 1, "as") ? at + 2 : at)->flags;
    return lexeme->kind == SPAN_NAME && ((flags & (BINDING_IMPORT | BINDING_MODULE_FILE)) ||
                                         scopes_is(scopes, statement, "use"));
}

static bool imports(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedFile *module)
{
    Meanings meanings = tagged_look_up(tagged, document, at);
    for (size_t i = 0; i < meanings.len; i++) {
        const Referent *meaning = &meanings.items[i];
        if (meaning->foreign) {
            if (document_has(module, DIALECT_FOLDER_IS_PACKAGE) && meaning->foreign->path.len > 0 &&
                !scopes_is(&document->scopes, scopes_lexeme(&document->scopes, at)->link - 1,
                           "package") &&
                tagged_package_fit(tagged, document, meaning->foreign->path,
                                   path_parent(module->source->path)))
                return true;
        } else if (meaning->binding && (meaning->binding->flags & BINDING_MODULE_FILE)) {
            if (tagged_submodule(tagged, meaning->document, meaning->binding) == module)
                return true;
        } else if (meaning->document == module &&
                   (!meaning->binding || document_has(module, DIALECT_IMPLICIT_SELF))) {
            return true;
        }
    }
    return false;
}

static void add_importing(Tagged *tagged, TaggedFile *document, TaggedFile *module, SiteList *out)
{
    const Scopes *scopes = &document->scopes;
    uint32_t statement = 0;
    uint32_t last_line = 0;
    for (uint32_t at = 1; at < scopes->lexemes.len; at++) {
        statement = scopes_is(scopes, at, "; use") ? at : statement;
        if (!may_import(scopes, at, document_has(document, DIALECT_MODULE_TREE) ? statement : 0))
            continue;
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        uint32_t line = lines_number_at(&document->source->lines, lexeme->offset);
        if (line == last_line || !imports(tagged, document, at, module))
            continue;
        last_line = line;
        uint32_t quote = lexeme->kind == SPAN_STRING && lexeme->length >= 2;
        Str path = str_slice(scopes_text(scopes, at), quote, lexeme->length - quote);
        scratch_push(
            tagged_view(tagged), out,
            (Site){document->source, lexeme->offset + quote, (uint32_t)path.len, .name = path});
    }
}

/* A word that any import of the module at `path` must hold; empty if there is none. */
static Str telling_word(const TaggedFile *module)
{
    Str path = module->source->path;
    if (tagged_stands_for_folder(path) || document_has(module, DIALECT_FOLDER_IS_PACKAGE))
        return (Str){0};
    Str base = path_base(path);
    return str_slice(base, 0, str_name_length(base));
}

Sites tagged_importers(Resolver *resolver, Source *source)
{
    Tagged *tagged = resolver->tagged;
    TaggedFile *module = tagged_document(tagged, source);
    if (!module->scopes.dialect->typing)
        return (Sites){0};
    FileIds files = {0};
    Str word = telling_word(module);
    Str folder = path_base(path_parent(source->path));
    if (word.len == 0 && document_has(module, DIALECT_FOLDER_IS_PACKAGE))
        word = str_slice(folder, 0, str_name_length(folder));
    if (word.len > 0)
        snapshot_files_holding(tagged->snapshot, word, &files);
    for (FileId file = 0; word.len == 0 && file < snapshot_file_limit(tagged->snapshot); file++) {
        if (snapshot_file_is_live(tagged->snapshot, file))
            vec_push(&files, file);
    }
    SiteList sites = {0};
    for (size_t i = 0; i < files.len && !limits_is_cancelled(tagged_view(tagged)); i++) {
        FileInfo info = snapshot_file(tagged->snapshot, files.items[i]);
        TaggedFile *document =
            languages_mix(info.language, source->language) ? tagged_open(tagged, info.path) : NULL;
        if (document && document != module)
            add_importing(tagged, document, module, &sites);
    }
    vec_free(&files);
    return (Sites){.items = sites.items, .len = sites.len};
}
