#include "resolve/languages/search.h"

#include "base/path.h"

bool tagged_add_evidence(Referents *out, size_t first, uint64_t evidence)
{
    for (size_t i = first; i < out->len; i++)
        out->items[i].evidence |= evidence;
    return out->len > first;
}

bool tagged_follow_import(Tagged *tagged, TaggedFile *document, const NameBinding *import,
                          Referents *out)
{
    size_t first = out->len;
    if (!tagged_enter(tagged, import))
        return false;
    tagged_meanings_at(tagged, document, import->type, out);
    for (size_t i = first; i < out->len; i++) {
        if (out->items[i].package.len > 0) {
            out->items[i].document = document;
            out->items[i].binding = import;
        }
    }
    return tagged_leave(tagged, tagged_add_evidence(out, first, BECAUSE(IMPORTED)));
}

bool tagged_take(const TaggedSearch *search, TaggedFile *document, const NameBinding *binding)
{
    if (!tagged_binding_fits(search->document, search->at, binding))
        return false;
    if (binding->flags & BINDING_IMPORT)
        return tagged_follow_import(search->tagged, document, binding, search->out);
    vec_push(search->out, (Referent){.document = document, .binding = binding});
    return true;
}

bool tagged_find_in_region(const TaggedSearch *search, TaggedFile *document, uint32_t region)
{
    const NamedBindings all = document_named(document, search->name);
    bool is_found = false;
    for (NamedBindings each = all; scopes_next_named(&each);) {
        if (each.binding->region == region && !(each.binding->flags & BINDING_IMPORT))
            is_found |= tagged_take(search, document, each.binding);
    }
    for (NamedBindings each = all; !is_found && scopes_next_named(&each);) {
        if (each.binding->region == region && (each.binding->flags & BINDING_IMPORT))
            is_found = tagged_take(search, document, each.binding);
    }
    return is_found;
}

/* The members that `document` adds to `type` outside its body. */
static bool find_in_extensions(const TaggedSearch *search, Referent type, TaggedFile *document)
{
    const Scopes *scopes = &document->scopes;
    bool is_found = false;
    for (NamedBindings each = scopes_named(scopes, search->name); scopes_next_named(&each);) {
        const NameBinding *binding = each.binding;
        uint32_t extends = scopes->regions.items[binding->region].extends;
        Referent extended;
        if (extends && str_equal(scopes_text(scopes, extends), type.binding->name) &&
            (document == type.document ||
             !tagged_holder_at(search->tagged, document, extends, &extended) ||
             extended.binding == type.binding ||
             (document_has(document, DIALECT_FOLDER_IS_PACKAGE) &&
              str_equal(path_parent(document->source->path),
                        path_parent(type.document->source->path)))))
            is_found |= tagged_take(search, document, binding);
    }
    return is_found;
}

static bool find_in_other_files(const TaggedSearch *search, Referent type)
{
    Tagged *tagged = search->tagged;
    const Source *home = type.document->source;
    NamedTags tags = tagged_tags(tagged, search->name);
    bool is_found = false;
    for (size_t i = 0; i < tags.len; i++) {
        FileInfo file = snapshot_file(tagged->snapshot, tags.items[i].file);
        bool is_likely =
            document_has(type.document, DIALECT_FOLDER_IS_PACKAGE)
                ? str_equal(path_parent(file.path), path_parent(home->path))
                : str_equal(str_after_last(tags.items[i].tag.scope, ':'), type.binding->name);
        if (!is_likely || tags.items[i].file == home->file ||
            !languages_mix(file.language, home->language))
            continue;
        TaggedFile *document = tagged_open(tagged, file.path);
        is_found |= document && find_in_extensions(search, type, document);
    }
    return is_found;
}

static bool find_in_bases(const TaggedSearch *search, Referent type)
{
    const Scopes *scopes = &type.document->scopes;
    size_t first = search->out->len;
    vec_each (const Base, base, &scopes->bases) {
        uint32_t extends = scopes->regions.items[base->region].extends;
        bool is_its = extends && type.binding
                          ? str_equal(scopes_text(scopes, extends), type.binding->name)
                          : base->region == type.region;
        Referent holder;
        /* A base outside the tree may or may not have the member. */
        if (is_its && tagged_holder_at(search->tagged, type.document, base->lexeme, &holder) &&
            holder.package.len == 0 && tagged_find_member(search, holder))
            return tagged_add_evidence(search->out, first, BECAUSE(BASE_CLASS));
    }
    return false;
}

/* A base may declare a member that the type only assigns, or have more overloads of a method. */
static void weigh_inherited(const TaggedSearch *search, Referent type, size_t first)
{
    Referents *out = search->out;
    unsigned flags = BINDING_ASSIGNED | BINDING_OVERRIDE;
    size_t end = out->len;
    for (size_t i = first; i < end; i++)
        flags &= out->items[i].binding ? out->items[i].binding->flags : 0;
    if (flags & BINDING_ASSIGNED) {
        Referent own = out->items[first];
        out->len = first;
        if (!find_in_bases(search, type))
            vec_push(out, own);
    } else if (!(flags & BINDING_OVERRIDE) && document_has(search->document, DIALECT_OVERLOADS) &&
               scopes_is(&search->document->scopes, search->at + 1, "(") &&
               !scopes_is(&search->document->scopes, search->at + 2, ")") &&
               find_in_bases(search, type)) {
        tagged_drop_overridden(out, first, end);
    }
}

