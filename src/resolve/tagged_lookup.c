#include "resolve/tagged_state.h"

#include "base/path.h"

/* A name being looked for, and where it stands. */
typedef struct {
    Tagged *tagged;
    Str name;
    Document *document;
    uint32_t at; /* 0 if it stands nowhere: anything fits */
    Meanings *out;
} Search;

static bool find_member(const Search *search, Meaning holder);

bool tagged_enter(Tagged *tagged, const void *import)
{
    if (tagged->steps_left == 0 || tagged->depth == TAGGED_DEPTH_MAX)
        return false;
    for (unsigned i = 0; import && i < tagged->depth; i++) {
        if (tagged->following[i] == import)
            return false;
    }
    tagged->steps_left--;
    tagged->following[tagged->depth++] = import;
    return true;
}

static bool add_evidence(Meanings *out, size_t first, uint64_t evidence)
{
    for (size_t i = first; i < out->len; i++)
        out->items[i].evidence |= evidence;
    return out->len > first;
}

static bool follow_import(Tagged *tagged, Document *document, const NameBinding *import,
                          Meanings *out)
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
    return tagged_leave(tagged, add_evidence(out, first, BECAUSE(IMPORTED)));
}

static bool take(const Search *search, Document *document, const NameBinding *binding)
{
    if (!tagged_binding_fits(search->document, search->at, binding))
        return false;
    if (binding->flags & BINDING_IMPORT)
        return follow_import(search->tagged, document, binding, search->out);
    vec_push(search->out, (Meaning){.document = document, .binding = binding});
    return true;
}

/* The bindings that stand directly in `region`; its imports only if it has no other. */
static bool find_in_region(const Search *search, Document *document, uint32_t region)
{
    ScopeEntries entries = scopes_named(&document->scopes, search->name);
    bool is_found = false;
    for (int imports = 0; imports <= 1 && !is_found; imports++) {
        for (size_t i = 0; i < entries.len && !(imports && is_found); i++) {
            const NameBinding *binding = &document->scopes.bindings.items[entries.items[i].binding];
            if (binding->region == region && !!(binding->flags & BINDING_IMPORT) == imports)
                is_found |= take(search, document, binding);
        }
    }
    return is_found;
}

/* The members that `document` adds to `type` outside its body. */
static bool find_in_extensions(const Search *search, Meaning type, Document *document)
{
    const Scopes *scopes = &document->scopes;
    ScopeEntries entries = scopes_named(scopes, search->name);
    bool is_found = false;
    for (size_t i = 0; i < entries.len; i++) {
        const NameBinding *binding = &scopes->bindings.items[entries.items[i].binding];
        uint32_t extends = scopes->regions.items[binding->region].extends;
        Meaning extended;
        if (extends && str_equal(scopes_text(scopes, extends), type.binding->name) &&
            (document == type.document ||
             !tagged_holder_at(search->tagged, document, extends, &extended) ||
             extended.binding == type.binding ||
             (document_has(document, DIALECT_FOLDER_IS_PACKAGE) &&
              str_equal(path_parent(document->source->path),
                        path_parent(type.document->source->path)))))
            is_found |= take(search, document, binding);
    }
    return is_found;
}

static bool find_in_other_files(const Search *search, Meaning type)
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
        Document *document = tagged_open(tagged, file.path);
        is_found |= document && find_in_extensions(search, type, document);
    }
    return is_found;
}

static bool find_in_bases(const Search *search, Meaning type)
{
    const Scopes *scopes = &type.document->scopes;
    size_t first = search->out->len;
    vec_each (const Base, base, &scopes->bases) {
        uint32_t extends = scopes->regions.items[base->region].extends;
        bool is_its = extends && type.binding
                          ? str_equal(scopes_text(scopes, extends), type.binding->name)
                          : base->region == type.region;
        Meaning holder;
        /* A base outside the tree may or may not have the member. */
        if (is_its && tagged_holder_at(search->tagged, type.document, base->lexeme, &holder) &&
            holder.package.len == 0 && find_member(search, holder))
            return add_evidence(search->out, first, BECAUSE(BASE_CLASS));
    }
    return false;
}

