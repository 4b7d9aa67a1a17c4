#include "resolve/api/shape.h"

#include "resolve/api/spelling.h"
#include "resolve/c/meaning.h"

static void widen(Shape *shape, const File *file, const Token *token)
{
    if (!token || token->type == TOKEN_END || !unit_holds(file->unit, token->text))
        return;
    uint32_t offset = file_offset(file, token->text);
    shape->start = offset < shape->start ? offset : shape->start;
    shape->end = offset + token->length > shape->end ? offset + token->length : shape->end;
}

static void widen_to_decl(Shape *shape, const File *file, const Decl *decl)
{
    if (decl->extent.first < decl->extent.end) {
        widen(shape, file, decl->extent.first);
        widen(shape, file, decl->extent.end - 1);
    }
    widen(shape, file, decl->templates);
    widen(shape, file, decl->type);
    widen(shape, file, decl->record ? decl->record->extent.first : NULL);
    widen(shape, file, decl->body ? token_partner(decl->body) : NULL);
}

static Str type_text(Viewpoint *view, Decl *decl)
{
    if (kind_is_tag(decl->kind) || decl->kind == KIND_NAMESPACE || decl->kind == KIND_USING ||
        (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR | DECL_TEMPLATE_PARAMETER)))
        return (Str){0};
    bool is_deduced = (decl->type && decl->type->type == TOKEN_AUTO) ||
                      (decl->flags & (DECL_CAPTURE | DECL_BINDING));
    return is_deduced ? spelling_of_deduced_type(view, decl) : spelling_of_written_type(view, decl);
}

Shape shape_of_site(Resolver *resolver, const Site *site)
{
    File *file = file_of_source(site->source);
    Shape shape = {site->offset, site->offset + site->length, .type = {0}};
    if (!file->unit)
        return (Shape){0};
    const Directive *line = unit_directive_at(file->unit, site->source->text.ptr + site->offset);
    if (line && str_equal(site->kind, kind_name(KIND_MACRO))) {
        Str text = str_trim(line->text);
        return (Shape){file_offset(file, text.ptr), file_offset(file, text.ptr + text.len),
                       .type = {0}};
    }
    Viewpoint *view = viewpoint_begin(resolver, file);
    Spot spot = meaning_spot_of(site);
    Decl *decl = spot.token ? meaning_declared(view, spot) : NULL;
    if (!decl)
        return (Shape){0};
    /* `DEFINE_HANDLER(stop) { ... }` is all that is written of what it makes. */
    if (!file_is_expanded(decl))
        widen_to_decl(&shape, file, decl);
    else if (spot.scope->flags & DECL_INVOCATION)
        widen_to_decl(&shape, file, spot.scope);
    shape.type = type_text(view, decl);
    if (kind_is_function(decl->kind) && decl->parameters)
        shape.signature = spelling_of_parameters(view, decl);
    return shape;
}