static bool find_in_type(const TaggedSearch *search, Referent type)
{
    size_t first = search->out->len;
    if (type.region && tagged_find_in_region(search, type.document, type.region)) {
        weigh_inherited(search, type, first);
        return true;
    }
    if (type.binding && document_has(type.document, DIALECT_EXTENSIONS) &&
        (find_in_extensions(search, type, type.document) || find_in_other_files(search, type)))
        return true;
    return find_in_bases(search, type);
}

bool tagged_find_in_folder(const TaggedSearch *search, Str package)
{
    Tagged *tagged = search->tagged;
    NamedTags tags = tagged_tags(tagged, search->name);
    size_t first = search->out->len;
    unsigned best_fit = 1;
    for (size_t i = 0; i < tags.len; i++) {
        FileInfo file = snapshot_file(tagged->snapshot, tags.items[i].file);
        unsigned fit = tagged_package_fit(tagged, package, path_parent(file.path));
        if (fit < best_fit || tags.items[i].tag.kind == KIND_MEMBER ||
            !languages_mix(file.language, search->document->source->language))
            continue;
        TaggedFile *document = tagged_open(tagged, file.path);
        for (NamedBindings each = document_named(document, search->name);
             scopes_next_named(&each);) {
            const NameBinding *binding = each.binding;
            if (binding->region != 0 || !binding_is_symbol(binding) ||
                !tagged_binding_fits(search->document, search->at, binding))
                continue;
            search->out->len = fit > best_fit ? first : search->out->len;
            best_fit = fit;
            tagged_take(search, document, binding);
        }
    }
    return search->out->len > first;
}

/* The symbol or the module of that name in a package. */
static bool find_in_package(const TaggedSearch *search, Str package)
{
    if (document_has(search->document, DIALECT_FOLDER_IS_PACKAGE))
        return tagged_find_in_folder(search, package);
    Str path = arena_printf(&search->tagged->arena, "%.*s%s%.*s", STR_ARG(package),
                            str_ends_with(package, STR("/")) ? "" : "/", STR_ARG(search->name));
    TaggedFile *file = tagged_module_file(search->tagged, search->document, path);
    if (file)
        vec_push(search->out, (Referent){.document = file});
    return file != NULL;
}

bool tagged_find_in_wildcards(const TaggedSearch *search, TaggedFile *document, uint32_t region,
                              uint32_t at)
{
    const Scopes *scopes = &document->scopes;
    size_t first = search->out->len;
    vec_each (const Base, wildcard, &scopes->wildcards) {
        const Region *home = &scopes->regions.items[wildcard->region];
        bool applies = at ? home->first <= at && at <= home->last : wildcard->region == region;
        Referent holder;
        if (!applies || !tagged_enter(search->tagged, wildcard))
            continue;
        bool is_found = tagged_holder_at(search->tagged, document, wildcard->lexeme, &holder) &&
                        (holder.package.len > 0 ? find_in_package(search, holder.package)
                                                : tagged_find_member(search, holder));
        if (tagged_leave(search->tagged, is_found))
            return tagged_add_evidence(search->out, first, BECAUSE(IMPORTED));
    }
    return false;
}

static bool find_in_module(const TaggedSearch *search, Referent module)
{
    if (tagged_find_in_region(search, module.document, module.region))
        return true;
    bool has_files = module.region == 0 && !document_has(module.document, DIALECT_MODULE_TREE);
    TaggedFile *child =
        has_files ? tagged_submodule(search->tagged, module.document, search->name) : NULL;
    if (child)
        vec_push(search->out, (Referent){.document = child});
    return child || tagged_find_in_wildcards(search, module.document, module.region, 0);
}

bool tagged_find_member(const TaggedSearch *search, Referent holder)
{
    if (!tagged_enter(search->tagged, NULL))
        return false;
    if (holder.package.len == 0) {
        bool is_module = !meaning_is_type(&holder) &&
                         holder.document->scopes.regions.items[holder.region].kind == REGION_MODULE;
        return tagged_leave(search->tagged, is_module ? find_in_module(search, holder)
                                                      : find_in_type(search, holder));
    }
    if (find_in_package(search, holder.package))
        return tagged_leave(search->tagged, true);
    bool is_outside = document_has(search->document, DIALECT_EXACT_MODULES);
    if (is_outside)
        vec_push(search->out, (Referent){.package = arena_printf(
                                             &search->tagged->arena, "%.*s/%.*s",
                                             STR_ARG(holder.package), STR_ARG(search->name))});
    return tagged_leave(search->tagged, is_outside);
}
