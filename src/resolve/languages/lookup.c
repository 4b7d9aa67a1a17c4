#include "base/path.h"
#include "resolve/languages/search.h"

bool tagged_enter(Tagged *tagged, const void *import)
{
    if (tagged->depth == TAGGED_DEPTH_MAX)
        tagged->steps = limits_most(LIMIT_TAGGED_STEPS);
    if (!limits_allow(tagged->resolver, LIMIT_TAGGED_STEPS, ++tagged->steps))
        return false;
    for (unsigned i = 0; import && i < tagged->depth; i++) {
        if (tagged->following[i] == import)
            return false;
    }
    tagged->following[tagged->depth++] = import;
    return true;
}

static bool find_in_enclosing_types(const TaggedSearch *search)
{
    const Scopes *scopes = &search->document->scopes;
    size_t first = search->out->len;
    uint32_t region = scopes_lexeme(scopes, search->at)->region;
    while (search->tagged->steps < limits_most(LIMIT_TAGGED_STEPS) &&
           (region = scopes_region_around(scopes, region, REGION_TYPE))) {
        Referent type;
        if (search->at > scopes->regions.items[region].inside &&
            tagged_type_of_region(search->tagged, search->document, region, &type) &&
            tagged_find_member(search, type))
            break;
        region = scopes->regions.items[region].parent;
    }
    return tagged_add_evidence(search->out, first, BECAUSE(ENCLOSING_CLASS));
}

static bool find_in_prelude(const TaggedSearch *search)
{
    Str path = str_of(search->document->scopes.dialect->prelude);
    if (path.len == 0)
        return false;
    if (document_has(search->document, DIALECT_FOLDER_IS_PACKAGE))
        return tagged_find_in_folder(search, path);
    TaggedFile *prelude = tagged_module_file(search->tagged, search->document, path);
    return prelude && tagged_find_in_region(search, prelude, 0);
}

/* What is in view without being bound in the file: its package, and all that it imports whole. */
static void find_outside_file(const TaggedSearch *search)
{
    Tagged *tagged = search->tagged;
    TaggedFile *document = search->document;
    size_t first = search->out->len;
    Str folder =
        arena_printf(&tagged->arena, "./%.*s", STR_ARG(path_parent(document->source->path)));
    if (document_has(document, DIALECT_FOLDER_IS_PACKAGE) &&
        tagged_find_in_folder(search, folder)) {
        tagged_add_evidence(search->out, first, BECAUSE(NAMESPACE));
        return;
    }
    bool may_be_crate = document_has(document, DIALECT_MODULE_TREE) &&
                        (scopes_is(&document->scopes, search->at + 1, "::") ||
                         scopes_is(&document->scopes, search->at - 1, "use crate"));
    TaggedFile *crate = may_be_crate ? tagged_crate(tagged, document, search->name) : NULL;
    if (tagged_find_in_wildcards(search, document, 0, search->at) || find_in_prelude(search))
        return;
    if (crate)
        vec_push(search->out, (Referent){.document = crate});
}

static void find_unqualified(const TaggedSearch *search)
{
    TaggedFile *document = search->document;
    const Scopes *scopes = &document->scopes;
    size_t first = search->out->len;
    const NameBinding *visible = scopes_visible(scopes, search->at);
    bool is_local = visible && (scopes->regions.items[visible->region].is_local ||
                                visible->kind == KIND_ARGUMENT);
    if (is_local && tagged_take(search, document, visible)) {
        tagged_add_evidence(search->out, first, BECAUSE(LOCAL));
        return;
    }
    if (document_has(document, DIALECT_IMPLICIT_SELF) && find_in_enclosing_types(search))
        return;
    uint32_t module =
        scopes_region_around(scopes, scopes_lexeme(scopes, search->at)->region, REGION_MODULE);
    if (visible && tagged_find_in_region(search, document, is_local ? module : visible->region)) {
        if (!search->out->items[first].evidence)
            tagged_add_evidence(search->out, first, BECAUSE(SAME_FILE));
        return;
    }
    find_outside_file(search);
}

/* Where a file is its class, the path names that class, or one nested in the path before. */
static bool find_class_by_path(const TaggedSearch *search, TaggedFile *file)
{
    if (file)
        return tagged_find_in_region(search, file, 0);
    Referent outer;
    return scopes_is(&search->document->scopes, search->at - 1, ".") &&
           tagged_holder_at(search->tagged, search->document, search->at - 2, &outer) &&
           outer.package.len == 0 && tagged_find_member(search, outer);
}

