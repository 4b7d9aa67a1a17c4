#include "resolve/languages/search.h"

#include "base/path.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/modules.h"
#include "resolve/languages/overloads.h"

bool tagged_add_evidence(Referents *out, size_t first, uint64_t evidence)
{
    for (size_t i = first; i < out->len; i++)
        out->items[i].evidence |= evidence;
    return out->len > first;
}

bool tagged_follow_import(const TaggedSearch *search, TaggedFile *document,
                          const NameBinding *import)
{
    size_t first = search->out->len;
    Meanings meanings = tagged_meanings_at(search->tagged, document, import->target);
    for (size_t i = 0; i < meanings.len; i++) {
        Referent meaning = meanings.items[i];
        if (meaning.foreign) {
            meaning.document = document;
            meaning.binding = import;
        } else if (meaning.binding && !tagged_binding_fits(search->document, search->at,
                                                           meaning.document, meaning.binding)) {
            continue;
        }
        vec_push(search->out, meaning);
    }
    return tagged_add_evidence(search->out, first, BECAUSE(IMPORTED));
}

bool tagged_take(const TaggedSearch *search, TaggedFile *document, const NameBinding *binding)
{
    if (binding->flags & BINDING_IMPORT)
        return tagged_follow_import(search, document, binding);
    if (!tagged_binding_fits(search->document, search->at, document, binding))
        return false;
    vec_push(search->out, (Referent){.document = document, .binding = binding});
    return true;
}

/* `try: from fast import f` / `except: def f()`: what the tree has is all that it can show. */
static void drop_foreign(Referents *out, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < out->len; i++) {
        if (!out->items[i].foreign)
            out->items[kept++] = out->items[i];
    }
    out->len = kept > first ? kept : out->len > first ? first + 1 : first;
}

bool tagged_find_in_region(const TaggedSearch *search, TaggedFile *document, uint32_t region)
{
    const NamedBindings all = scopes_named_in(&document->scopes, search->name, region);
    size_t first = search->out->len;
    for (NamedBindings each = all; scopes_next_named(&each);) {
        if (!(each.binding->flags & BINDING_IMPORT))
            tagged_take(search, document, each.binding);
    }
    /* After `mod f; pub use f::f;` the name is a module and a function. */
    bool is_module = search->out->len > first &&
                     (vec_last(search->out).binding->flags & BINDING_MODULE_FILE) &&
                     !scopes_is(&search->document->scopes, search->at + 1, "::");
    if (search->out->len > first && !is_module && !document_has(document, DIALECT_NAMED_ARGUMENTS))
        return true;
    for (NamedBindings each = all; scopes_next_named(&each);) {
        /* `use name::name;` does not begin with itself. */
        bool is_own = document == search->document && search->at < each.binding->lexeme &&
                      each.binding->lexeme - search->at == 2;
        if ((each.binding->flags & BINDING_IMPORT) &&
            !(is_own && document_has(document, DIALECT_MODULE_TREE)))
            tagged_take(search, document, each.binding);
    }
    drop_foreign(search->out, first);
    return search->out->len > first;
}

/* In Go, a folder's tests may be a package of their own, which nothing imports. */
static bool is_in_package(const TaggedFile *document, const TaggedFile *asker, Str package)
{
    if (str_starts_with(package, STR("./")))
        return str_equal(document->scopes.package, asker->scopes.package);
    return !str_ends_with(document->scopes.package, STR("_test")) &&
           !str_equal(document->scopes.package, STR("main"));
}