/* A base may declare a member that the type only assigns, or have more overloads of a method. */
static void weigh_inherited(const Search *search, Meaning type, size_t first)
{
    Meanings *out = search->out;
    unsigned flags = BINDING_ASSIGNED | BINDING_OVERRIDE;
    size_t end = out->len;
    for (size_t i = first; i < end; i++)
        flags &= out->items[i].binding ? out->items[i].binding->flags : 0;
    if (flags & BINDING_ASSIGNED) {
        Meaning own = out->items[first];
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

static bool find_in_type(const Search *search, Meaning type)
{
    size_t first = search->out->len;
    if (type.region && find_in_region(search, type.document, type.region)) {
        weigh_inherited(search, type, first);
        return true;
    }
    if (type.binding && document_has(type.document, DIALECT_EXTENSIONS) &&
        (find_in_extensions(search, type, type.document) || find_in_other_files(search, type)))
        return true;
    return find_in_bases(search, type);
}

/* The top-level symbols of the folder that best fits a package's path. */
static bool find_in_folder(const Search *search, Str package)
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
        Document *document = tagged_open(tagged, file.path);
        ScopeEntries entries =
            document ? scopes_named(&document->scopes, search->name) : (ScopeEntries){0};
        for (size_t j = 0; j < entries.len; j++) {
            const NameBinding *binding = &document->scopes.bindings.items[entries.items[j].binding];
            if (binding->region != 0 || !binding_is_symbol(binding) ||
                !tagged_binding_fits(search->document, search->at, binding))
                continue;
            search->out->len = fit > best_fit ? first : search->out->len;
            best_fit = fit;
            take(search, document, binding);
        }
    }
    return search->out->len > first;
}

/* The symbol or the module of that name in a package. */
static bool find_in_package(const Search *search, Str package)
{
    if (document_has(search->document, DIALECT_FOLDER_IS_PACKAGE))
        return find_in_folder(search, package);
    Str path = arena_printf(&search->tagged->arena, "%.*s%s%.*s", STR_ARG(package),
                            str_ends_with(package, STR("/")) ? "" : "/", STR_ARG(search->name));
    Document *file = tagged_module_file(search->tagged, search->document, path);
    if (file)
        vec_push(search->out, (Meaning){.document = file});
    return file != NULL;
}

static bool find_in_wildcards(const Search *search, Document *document, uint32_t region,
                              uint32_t at)
{
    const Scopes *scopes = &document->scopes;
    size_t first = search->out->len;
    vec_each (const Base, wildcard, &scopes->wildcards) {
        const Region *home = &scopes->regions.items[wildcard->region];
        bool applies = at ? home->first <= at && at <= home->last : wildcard->region == region;
        Meaning holder;
        if (!applies || !tagged_enter(search->tagged, wildcard))
            continue;
        bool is_found = tagged_holder_at(search->tagged, document, wildcard->lexeme, &holder) &&
                        (holder.package.len > 0 ? find_in_package(search, holder.package)
                                                : find_member(search, holder));
        if (tagged_leave(search->tagged, is_found))
            return add_evidence(search->out, first, BECAUSE(IMPORTED));
    }
    return false;
}

static bool find_in_module(const Search *search, Meaning module)
{
    if (find_in_region(search, module.document, module.region))
        return true;
    bool has_files = module.region == 0 && !document_has(module.document, DIALECT_MODULE_TREE);
    Document *child =
        has_files ? tagged_submodule(search->tagged, module.document, search->name) : NULL;
    if (child)
        vec_push(search->out, (Meaning){.document = child});
    return child || find_in_wildcards(search, module.document, module.region, 0);
}

static bool find_member(const Search *search, Meaning holder)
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
        vec_push(search->out, (Meaning){.package = arena_printf(&search->tagged->arena, "%.*s/%.*s",
                                                                STR_ARG(holder.package),
                                                                STR_ARG(search->name))});
    return tagged_leave(search->tagged, is_outside);
}