static void find_module(const TaggedSearch *search)
{
    TaggedFile *document = search->document;
    Referent module = tagged_module_at(search->tagged, document, search->at);
    if (document_has(document, DIALECT_IMPLICIT_SELF) &&
        (find_class_by_path(search, module.document) || module.document ||
         scopes_lexeme(&document->scopes, search->at)->binding))
        return;
    if (module.document || (module.package.len > 0 && document_has(document, DIALECT_CLOSED)))
        vec_push(search->out, module);
}

static void find_default(const TaggedSearch *search, uint32_t link)
{
    Referent module = tagged_module_at(search->tagged, search->document, link);
    if (module.document && module.document->scopes.default_export)
        tagged_meanings_at(search->tagged, module.document, module.document->scopes.default_export,
                           search->out);
    else if (module.document)
        vec_push(search->out, module);
}

/* A keyword argument means a parameter of the function, or of the class's initialiser. */
static void find_argument(const TaggedSearch *search, uint32_t callee)
{
    Referents called = {0};
    if (scopes_lexeme(&search->document->scopes, callee)->kind == SPAN_NAME)
        tagged_meanings_at(search->tagged, search->document, callee, &called);
    if (called.len > 0 && called.items[0].package.len == 0 && meaning_is_type(&called.items[0])) {
        Referent class = called.items[0];
        class.region = class.binding->body;
        called.len = 0;
        if (!tagged_find_member(
                &(TaggedSearch){search->tagged, STR("__init__"), search->document, 0, &called},
                class))
            tagged_find_member(search, class);
    }
    vec_each (const Referent, function, &called) {
        if (function->binding && function->binding->body)
            tagged_find_in_region(search, function->document, function->binding->body);
    }
    vec_free(&called);
}

/* A name means what it binds, but a member that is only assigned may be a base's. */
static void find_own(const TaggedSearch *search, const NameBinding *own)
{
    size_t first = search->out->len;
    Referent type;
    if ((own->flags & BINDING_ASSIGNED) &&
        tagged_type_of_region(search->tagged, search->document, own->region, &type) &&
        tagged_find_member(search, type))
        tagged_add_evidence(search->out, first, BECAUSE(RECEIVER));
    else
        vec_push(search->out,
                 (Referent){search->document, own, .evidence = BECAUSE(DECLARED_HERE)});
}

/* A member of what the expression that ends at the lexeme `owner` stands for. */
static void find_selected(const TaggedSearch *search, uint32_t owner)
{
    size_t first = search->out->len;
    Referent holder;
    if (!tagged_holder_at(search->tagged, search->document, owner, &holder) ||
        !tagged_find_member(search, holder))
        return;
    bool is_receiver = holder.binding && holder.package.len == 0 &&
                       scopes_is(&search->document->scopes, search->at - 1, ". ?.");
    tagged_add_evidence(search->out, first, is_receiver ? BECAUSE(RECEIVER) : BECAUSE(QUALIFIED));
}

void tagged_meanings_at(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out)
{
    const Scopes *scopes = &document->scopes;
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    const NameBinding *own = scopes_binding(scopes, at);
    TaggedSearch search = {tagged, scopes_text(scopes, at), document, at, out};
    size_t first = out->len;
    if (!at || !tagged_enter(tagged, NULL))
        return;
    if (lexeme->binding && !(own->flags & BINDING_IMPORT))
        find_own(&search, own);
    else if (lexeme->binding && own->type != at)
        tagged_follow_import(tagged, document, own, out);
    else if (lexeme->use == USE_UNQUALIFIED)
        find_unqualified(&search);
    else if (lexeme->use == USE_MODULE)
        find_module(&search);
    else if (lexeme->use == USE_DEFAULT)
        find_default(&search, lexeme->link);
    else if (lexeme->use == USE_ARGUMENT)
        find_argument(&search, lexeme->link);
    else if (lexeme->use != USE_NOTHING)
        find_selected(&search, lexeme->link);
    if (out->len > first + 1 && lexeme->is_called && document_has(document, DIALECT_OVERLOADS))
        tagged_choose_overload(tagged, document, at, out, first);
    tagged_leave(tagged, true);
}

void tagged_look_up(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out)
{
    const Scopes *scopes = &document->scopes;
    const Language *language = document->source->language;
    const NameBinding *own = scopes_binding(scopes, at);
    tagged->steps = 0;
    if (own->flags & BINDING_IMPORT)
        tagged_follow_import(tagged, document, own, out);
    else if (!language || !language->prefix)
        tagged_meanings_at(tagged, document, at, out);
}

void tagged_look_up_member(Tagged *tagged, Referent type, Str name, Referents *out)
{
    tagged->steps = 0;
    tagged_find_member(&(TaggedSearch){tagged, name, type.document, 0, out}, type);
}
