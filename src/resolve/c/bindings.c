/* The arguments of templates, read when they are first needed. */
#include "resolve/c/type.h"

static Bindings *new_bindings(Viewpoint *view, const Decl *owner, size_t count,
                              const Bindings *outer)
{
    Bindings *bindings = arena_new(view->scratch, Bindings, 1);
    *bindings = (Bindings){owner, arena_new(view->scratch, TemplateArgument, count), count, outer,
                           outer ? outer->depth : 0};
    return bindings;
}

const Bindings *type_bind(Viewpoint *view, const Decl *owner, Spot name, const Bindings *context,
                          const Bindings *outer)
{
    const Token *after = token_skip_angles(name.token + 1);
    if (!after)
        return outer;
    MEMO(const Bindings *, spelled, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(name.token, owner, memo_key(outer, context, 0));
    const Bindings **known = memo_find(view, spelled, key);
    if (known)
        return *known;
    TokenRange all = {name.token + 2, after - 1};
    size_t count = 0;
    for (TokenRange rest = all; rest.first < rest.end; count++)
        token_take_item(&rest, SPLIT_TYPES);
    Bindings *bindings = new_bindings(view, owner, count, outer);
    bindings->depth = context ? context->depth + 1 : 0;
    for (size_t i = 0; i < count; i++)
        bindings->arguments[i] = (TemplateArgument){
            .tokens = token_take_item(&all, SPLIT_TYPES), .scope = name.scope, .bindings = context};
    return *memo_begin(view, spelled, key) = bindings;
}

const Bindings *type_bind_known(Viewpoint *view, const Decl *owner, const Type *arguments,
                                size_t count, const Bindings *outer)
{
    Bindings *bindings = new_bindings(view, owner, count, outer);
    for (size_t i = 0; i < count; i++)
        bindings->arguments[i] = (TemplateArgument){.state = ARGUMENT_READ, .type = arguments[i]};
    return bindings;
}

Type type_external(Viewpoint *view, Str name, const Type *arguments, size_t count)
{
    return (Type){TYPE_EXTERNAL, .is_standard = true, .name = name,
                  .bindings = type_bind_known(view, NULL, arguments, count, NULL)};
}

const Bindings *type_bindings_of(const Bindings *bindings, const Decl *owner)
{
    while (bindings && bindings->owner != owner)
        bindings = bindings->outer;
    return bindings;
}

size_t type_parameter_index(const Decl *parameter)
{
    size_t index = 0;
    while (parameter->parent->children.items[index] != parameter)
        index++;
    return index;
}

static Type default_argument(Viewpoint *view, const Bindings *bindings, size_t index)
{
    Decl *list = bindings->owner ? unit_template_parameters((Decl *)bindings->owner) : NULL;
    Decl *parameter = list && index < list->children.len ? list->children.items[index] : NULL;
    if (!parameter || !parameter->value.first)
        return (Type){.form = TYPE_DEPENDENT};
    return type_of_tokens(view, parameter, parameter->value, bindings);
}

Type type_bound(Viewpoint *view, const Bindings *bindings, size_t index)
{
    if (!bindings)
        return (Type){.form = TYPE_DEPENDENT};
    if (index >= bindings->count)
        return default_argument(view, bindings, index);
    TemplateArgument *argument = &bindings->arguments[index];
    if (argument->state == ARGUMENT_UNREAD) {
        argument->state = ARGUMENT_READING;
        argument->type =
            type_of_tokens(view, argument->scope, argument->tokens, argument->bindings);
        argument->state = limits_are_near(view) ? ARGUMENT_UNREAD : ARGUMENT_READ;
    }
    return argument->type;
}

const Bindings *type_given(Type type)
{
    const Bindings *own =
        type_bindings_of(type.bindings, type.form == TYPE_RECORD ? type.decl : NULL);
    /* A specialisation's own bindings are what its pattern deduced. */
    if (own && own->outer && type.form == TYPE_RECORD && (type.decl->flags & DECL_SPECIALISATION))
        return own->outer;
    return own;
}

Type type_argument(Viewpoint *view, Type type, size_t index)
{
    if (type.form != TYPE_EXTERNAL && type.form != TYPE_RECORD)
        return type_unknown_part(type);
    return type_given(type) ? type_bound(view, type_given(type), index) : (Type){0};
}

const Decl *type_parameter_named(Decl *owner, const Token *name)
{
    Decl *list = unit_template_parameters(owner);
    if (!list || !name || name->type != TOKEN_NAME || name[1].type == TOKEN_SCOPE ||
        name[1].type == TOKEN_LESS)
        return NULL;
    Namesakes each = decl_children_named(list, token_text(name));
    return namesakes_next(&each) ? each.decl : NULL;
}