static bool find_in_enclosing_types(const Search *search)
{
    const Scopes *scopes = &search->document->scopes;
    size_t first = search->out->len;
    uint32_t region = scopes_lexeme(scopes, search->at)->region;
    while (search->tagged->steps_left > 0 &&
           (region = scopes_region_around(scopes, region, REGION_TYPE))) {
        Meaning type;
        if (search->at > scopes->regions.items[region].inside &&
            tagged_type_of_region(search->tagged, search->document, region, &type) &&
            find_member(search, type))
            break;
        region = scopes->regions.items[region].parent;
    }
    return add_evidence(search->out, first, BECAUSE(ENCLOSING_CLASS));
}

static bool find_in_prelude(const Search *search)
{
    Str path = str_of(search->document->scopes.dialect->prelude);
    if (path.len == 0)
        return false;
    if (document_has(search->document, DIALECT_FOLDER_IS_PACKAGE))
        return find_in_folder(search, path);
    Document *prelude = tagged_module_file(search->tagged, search->document, path);
    return prelude && find_in_region(search, prelude, 0);
}

/* What is in view without being bound in the file: its package, and all that it imports whole. */
static void find_outside_file(const Search *search)
{
    Tagged *tagged = search->tagged;
    Document *document = search->document;
    size_t first = search->out->len;
    Str folder =
        arena_printf(&tagged->arena, "./%.*s", STR_ARG(path_parent(document->source->path)));
    if (document_has(document, DIALECT_FOLDER_IS_PACKAGE) && find_in_folder(search, folder)) {
        add_evidence(search->out, first, BECAUSE(NAMESPACE));
        return;
    }
    bool may_be_crate = document_has(document, DIALECT_MODULE_TREE) &&
                        (scopes_is(&document->scopes, search->at + 1, "::") ||
                         scopes_is(&document->scopes, search->at - 1, "use crate"));
    Document *crate = may_be_crate ? tagged_crate(tagged, document, search->name) : NULL;
    if (find_in_wildcards(search, document, 0, search->at) || find_in_prelude(search))
        return;
    if (crate)
        vec_push(search->out, (Meaning){.document = crate});
}

static void find_plain(const Search *search)
{
    Document *document = search->document;
    const Scopes *scopes = &document->scopes;
    size_t first = search->out->len;
    const NameBinding *visible = scopes_visible(scopes, search->at);
    bool is_local = visible && (scopes->regions.items[visible->region].is_local ||
                                visible->kind == KIND_ARGUMENT);
    if (is_local && take(search, document, visible)) {
        add_evidence(search->out, first, BECAUSE(LOCAL));
        return;
    }
    if (document_has(document, DIALECT_IMPLICIT_SELF) && find_in_enclosing_types(search))
        return;
    uint32_t module =
        scopes_region_around(scopes, scopes_lexeme(scopes, search->at)->region, REGION_MODULE);
    if (visible && find_in_region(search, document, is_local ? module : visible->region)) {
        if (!search->out->items[first].evidence)
            add_evidence(search->out, first, BECAUSE(SAME_FILE));
        return;
    }
    find_outside_file(search);
}

static void find_module(const Search *search)
{
    Tagged *tagged = search->tagged;
    Document *document = search->document;
    Meaning module = tagged_module_at(tagged, document, search->at);
    Meaning outer;
    if (document_has(document, DIALECT_IMPLICIT_SELF)) { /* a file is its class, not a module */
        if (module.document ? find_in_region(search, module.document, 0)
                            : scopes_is(&document->scopes, search->at - 1, ".") &&
                                  tagged_holder_at(tagged, document, search->at - 2, &outer) &&
                                  outer.package.len == 0 && find_member(search, outer))
            return;
        if (module.document || scopes_lexeme(&document->scopes, search->at)->binding)
            return;
    }
    if (module.document || (module.package.len > 0 && document_has(document, DIALECT_CLOSED)))
        vec_push(search->out, module);
}