bool tagged_find_in_folder(const TaggedSearch *search, Str package)
{
    Tagged *tagged = search->tagged;
    NamedTags tags = tagged_tags(tagged, search->name);
    size_t first = search->out->len;
    unsigned best_fit = 1;
    Map read = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileInfo file = snapshot_file(tagged->snapshot, tags.items[i].file);
        if (tags.items[i].tag.kind == KIND_MEMBER || tags.items[i].tag.kind == KIND_METHOD ||
            !languages_mix(file.language, search->document->source->language))
            continue;
        unsigned fit =
            tagged_package_fit(tagged, search->document, package, path_parent(file.path));
        if (fit < best_fit || map_get(&read, map_key(tags.items[i].file, 0)))
            continue;
        map_put(&read, map_key(tags.items[i].file, 0), tagged);
        TaggedFile *document = tagged_open(tagged, file.path);
        for (NamedBindings each = document_named(document, search->name);
             scopes_next_named(&each);) {
            const NameBinding *binding = each.binding;
            if (binding->region != 0 || !binding_is_symbol(binding) ||
                !is_in_package(document, search->document, package) ||
                !tagged_binding_fits(search->document, search->at, document, binding))
                continue;
            search->out->len = fit > best_fit ? first : search->out->len;
            best_fit = fit;
            tagged_take(search, document, binding);
        }
    }
    map_free(&read);
    return search->out->len > first;
}

bool tagged_find_in_foreign(const TaggedSearch *search, const Inferred *owner)
{
    Tagged *tagged = search->tagged;
    if (owner->path.len == 0)
        return tagged_take_foreign(search, owner, owner);
    if (document_has(search->document, DIALECT_FOLDER_IS_PACKAGE))
        return tagged_find_in_folder(search, owner->path) ||
               tagged_take_foreign(search, owner, owner);
    /* A folder without a file of its own may hold modules. */
    Str path = arena_printf(&tagged->arena, "%.*s%s%.*s", STR_ARG(owner->path),
                            str_ends_with(owner->path, STR("/")) ? "" : "/", STR_ARG(search->name));
    Referent found = {.document = tagged_module_file(tagged, owner->document, path)};
    if (!found.document)
        found.foreign = tagged_new_type(
            tagged, (Inferred){INFERRED_FOREIGN, .document = owner->document, .name = search->name,
                               .path = path, .owner = owner, .receiver = owner});
    vec_push(search->out, found);
    return true;
}

static bool find_in_wildcard(const TaggedSearch *search, TaggedFile *document, const Base *wildcard)
{
    size_t first = search->out->len;
    const Inferred *holder = tagged_holder_at(search->tagged, document, wildcard->lexeme);
    if (!tagged_enter(search->tagged, map_key((uintptr_t)wildcard, str_hash(search->name, 0))))
        return false;
    /* A module outside the tree may or may not have it; one in the tree may pass it on. */
    if (tagged_find_member(search, holder) && vec_last(search->out).foreign &&
        !vec_last(search->out).binding)
        search->out->len = first;
    return tagged_leave(search->tagged, tagged_add_evidence(search->out, first, BECAUSE(IMPORTED)));
}

bool tagged_find_in_wildcards(const TaggedSearch *search, TaggedFile *document, uint32_t region,
                              uint32_t at)
{
    const Scopes *scopes = &document->scopes;
    /* A file may pass on hundreds of modules, so those that define the name are read first. */
    for (int round = 0; round < 2; round++) {
        vec_each (const Base, wildcard, &scopes->wildcards) {
            const Region *home = &scopes->regions.items[wildcard->region];
            if (at == wildcard->lexeme ||
                (at ? at < home->first || at > home->last : wildcard->region != region))
                continue;
            bool is_likely = document_has(document, DIALECT_DYNAMIC) &&
                             tagged_module_is_among(search->tagged, document, wildcard->lexeme,
                                                    tagged_tags(search->tagged, search->name));
            if (is_likely == (round == 0) && find_in_wildcard(search, document, wildcard))
                return true;
        }
    }
    return false;
}

bool tagged_find_in_module(const TaggedSearch *search, const Inferred *module)
{
    if (tagged_find_in_region(search, module->document, module->region))
        return true;
    TaggedFile *child = module->region == 0 && !document_has(module->document, DIALECT_MODULE_TREE)
                            ? tagged_package_module(search->tagged, module->document, search->name)
                            : NULL;
    if (child)
        vec_push(search->out, (Referent){.document = child});
    return child || tagged_find_in_wildcards(search, module->document, module->region, 0);
}

const Inferred *tagged_holder_at(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    bool is_path = scopes_lexeme(&document->scopes, at)->use == USE_MODULE;
    return tagged_infer_at(tagged, document, is_path ? TERM_NAME : TERM_ENDING_AT, at);
}
