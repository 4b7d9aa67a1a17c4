#include "query/browser/shown_code.h"

enum { LINKED_WORDS_MAX = 5000 };

/* `known` has the link of each entity that has been met. */
static CodeLink link_to(Resolver *resolver, Entities entities, Map *known, Arena *arena)
{
    if (entities.len == 0)
        return (CodeLink){0};
    const Entity *best = entities.items;
    CodeLink *link = map_get(known, best->key);
    if (!link) {
        link = arena_new(arena, CodeLink, 1);
        map_put(known, best->key, link);
        Sites sites = resolve_sites(resolver, best);
        if (sites.len) {
            link->place = inspect_place(sites.items->source, sites.items->offset);
            link->place.path = arena_str(arena, link->place.path);
        }
    }
    LinkKind kind = !link->place.kind ? LINK_NONE : best->sure ? LINK_REFERENCE : LINK_AMBIGUOUS;
    return (CodeLink){.link = {best->key, kind, best->sure, best->kind}, .place = link->place};
}

ShownCode *shown_code_of(const Expanded *expanded, Arena *arena)
{
    const Site *use = &expanded->use;
    if (!use->source)
        return NULL;
    size_t count =
        expanded->word_count < LINKED_WORDS_MAX ? expanded->word_count : LINKED_WORDS_MAX;
    ShownCode code = {.text = arena_str(arena, expanded->code),
                      .macro = arena_str(arena, use->name),
                      .use = inspect_place(use->source, use->offset),
                      .language = use->source->language,
                      .sure = expanded->doubt.len == 0,
                      .step = expanded->step,
                      .steps = expanded->steps,
                      .links = arena_new(arena, CodeLink, count + 1),
                      .link_count = count};
    code.use.path = arena_str(arena, code.use.path);
    Map known = {0};
    for (size_t i = 0; i < count; i++) {
        code.links[i] =
            link_to(use->source->resolver, expanded_meaning(expanded, i), &known, arena);
        code.links[i].offset = expanded->words[i].offset;
    }
    map_free(&known);
    return arena_copy(arena, &code, sizeof code);
}

ShownCode *shown_code_copy(const ShownCode *code, Arena *arena)
{
    ShownCode *copy = arena_copy(arena, code, sizeof *code);
    copy->text = arena_str(arena, code->text);
    copy->macro = arena_str(arena, code->macro);
    copy->use.path = arena_str(arena, code->use.path);
    copy->links = arena_copy(arena, code->links, (code->link_count + 1) * sizeof(CodeLink));
    for (size_t i = 0; i < code->link_count; i++)
        copy->links[i].place.path = arena_str(arena, code->links[i].place.path);
    return copy;
}

const CodeLink *shown_code_link(const ShownCode *code, uint32_t offset)
{
    for (size_t i = 0; i < code->link_count; i++)
        if (code->links[i].offset == offset && code->links[i].place.kind)
            return &code->links[i];
    return NULL;
}
