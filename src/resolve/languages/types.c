#include "resolve/languages/types.h"

#include "resolve/languages/operations.h"

/* Types are compared and spelled this deep. They share parts, so that one can be huge. */
enum { NESTING_MAX = 4, ALTERNATIVES_MAX = 32 };

void tagged_append(Tagged *tagged, InferredList *list, const Inferred *type)
{
    if (list->len == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 2;
        const Inferred **items = arena_new(&tagged->arena, const Inferred *, list->capacity);
        for (size_t i = 0; i < list->len; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->len++] = type;
}

const Inferred *tagged_outside(Tagged *tagged, TaggedFile *document, Str name,
                               InferredList arguments)
{
    return tagged_new_type(tagged,
                           (Inferred){INFERRED_OUTSIDE, .document = document, .name = name,
                                      .arguments = arguments.items, .count = arguments.len});
}

const Inferred *tagged_foreign_type(Tagged *tagged, const Inferred *foreign, InferredList arguments)
{
    /* In Java, `Parser.Feature` is not `Factory.Feature`. */
    const Inferred *outer = foreign->owner;
    bool is_nested = outer && outer->name.len > 0 && outer->name.ptr[0] <= 'Z' &&
                     document_has(foreign->document, DIALECT_OVERLOADS);
    return tagged_new_type(
        tagged, (Inferred){INFERRED_OUTSIDE, .document = foreign->document, .name = foreign->name,
                           .path = is_nested ? outer->name : (Str){0}, .owner = outer,
                           .arguments = arguments.items, .count = arguments.len});
}

bool tagged_same_head(const Inferred *a, const Inferred *b)
{
    if (!a || !b || a->kind != b->kind || a->is_class != b->is_class)
        return false;
    if (a->kind == INFERRED_OUTSIDE || a->kind == INFERRED_FOREIGN)
        return str_equal(a->name, b->name) &&
               (!a->path.len || !b->path.len || str_equal(a->path, b->path));
    return a->document == b->document && a->binding == b->binding && a->region == b->region;
}

static bool may_be_same(const Inferred *a, const Inferred *b, unsigned depth)
{
    if (!a || !b || depth == NESTING_MAX)
        return true;
    if (depth > 0 && (a->kind == INFERRED_PARAMETER || b->kind == INFERRED_PARAMETER))
        return true;
    bool is_same = tagged_same_head(a, b);
    for (size_t i = 0; is_same && i < a->count && i < b->count; i++)
        is_same = may_be_same(a->arguments[i], b->arguments[i], depth + 1);
    return is_same;
}

bool tagged_may_be_same(const Inferred *a, const Inferred *b)
{
    return may_be_same(a, b, 0);
}

static void add_alternative(Tagged *tagged, InferredList *kept, const Inferred *type)
{
    for (size_t i = 0; i < kept->len; i++) {
        const Inferred *other = kept->items[i];
        if (!type != !other || !tagged_may_be_same(type, other))
            continue;
        if (!inferred_argument(other, 0) && inferred_argument(type, 0)) /* `[]` and `[a]` */
            kept->items[i] = type;
        else if (type && !str_equal(type->literal, other->literal))
            kept->items[i] = tagged_outside(tagged, type->document, type->name, (InferredList){0});
        return;
    }
    tagged_append(tagged, kept, type);
}

const Inferred *tagged_either(Tagged *tagged, TaggedFile *document, InferredList types)
{
    InferredList kept = {0};
    const Inferred *null = NULL;
    for (size_t i = 0; i < types.len && kept.len <= ALTERNATIVES_MAX; i++) {
        const Inferred *type = types.items[i];
        if (inferred_is_named(type, TYPE_NULL))
            null = type;
        else if (inferred_is(type, INFERRED_EITHER))
            for (size_t j = 0; j < type->count; j++)
                add_alternative(tagged, &kept, type->arguments[j]);
        else if (type || document_has(document, DIALECT_DYNAMIC))
            add_alternative(tagged, &kept, type);
    }
    if (kept.len <= 1 || kept.len > ALTERNATIVES_MAX)
        return kept.len == 1 ? kept.items[0] : kept.len == 0 && types.len == 1 ? null : NULL;
    return tagged_new_type(tagged, (Inferred){INFERRED_EITHER, .document = document,
                                              .arguments = kept.items, .count = kept.len});
}

static const Inferred *with_class_flag(Tagged *tagged, const Inferred *type, Inferred flag)
{
    if (!type || (type->is_class == flag.is_class && type->kind != INFERRED_EITHER))
        return type;
    Inferred copy = *type;
    if (type->kind != INFERRED_EITHER) {
        copy.is_class = flag.is_class;
        return tagged_new_type(tagged, copy);
    }
    InferredList parts = {0};
    for (size_t i = 0; i < type->count; i++)
        tagged_append(tagged, &parts, with_class_flag(tagged, type->arguments[i], flag));
    return tagged_either(tagged, type->document, parts);
}

const Inferred *tagged_class(Tagged *tagged, const Inferred *type)
{
    return with_class_flag(tagged, type, (Inferred){.is_class = true});
}

const Inferred *tagged_instance(Tagged *tagged, const Inferred *type)
{
    if (inferred_is(type, INFERRED_FOREIGN))
        return tagged_foreign_type(
            tagged, type, (InferredList){(const Inferred **)type->arguments, type->count, 0});
    return with_class_flag(tagged, type, (Inferred){.is_class = false});
}

static bool is_closed(const Inferred *type, unsigned depth)
{
    bool closed = depth < NESTING_MAX &&
                  (inferred_is(type, INFERRED_OUTSIDE) || inferred_is(type, INFERRED_FOREIGN));
    for (size_t i = 0; closed && i < type->count; i++)
        closed = is_closed(type->arguments[i], depth + 1);
    return closed;
}

bool tagged_is_closed(const Inferred *type)
{
    return is_closed(type, 0);
}

static bool has_parameters(const Inferred *type, unsigned depth)
{
    if (!type || depth == NESTING_MAX)
        return false;
    bool is_nameless = type->kind == INFERRED_DECLARED && type->region && !type->binding;
    bool has = type->kind == INFERRED_PARAMETER || is_nameless;
    for (size_t i = 0; !has && i < type->count; i++)
        has = has_parameters(type->arguments[i], depth + 1);
    return has;
}

bool tagged_has_parameters(const Inferred *type)
{
    return has_parameters(type, 0);
}

const Substitution *tagged_give(Tagged *tagged, const NameBinding *parameter, const Inferred *type,
                                const Substitution *others)
{
    Substitution entry = {parameter, type, others};
    return type ? arena_copy(&tagged->arena, &entry, sizeof entry) : others;
}

/* First `inner`, then `outer`. */
static const Substitution *compose(Tagged *tagged, const Substitution *inner,
                                   const Substitution *outer)
{
    if (!inner || !tagged_enter(tagged, 0))
        return outer;
    const Substitution *both =
        tagged_give(tagged, inner->parameter, tagged_substitute(tagged, inner->type, outer),
                    compose(tagged, inner->next, outer));
    tagged_leave(tagged, true);
    return both;
}

const Inferred *tagged_substitute(Tagged *tagged, const Inferred *type, const Substitution *given)
{
    if (!type || !given)
        return type;
    for (const Substitution *each = given; each; each = each->next) {
        if (type->is_own ? !each->parameter
                         : type->kind == INFERRED_PARAMETER && each->parameter == type->binding)
            return type->is_class ? tagged_class(tagged, each->type) : each->type;
    }
    bool looks_outward = type->kind == INFERRED_FUNCTION || type->kind == INFERRED_PARAMETER ||
                         (type->kind == INFERRED_DECLARED && !type->binding);
    if (type->count == 0 && !looks_outward)
        return type;
    if (!tagged_enter(tagged, 0))
        return NULL;
    InferredList arguments = {0};
    for (size_t i = 0; i < type->count; i++)
        tagged_append(tagged, &arguments, tagged_substitute(tagged, type->arguments[i], given));
    Inferred copy = *type;
    copy.arguments = arguments.items;
    if (type->kind == INFERRED_OUTSIDE)
        copy.receiver = tagged_substitute(tagged, type->receiver, given);
    copy.given = looks_outward ? compose(tagged, type->given, given) : type->given;
    type = type->kind == INFERRED_EITHER ? tagged_either(tagged, type->document, arguments)
           : type->kind == INFERRED_INDEXED
               ? tagged_indexed(tagged, inferred_argument(&copy, 0), inferred_argument(&copy, 1))
               : tagged_new_type(tagged, copy);
    tagged_leave(tagged, true);
    return type;
}

/* All dialects call the types of literals alike, and each writes them in its own way. */
static Str spelled_name(const Inferred *type, const Typing *typing)
{
    if (type->literal.len > 0 && document_has(type->document, DIALECT_MODULE_TREE))
        return STR("&str");
    for (Str rest = str_of(type->owner ? NULL : typing->spellings); rest.len > 0;) {
        Str spelling = str_take(&rest, ' ');
        if (str_equal(str_take(&spelling, '='), type->name))
            return spelling;
    }
    return type->name;
}

static void spell(const Inferred *type, unsigned depth, Buffer *out);

static void spell_arguments(const Inferred *type, const char *joint, unsigned depth, Buffer *out)
{
    for (size_t i = 0; i < type->count; i++) {
        buffer_add(out, str_of(i > 0 ? joint : ""));
        spell(type->arguments[i], depth + 1, out);
    }
}

static void spell(const Inferred *type, unsigned depth, Buffer *out)
{
    const Typing *typing = type ? type->document->scopes.dialect->typing : NULL;
    if (!typing || depth == NESTING_MAX) {
        buffer_add(out, STR("?"));
        return;
    }
    bool is_square = str_equal(str_of(typing->arguments), STR("["));
    if (type->kind == INFERRED_EITHER || type->kind == INFERRED_ALL) {
        spell_arguments(type, type->kind == INFERRED_ALL ? " & " : " | ", depth, out);
    } else if (inferred_is_named(type, "[]")) {
        bool is_enclosed = document_has(type->document, DIALECT_MODULE_TREE);
        buffer_add(out, str_of(is_enclosed ? "[" : is_square ? "[]" : ""));
        spell(inferred_argument(type, 0), depth + 1, out);
        buffer_add(out, str_of(is_enclosed ? "]" : is_square ? "" : "[]"));
    } else if (inferred_is_named(type, TYPE_TUPLE)) {
        buffer_add(out, STR("("));
        spell_arguments(type, ", ", depth, out);
        buffer_add(out, STR(")"));
    } else {
        Str name = type->binding ? type->binding->name : spelled_name(type, typing);
        buffer_add(out, name.len > 0 ? name : type->region ? STR(TAG_ANONYMOUS) : STR("?"));
        buffer_add(out, str_of(type->count ? typing->arguments : ""));
        spell_arguments(type, ", ", depth, out);
        buffer_add(out, str_of(!type->count ? "" : is_square ? "]" : ">"));
    }
}

void tagged_spell(const Inferred *type, Buffer *out)
{
    spell(type, 0, out);
}
