#include "resolve/languages/internal.h"

/* From a variable or a function to its type, and from a module's name to its file. */
static bool open_meaning(Tagged *tagged, Referent *meaning)
{
    const NameBinding *binding = meaning->binding;
    if (!binding || meaning->package.len > 0)
        return true;
    if (binding->flags & BINDING_MODULE_FILE) {
        *meaning =
            (Referent){.document = tagged_submodule(tagged, meaning->document, binding->name)};
        return meaning->document != NULL;
    }
    meaning->region = binding->body;
    if (meaning_is_type(meaning) || binding->kind == KIND_NAMESPACE)
        return true;
    bool is_result = scopes_lexeme(&meaning->document->scopes, binding->type)->is_called;
    return tagged_holder_at(tagged, meaning->document, binding->type, meaning) &&
           !(is_result && meaning->package.len > 0);
}

/* What `this` stands for at `at`. A literal has it only in its methods. */
static uint32_t own_type(const Scopes *scopes, uint32_t at)
{
    const Region *regions = scopes->regions.items;
    uint32_t region = scopes_lexeme(scopes, at)->region;
    uint32_t holder = regions[regions[region].function].parent;
    uint32_t type = scopes_region_around(scopes, region, REGION_TYPE);
    return regions[type].is_literal ? scopes_region_around(scopes, holder, REGION_TYPE) : type;
}

bool tagged_type_of_region(Tagged *tagged, TaggedFile *document, uint32_t region, Referent *holder)
{
    const Scopes *scopes = &document->scopes;
    const Region *body = &scopes->regions.items[region];
    if (body->extends && tagged_holder_at(tagged, document, body->extends, holder))
        return true;
    *holder = (Referent){.document = document, .region = region};
    holder->binding = body->binding ? &scopes->bindings.items[body->binding] : NULL;
    return region != 0;
}

static bool module_keyword_at(Tagged *tagged, TaggedFile *document, uint32_t at, Referent *holder)
{
    const Scopes *scopes = &document->scopes;
    *holder = (Referent){.document = document};
    holder->region = scopes_region_around(scopes, scopes_lexeme(scopes, at)->region, REGION_MODULE);
    if (scopes_is(scopes, at, "self"))
        return true;
    if (scopes_is(scopes, at - 1, "::") && !tagged_holder_at(tagged, document, at - 2, holder))
        return false;
    scopes = &holder->document->scopes;
    bool is_outermost = scopes_is(&document->scopes, at, "crate");
    if (holder->region && !is_outermost)
        holder->region = scopes_region_around(scopes, scopes->regions.items[holder->region].parent,
                                              REGION_MODULE);
    else
        *holder =
            (Referent){.document = tagged_outer_module(tagged, holder->document, is_outermost)};
    return holder->document != NULL;
}

static bool keyword_holder_at(Tagged *tagged, TaggedFile *document, uint32_t at, Referent *holder)
{
    const Scopes *scopes = &document->scopes;
    if (document_has(document, DIALECT_MODULE_TREE) && scopes_is(scopes, at + 1, "::") &&
        scopes_is(scopes, at, "crate super self"))
        return module_keyword_at(tagged, document, at, holder);
    if (scopes_is(scopes, at - 1, ".")) /* Outer.this */
        return tagged_holder_at(tagged, document, at - 2, holder);
    uint32_t type = own_type(scopes, at);
    if (scopes_is(scopes, at, "this self Self"))
        return tagged_type_of_region(tagged, document, type, holder);
    vec_each (const Base, base, &scopes->bases) {
        if (base->region == type && scopes_is(scopes, at, "super"))
            return tagged_holder_at(tagged, document, base->lexeme, holder);
    }
    return false;
}

bool tagged_holder_at(Tagged *tagged, TaggedFile *document, uint32_t at, Referent *holder)
{
    const Scopes *scopes = &document->scopes;
    bool is_result = scopes_is(scopes, at, ")");
    /* Back over the arguments and the type arguments of a call. */
    for (int i = 0; i < 2 && scopes_lexeme(scopes, at)->closes && !scopes_is(scopes, at, "]"); i++)
        at = scopes_lexeme(scopes, at)->link - 1;
    at -= scopes_is(scopes, at, "::");
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    if (!at || !tagged_enter(tagged, NULL))
        return false;
    if (lexeme->kind == SPAN_KEYWORD ||
        (scopes_is(scopes, at, "super self this") && !scopes_visible(scopes, at)))
        return tagged_leave(tagged, keyword_holder_at(tagged, document, at, holder));
    Referents meanings = {0};
    if (lexeme->kind == SPAN_NAME || lexeme->use == USE_MODULE)
        tagged_meanings_at(tagged, document, at, &meanings);
    bool is_found = meanings.len > 0;
    if (is_found)
        *holder = meanings.items[0];
    /* Twins in other files, one for each platform, may differ in their members. */
    is_found = is_found && (vec_last(&meanings).document == holder->document || !holder->binding ||
                            !meaning_is_type(holder));
    vec_free(&meanings);
    return tagged_leave(tagged, is_found && open_meaning(tagged, holder) &&
                                    !(is_result && holder->package.len > 0));
}
