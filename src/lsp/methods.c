#include "lsp/methods.h"

#include "base/memory.h"
#include "lsp/early.h"
#include "lsp/handlers.h"
#include "lsp/kinds.h"

/* clang-format off */
static const Method table[] = {
    {"textDocument/definition", handle_definition,
     ABOUT_POSITION, NEEDS_DEFINITION, PACE_QUICK, "definitionProvider"},
    {"textDocument/declaration", handle_declaration,
     ABOUT_POSITION, NEEDS_DEFINITION, PACE_QUICK, "declarationProvider"},
    {"textDocument/typeDefinition", handle_type_definition,
     ABOUT_POSITION, NEEDS_DEFINITION, PACE_QUICK, "typeDefinitionProvider"},
    {"textDocument/implementation", handle_implementation,
     ABOUT_POSITION, NEEDS_USES, PACE_SWEEP, "implementationProvider"},
    {"textDocument/references", handle_references,
     ABOUT_POSITION, NEEDS_USES, PACE_SWEEP, "referencesProvider"},
    {"textDocument/documentHighlight", handle_highlights,
     ABOUT_POSITION, NEEDS_HEADERS, PACE_QUICK, "documentHighlightProvider"},
    {"textDocument/hover", handle_hover,
     ABOUT_POSITION, NEEDS_DEFINITION, PACE_QUICK, "hoverProvider"},
    {"textDocument/documentSymbol", handle_document_symbols,
     ABOUT_FILE, NEEDS_HEADERS, PACE_QUICK, "documentSymbolProvider"},
    {"workspace/symbol", handle_workspace_symbols,
     ABOUT_TREE, NEEDS_NOTHING, PACE_QUICK, "workspaceSymbolProvider"},
    {"textDocument/prepareCallHierarchy", handle_prepare_calls,
     ABOUT_POSITION, NEEDS_DEFINITION, PACE_QUICK, "callHierarchyProvider"},
    {"callHierarchy/incomingCalls", handle_incoming_calls,
     ABOUT_ITEM, NEEDS_USES, PACE_SWEEP, NULL},
    {"callHierarchy/outgoingCalls", handle_outgoing_calls,
     ABOUT_ITEM, NEEDS_HEADERS, PACE_QUICK, NULL},
    {"textDocument/prepareTypeHierarchy", handle_prepare_types,
     ABOUT_POSITION, NEEDS_DEFINITION, PACE_QUICK, "typeHierarchyProvider"},
    {"typeHierarchy/supertypes", handle_supertypes,
     ABOUT_ITEM, NEEDS_HEADERS, PACE_QUICK, NULL},
    {"typeHierarchy/subtypes", handle_subtypes,
     ABOUT_ITEM, NEEDS_USES, PACE_SWEEP, NULL},
    {"textDocument/documentLink", handle_links,
     ABOUT_FILE, NEEDS_HEADERS, PACE_QUICK, NULL},
    {"textDocument/semanticTokens/full", handle_tokens,
     ABOUT_FILE, NEEDS_HEADERS, PACE_QUICK, NULL},
    {"textDocument/semanticTokens/range", handle_tokens_in_range,
     ABOUT_FILE, NEEDS_HEADERS, PACE_QUICK, NULL},
};
/* clang-format on */

const Method *methods_find(Str name)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (str_equal(name, str_of(table[i].name)))
            return &table[i];
    return NULL;
}

void methods_put_capabilities(JsonWriter *out, const char *key, const Client *client)
{
    json_begin_object(out, key);
    json_put_text(out, "positionEncoding",
                  client->units == UNITS_UTF8 ? STR("utf-8") : STR("utf-16"));
    json_put_raw(out, "textDocumentSync", STR("{\"openClose\":true,\"change\":2}"));
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].capability)
            json_put_raw(out, table[i].capability, STR("true"));
    /* These two take options. */
    json_put_raw(out, "documentLinkProvider", STR("{\"resolveProvider\":false}"));
    json_begin_object(out, "semanticTokensProvider");
    kinds_put_legend(out, "legend");
    json_put_raw(out, "full", STR("true"));
    json_put_raw(out, "range", STR("true"));
    json_end_object(out);
    json_end_object(out);
}

static bool handle(Request *request)
{
    if (!request_read_target(request))
        return false;
    if (request->method->about != ABOUT_TREE && request->target.kind == TARGET_NONE) {
        json_put_raw(request->out, NULL, STR("null"));
        return true;
    }
    early_prepare(request);
    return request->method->handler(request);
}

/* A sweep has a resolver of its own, so that it neither keeps a warm one from quick requests nor
 * fills it with other files. */
static bool handle_in_seat(Request *request)
{
    Workspace *workspace = request->workspace;
    bool is_quick = request->method->pace == PACE_QUICK;
    watch_catch_up(request->watch);
    watch_await_check(request->watch, is_quick ? PATIENCE_BRIEF_MS : PATIENCE_LONG_MS,
                      &request->cancel);
    if (is_quick)
        request->seat = workspace_take_seat(workspace);
    (void)request_refresh(request);
    bool done = handle(request);
    if (indexer_found_damage(workspace->indexer, request->seat.snapshot))
        done = error_set(&request->error, "the index was damaged, and is being mended: ask again");
    if (is_quick && cancel_requested(&request->cancel))
        resolver_move(request->seat.resolver, request->seat.snapshot);
    if (is_quick)
        workspace_give_seat(workspace, request->seat);
    else
        workspace_free_seat(request->seat);
    return done;
}

JsonWriter *methods_answer(Request *request)
{
    request->out = client_begin_result(request->message.id);
    request->fault = FAULT_FAILED;
    bool done = !cancel_requested(&request->cancel) && handle_in_seat(request);
    vec_free(&request->places.path);
    vec_free(&request->places.uri);
    if (cancel_requested(&request->cancel)) {
        request->fault = FAULT_CANCELLED;
        done = error_set(&request->error, "cancelled");
    }
    if (done)
        return request->out;
    json_writer_free(request->out);
    return client_write_fault(request->message.id, request->fault, &request->error);
}
