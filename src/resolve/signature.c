#include "resolve/signature.h"

uint64_t signature_of_parameter(const Decl *parameter)
{
    uint64_t hash = 0;
    const Token *end = parameter->name_token    ? parameter->name_token
                       : parameter->value.first ? parameter->value.first
                                                : parameter->extent.end;
    for (const Token *at = parameter->type; at && at < end; at++) {
        const Token *after = token_skip_angles(at + 1);
        if (after && after->type == TOKEN_SCOPE)
            at = after;
        bool is_implied = token_spells(at, "int") && at[-1].type == TOKEN_BUILTIN;
        if ((at->type == TOKEN_NAME || at->type == TOKEN_BUILTIN) && at[1].type != TOKEN_SCOPE &&
            !is_implied && !(at > parameter->type && token_macro_likeness(at) == LIKENESS_RESERVED))
            hash = map_key(hash, at->value);
    }
    uint32_t flags = parameter->flags & (DECL_REFERENCE | DECL_RVALUE | DECL_CALLABLE);
    flags |= flags || parameter->pointers ? parameter->flags & DECL_CONST : 0;
    return map_key(hash, (uint64_t)flags << 8 | parameter->pointers);
}

bool signature_agrees_at(Decl *one, Decl *other, size_t index)
{
    DeclList mine = unit_parameters(one);
    DeclList theirs = unit_parameters(other);
    return index < mine.len && index < theirs.len &&
           signature_of_parameter(mine.items[index]) == signature_of_parameter(theirs.items[index]);
}

uint64_t signature_of(Decl *function)
{
    DeclList parameters = unit_parameters(function);
    uint64_t hash = function->flags & (DECL_CONST_METHOD | DECL_RVALUE_METHOD | DECL_VARIADIC);
    for (size_t i = 0; i < parameters.len; i++)
        hash = map_key(hash, signature_of_parameter(parameters.items[i]));
    return hash;
}

int signature_likeness(Resolver *resolver, Match one, Match other)
{
    DeclList mine = unit_parameters(one.decl);
    DeclList theirs = unit_parameters(other.decl);
    if (mine.len != theirs.len ||
        ((one.decl->flags ^ other.decl->flags) & (DECL_CONST_METHOD | DECL_RVALUE_METHOD)))
        return 0;
    int likeness = 2;
    for (size_t i = 0; i < mine.len; i++) {
        if (signature_agrees_at(one.decl, other.decl, i))
            continue;
        Type a = type_of_decl(resolver, mine.items[i], one.bindings);
        Type b = type_of_decl(resolver, theirs.items[i], other.bindings);
        bool is_vague = !type_is_known(a) || !type_is_known(b) ||
                        (a.form == TYPE_FOREIGN && !a.is_standard) ||
                        (b.form == TYPE_FOREIGN && !b.is_standard);
        uint32_t differing = mine.items[i]->flags ^ theirs.items[i]->flags;
        if (!is_vague &&
            (!type_is_same(resolver, a, b) || (a.pointers && a.is_const != b.is_const)))
            return 0;
        if (is_vague || differing & (DECL_REFERENCE | DECL_RVALUE | DECL_CONST))
            likeness = 1;
    }
    return likeness;
}
