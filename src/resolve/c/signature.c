#include "resolve/c/signature.h"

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

/* Are parameters number `index` spelled alike? */
static bool agrees_at(Decl *one, Decl *other, size_t index)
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

typedef enum { ALIKE_NO, ALIKE_PERHAPS, ALIKE_YES } SignatureLikeness;

static bool is_vague(Type type)
{
    return !type_is_known(type) || (type.form == TYPE_EXTERNAL && !type.is_standard);
}

static SignatureLikeness likeness_of(Viewpoint *view, Match candidate, Decl *function)
{
    DeclList mine = unit_parameters(candidate.decl);
    DeclList theirs = unit_parameters(function);
    if (mine.len != theirs.len ||
        ((candidate.decl->flags ^ function->flags) & (DECL_CONST_METHOD | DECL_RVALUE_METHOD)))
        return ALIKE_NO;
    SignatureLikeness likeness = ALIKE_YES;
    for (size_t i = 0; i < mine.len; i++) {
        if (agrees_at(candidate.decl, function, i))
            continue;
        Type a = type_of_decl(view, mine.items[i], candidate.bindings);
        Type b = type_of_decl(view, theirs.items[i], NULL);
        bool are_known = !is_vague(a) && !is_vague(b);
        if (are_known && (!type_is_same(view, a, b) || (a.pointers && a.is_const != b.is_const)))
            return ALIKE_NO;
        uint32_t differing = mine.items[i]->flags ^ theirs.items[i]->flags;
        if (!are_known || (differing & (DECL_REFERENCE | DECL_RVALUE | DECL_CONST)))
            likeness = ALIKE_PERHAPS;
    }
    return likeness;
}

Decl *signature_closest(Viewpoint *view, Matches candidates, Decl *function)
{
    Decl *possible = NULL;
    vec_each (Match, match, &candidates) {
        SignatureLikeness likeness =
            kind_is_function(match->decl->kind) ? likeness_of(view, *match, function) : ALIKE_NO;
        if (likeness == ALIKE_YES)
            return match->decl;
        if (likeness == ALIKE_PERHAPS && !possible)
            possible = match->decl;
    }
    return possible;
}
