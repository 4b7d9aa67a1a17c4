#include "resolve/bridges.h"

#include "resolve/api/exported.h"
#include "resolve/api/resolve.h"
#include "resolve/languages/tagged.h"
#include "resolve/state/resolver.h"
#include "syntax/table/languages.h"

/* Where a name leads to whatever is called so, only a lone answer is sure. */
static Entities sure_if_alone(Entities all)
{
    for (size_t i = 0; i < all.len; i++)
        ((Entity *)all.items)[i].sure = all.len == 1;
    return all;
}

static bool has_prefix_of_a_language(Str name)
{
    for (size_t i = 0; language_at(i); i++)
        if (language_at(i)->prefix && str_starts_with(name, str_of(language_at(i)->prefix)))
            return true;
    return false;
}

/* Some languages, such as Kconfig, define names for C. */
static Entities defined_for_c(Resolver *resolver, Str name)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    Entities all = tagged_frontend.name(resolver, (Str){0}, name);
    EntityList kept = {0};
    for (size_t i = 0; i < all.len; i++) {
        const Language *language = tagged_language_of(resolver, &all.items[i]);
        if (language && (language->prefix || language->family == FAMILY_ASSEMBLY))
            scratch_push(view, &kept, all.items[i]);
    }
    return sure_if_alone((Entities){.items = kept.items, .len = kept.len});
}

Entities bridges_at(Resolver *resolver, Source *source, uint32_t offset, Entities found)
{
    if (found.is_outside || (found.len && !(found.items[0].evidence & BECAUSE(NOT_INCLUDED))))
        return found;
    Site site =
        found.len ? (Site){.name = found.items[0].name} : resolve_site(resolver, source, offset);
    if (site.name.len == 0)
        return found;
    if (site.role == ROLE_MENTION)
        return sure_if_alone(resolve_name(resolver, (Str){0}, site.name));
    Family family = language_family(source->language);
    Entities other = {0};
    /* A language with scopes of its own has looked wherever its rules allow. */
    if (family == FAMILY_OTHER && !(source->language && source->language->dialect))
        other = exported_named(resolver, source, site.name);
    else if (family != FAMILY_OTHER &&
             (has_prefix_of_a_language(site.name) || (family == FAMILY_ASSEMBLY && !found.len)))
        other = defined_for_c(resolver, site.name);
    return other.len ? other : found;
}

Entities bridges_join(Resolver *resolver, Entities of_c, Entities tagged)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    EntityList all = {0};
    for (size_t i = 0; i < of_c.len; i++)
        scratch_push(view, &all, of_c.items[i]);
    /* Both front ends know the labels of assembly. */
    for (size_t i = 0; i < tagged.len; i++)
        if (of_c.len == 0 ||
            language_family(tagged_language_of(resolver, &tagged.items[i])) != FAMILY_ASSEMBLY)
            scratch_push(view, &all, tagged.items[i]);
    return (Entities){.items = all.items, .len = all.len, .limits = of_c.limits | tagged.limits};
}
