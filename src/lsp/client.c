#include "lsp/client.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

static bool can(const Json *capabilities, const char *path)
{
    return json_is(json_at(capabilities, path), JSON_TRUE);
}

void client_read_capabilities(Client *client, const Json *capabilities)
{
    const Json *encodings = json_at(capabilities, "general.positionEncodings");
    const Json *formats = json_at(capabilities, "textDocument.hover.contentFormat");
    client->units = json_has_text(encodings, STR("utf-8")) ? UNITS_UTF8 : UNITS_UTF16;
    client->reads_markdown = json_has_text(formats, STR("markdown"));
    client->nests_symbols =
        can(capabilities, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
    client->shows_progress = can(capabilities, "window.workDoneProgress");
    client->watches_files =
        can(capabilities, "workspace.didChangeWatchedFiles.dynamicRegistration");
    client->refreshes_tokens = can(capabilities, "workspace.semanticTokens.refreshSupport");
}

static JsonWriter *begin(void)
{
    JsonWriter *out = json_writer_new();
    json_begin_object(out, NULL);
    json_put_text(out, "jsonrpc", STR("2.0"));
    return out;
}

static JsonWriter *begin_response(const Json *id)
{
    JsonWriter *out = begin();
    if (json_is(id, JSON_STRING))
        json_put_text(out, "id", id->text);
    else
        json_put_raw(out, "id", id ? id->text : STR("null"));
    return out;
}

JsonWriter *client_begin_result(const Json *id)
{
    JsonWriter *out = begin_response(id);
    json_put_key(out, "result");
    return out;
}

JsonWriter *client_begin_call(const char *method, const char *id)
{
    JsonWriter *out = begin();
    if (id)
        json_put_text(out, "id", str_of(id));
    json_put_text(out, "method", str_of(method));
    return out;
}

JsonWriter *client_write_fault(const Json *id, FaultCode code, const Error *error)
{
    JsonWriter *out = begin_response(id);
    json_begin_object(out, "error");
    json_put_number(out, "code", code);
    json_put_text(out, "message", str_of(error->message));
    json_end_object(out);
    return out;
}

static void write_all(int file, Str bytes)
{
    while (bytes.len > 0) {
        ssize_t written = write(file, bytes.ptr, bytes.len);
        if (written >= 0)
            bytes = str_from(bytes, (size_t)written);
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return;
    }
}

void client_send(Client *client, JsonWriter *out)
{
    json_end_object(out);
    Str body = json_written(out);
    Buffer message = {0};
    buffer_printf(&message, "Content-Length: %zu\r\n\r\n", body.len);
    buffer_add(&message, body);
    json_writer_free(out);
    pthread_mutex_lock(&client->sending);
    write_all(client->output, buffer_str(&message));
    pthread_mutex_unlock(&client->sending);
    vec_free(&message);
}

void client_tell(Client *client, Severity severity, Str text)
{
    Buffer line = {0};
    buffer_printf(&line, "wend: %.*s", STR_ARG(text));
    JsonWriter *out = client_begin_call("window/showMessage", NULL);
    json_begin_object(out, "params");
    json_put_number(out, "type", severity);
    json_put_text(out, "message", buffer_str(&line));
    json_end_object(out);
    client_send(client, out);
    vec_free(&line);
}
