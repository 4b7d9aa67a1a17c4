#include "resolve/api/values.h"

#include "match/glob.h"
#include "resolve/api/site.h"
#include "resolve/c/members.h"
#include "resolve/macros/expansions.h"
#include "resolve/values/enums.h"

#include <errno.h>
#include <inttypes.h>

static Value of_decl(Resolver *resolver, File *viewer, Decl *decl)
{
    LimitMark mark = limits_mark(resolver);
    Integer value = constants_of_decl(viewpoint_begin(resolver, viewer), decl);
    bool is_cut_short = limits_take(resolver, mark) & LIMIT_BIT(LIMIT_WORK);
    if (!value.certainty || is_cut_short || cancel_requested(resolver->cancel))
        return (Value){0};
    return (Value){value.bits, integer_is_negative(value), true};
}

Value values_of_site(const Site *definition)
{
    Source *viewer = definition->viewer ? definition->viewer : definition->source;
    return definition->decl && !definition->decl->unit->is_assembly
               ? of_decl(viewer->resolver, file_of_source(viewer), definition->decl)
               : (Value){0};
}

Value values_parse(Str text)
{
    char digits[sizeof "0b" + 64] = "";
    bool is_negative = str_starts_with(text, STR("-"));
    text = str_from(text, is_negative);
    if (text.len == 0 || text.len >= sizeof digits || text.ptr[0] < '0' || text.ptr[0] > '9' ||
        str_name_length(text) < text.len)
        return (Value){0};
    memcpy(digits, text.ptr, text.len);
    bool is_binary = text.len > 2 && digits[0] == '0' && str_is_one_of(digits[1], "bB");
    char *end;
    errno = 0;
    uint64_t bits = strtoull(digits + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0);
    if (errno || *end || (is_negative && bits > UINT64_C(1) << 63))
        return (Value){0};
    return (Value){is_negative ? -bits : bits, is_negative && bits, true};
}

void values_write(Value value, Buffer *out)
{
    buffer_printf(out, "%s%" PRIu64, value.is_negative ? "-" : "",
                  value.is_negative ? -value.bits : value.bits);
}

static bool is_one_bit(Value value)
{
    return value.is_known && !value.is_negative && __builtin_popcountll(value.bits) == 1;
}

void values_describe(Value value, Buffer *out)
{
    enum { LEAST_TELLING = 8 };
    values_write(value, out);
    if (value.is_negative || value.bits < LEAST_TELLING)
        return;
    buffer_printf(out, " (%#" PRIx64, value.bits);
    if (is_one_bit(value))
        buffer_printf(out, ", bit %d", __builtin_ctzll(value.bits));
    buffer_add(out, STR(")"));
}

static EnumKey key_of(const Decl *list)
{
    const File *file = file_of(list);
    return str_hash(list->name,
                    map_key(file->path_hash, file_offset(file, file_spelling(list).ptr)));
}

EnumKey values_enum_at(const Site *definition, Str *path)
{
    Viewpoint *view =
        viewpoint_begin(definition->source->resolver, file_of_source(definition->source));
    Decl *decl = definition->decl;
    Type type = decl && kind_is_type(decl->kind) ? type_of_decl(view, decl, NULL) : (Type){0};
    if (type.form != TYPE_RECORD || type.decl->kind != KIND_ENUM)
        return 0;
    Decl *list = members_complete(view, type.decl);
    *path = file_of(list)->source.path;
    return key_of(list);
}

static bool is_in_enums(Decl *decl, const ValueFilter *filter)
{
    const Decl *list = enums_owner(decl);
    vec_each (const EnumKey, key, &filter->enums)
        if (list && *key == key_of(list))
            return true;
    return filter->enums.len == 0;
}

static void consider(Viewpoint *view, const ValueFilter *filter, Decl *decl, SiteList *sites)
{
    if ((decl->kind != KIND_ENUMERATOR && decl->kind != KIND_MACRO) || limits_is_cancelled(view) ||
        (filter->glob.len && !glob_matches(filter->glob, decl->name)) || !is_in_enums(decl, filter))
        return;
    Value value = of_decl(view->resolver, view->file, decl);
    if (filter->wants_bits ? is_one_bit(value) && (value.bits & filter->value.bits)
                           : value.is_known && value.bits == filter->value.bits &&
                                 value.is_negative == filter->value.is_negative)
        scratch_push(view, sites, site_of_decl(view, decl));
}

Sites values_find(Source *source, const ValueFilter *filter)
{
    File *file = file_of_source(source);
    Unit *unit = file_unit(file);
    if (!unit || unit->is_assembly)
        return (Sites){0};
    Viewpoint *view = viewpoint_begin(source->resolver, file);
    SiteList sites = {0};
    vec_each (Decl *, decl, &unit->named)
        consider(view, filter, *decl, &sites);
    vec_each (const Directive, line, &unit->directives)
        if (line->type == DIRECTIVE_DEFINE && line->subject.len && !filter->enums.len &&
            (!filter->glob.len || glob_matches(filter->glob, line->subject)))
            consider(view, filter, unit_macro(unit, line), &sites);
    const Decl *last = NULL;
    vec_each (Decl *, invocation, &unit->invocations) {
        LimitMark mark = limits_mark(source->resolver);
        limits_renew(view);
        DeclList scopes = expansions_of(view, *invocation);
        Decls made = {0};
        if (scopes.len && scopes.items[0] != last)
            expansions_declarations(view, *invocation, &made);
        last = scopes.len ? scopes.items[0] : last;
        (void)limits_take(source->resolver, mark);
        vec_each (Decl *, decl, &made)
            consider(view, filter, *decl, &sites);
    }
    vec_sort(&sites, site_compare_offsets);
    return (Sites){.items = sites.items, .len = sites.len};
}