static void find_default(const Search *search, uint32_t link)
{
    Meaning module = tagged_module_at(search->tagged, search->document, link);
    if (module.document && module.document->scopes.default_export)
        tagged_meanings_at(search->tagged, module.document, module.document->scopes.default_export,
                           search->out);
    else if (module.document)
        vec_push(search->out, module);
}

/* A keyword argument means a parameter of the function, or of the class's initialiser. */
static void find_argument(const Search *search, uint32_t callee)
{
    Meanings called = {0};
    if (scopes_lexeme(&search->document->scopes, callee)->kind == SPAN_NAME)
        tagged_meanings_at(search->tagged, search->document, callee, &called);
    if (called.len > 0 && called.items[0].package.len == 0 && meaning_is_type(&called.items[0])) {
        Meaning class = called.items[0];
        class.region = class.binding->body;
        called.len = 0;
        if (!find_member(&(Search){search->tagged, STR("__init__"), search->document, 0, &called},
                         class))
            find_member(search, class);
    }
    vec_each (const Meaning, function, &called) {
        if (function->binding && function->binding->body)
            find_in_region(search, function->document, function->binding->body);
    }
    vec_free(&called);
}

void tagged_meanings_at(Tagged *tagged, Document *document, uint32_t at, Meanings *out)
{
    const Scopes *scopes = &document->scopes;
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    const NameBinding *own = &scopes->bindings.items[lexeme->binding];
    Search search = {tagged, scopes_text(scopes, at), document, at, out};
    size_t first = out->len;
    Meaning holder;
    if (!at || !tagged_enter(tagged, NULL))
        return;
    if ((own->flags & BINDING_ASSIGNED) &&
        tagged_type_of_region(tagged, document, own->region, &holder) &&
        find_member(&search, holder))
        add_evidence(out, first, BECAUSE(RECEIVER));
    else if (lexeme->binding && !(own->flags & BINDING_IMPORT))
        vec_push(out, (Meaning){document, own, .evidence = BECAUSE(DECLARED_HERE)});
    else if (lexeme->binding && own->type != at)
        follow_import(tagged, document, own, out);
    else if (lexeme->use == USE_PLAIN)
        find_plain(&search);
    else if (lexeme->use == USE_MODULE)
        find_module(&search);
    else if (lexeme->use == USE_DEFAULT)
        find_default(&search, lexeme->link);
    else if (lexeme->use == USE_ARGUMENT)
        find_argument(&search, lexeme->link);
    else if (lexeme->use != USE_NOTHING &&
             tagged_holder_at(tagged, document, lexeme->link, &holder) &&
             find_member(&search, holder))
        add_evidence(out, first,
                     holder.binding && holder.package.len == 0 && scopes_is(scopes, at - 1, ". ?.")
                         ? BECAUSE(RECEIVER)
                         : BECAUSE(QUALIFIED));
    if (out->len > first + 1 && lexeme->is_called && document_has(document, DIALECT_OVERLOADS))
        tagged_choose_overload(tagged, document, at, out, first);
    tagged_leave(tagged, true);
}

void tagged_look_up(Tagged *tagged, Document *document, uint32_t at, Meanings *out)
{
    const Scopes *scopes = &document->scopes;
    const Language *language = document->source->language;
    const NameBinding *own = &scopes->bindings.items[scopes_lexeme(scopes, at)->binding];
    tagged->steps_left = TAGGED_STEPS_MAX;
    if (own->flags & BINDING_IMPORT)
        follow_import(tagged, document, own, out);
    else if (!language || !language->prefix)
        tagged_meanings_at(tagged, document, at, out);
}

void tagged_look_up_member(Tagged *tagged, Meaning type, Str name, Meanings *out)
{
    tagged->steps_left = TAGGED_STEPS_MAX;
    find_member(&(Search){tagged, name, type.document, 0, out}, type);
}
