#include "lsp/server.h"

#include "base/heap.h"
#include "base/memory.h"
#include "lsp/methods.h"
#include "lsp/uri.h"
#include "lsp/workers.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#ifdef HAVE_LINUX
#include <sys/syscall.h>
#endif

enum { READ_BYTES = 64 * 1024 };

typedef struct {
    const ServerOptions *options;
    Client client;
    Workers *workers;
    OpenFiles *files;
    Workspace *workspace; /* NULL until `initialize`, as is the next */
    Watch *watch;
    int parent; /* can be read once the client's process has ended; or -1 */
    bool is_shut_down;
    bool has_ended;
} Server;

static void refuse(Server *server, const Message *message, FaultCode code, const Error *error)
{
    client_send(&server->client, client_write_fault(message->id, code, error));
}

/* The end of the input tells of the client's own, unless another process shares its pipe. */
static int open_parent(const Json *id)
{
    uint32_t number = 0;
    if (!json_count(id, &number))
        return -1;
#if defined HAVE_LINUX && defined SYS_pidfd_open
    return (int)syscall(SYS_pidfd_open, number, 0);
#else
    return -1;
#endif
}

static Str root_folder(Message *message)
{
    const Json *first = json_items(json_at(message->params, "workspaceFolders"));
    Str uri = json_text(first ? json_at(first, "uri") : json_at(message->params, "rootUri"));
    return uri.ptr ? uri_to_path(&message->arena, uri)
                   : json_text(json_at(message->params, "rootPath"));
}

static void initialize(Server *server, Message *message)
{
    const ServerOptions *options = server->options;
    Str folder = root_folder(message);
    ServedTree tree;
    Error error;
    if (!options->open(options->context, folder, &tree, &error)) {
        refuse(server, message, FAULT_FAILED, &error);
        return;
    }
    client_read_capabilities(&server->client, json_at(message->params, "capabilities"));
    server->parent = open_parent(json_at(message->params, "processId"));
    server->workspace = workspace_new(tree.indexer, tree.settings, folder);
    server->watch = watch_new(tree.indexer, tree.settings, &server->client);
    if (options->trusts_index)
        watch_trust_index(server->watch);
    JsonWriter *out = client_begin_result(message->id);
    json_begin_object(out, NULL);
    methods_put_capabilities(out, "capabilities", &server->client);
    json_put_raw(out, "serverInfo", STR("{\"name\":\"wend\",\"version\":\"" PACKAGE_VERSION "\"}"));
    json_end_object(out);
    client_send(&server->client, out);
}

static void shut_down(Server *server, const Message *message)
{
    server->is_shut_down = true;
    JsonWriter *out = client_begin_result(message->id);
    json_put_raw(out, NULL, STR("null"));
    client_send(&server->client, out);
}

static void take_request(Server *server, Message *message)
{
    const Method *method = methods_find(message->method);
    bool initializes = str_equal(message->method, STR("initialize"));
    if (server->is_shut_down) {
        refuse(server, message, FAULT_REQUEST, &(Error){"the server has been shut down"});
    } else if (initializes && server->workspace) {
        refuse(server, message, FAULT_REQUEST, &(Error){"the server is already initialized"});
    } else if (initializes) {
        initialize(server, message);
    } else if (!server->workspace) {
        refuse(server, message, FAULT_NOT_INITIALIZED, &(Error){"initialize must come first"});
    } else if (str_equal(message->method, STR("shutdown"))) {
        shut_down(server, message);
    } else if (!method) {
        Error error;
        error_set(&error, "wend does not answer %.*s", STR_ARG(message->method));
        refuse(server, message, FAULT_METHOD, &error);
    } else {
        workers_add(server->workers,
                    &(Request){method, *message, buffers_retain(server->files), &server->client,
                               server->workspace, .watch = server->watch});
        message->arena = (Arena){0};
    }
}

static void on_initialized(Server *server, Message *message)
{
    (void)message;
    vec_each (const Str, problem, &server->workspace->settings->problems)
        client_tell(&server->client, SEVERITY_WARNING, *problem);
    if (server->client.watches_files && !server->options->trusts_index) {
        JsonWriter *out = client_begin_call("client/registerCapability", "watch");
        json_put_raw(out, "params",
                     STR("{\"registrations\":[{\"id\":\"watch\","
                         "\"method\":\"workspace/didChangeWatchedFiles\","
                         "\"registerOptions\":{\"watchers\":[{\"globPattern\":\"**/*\"}]}}]}"));
        client_send(&server->client, out);
    }
    watch_catch_up(server->watch);
}

static Str document_uri(const Message *message)
{
    return json_text(json_at(message->params, "textDocument.uri"));
}

static void on_open(Server *server, Message *message)
{
    Str path = workspace_path(server->workspace, &message->arena, document_uri(message));
    Str text = json_text(json_at(message->params, "textDocument.text"));
    if (path.len > 0 && text.ptr)
        buffers_open(&server->files, document_uri(message), path, text);
}

static void on_change(Server *server, Message *message)
{
    const OpenFile *file = buffers_at_uri(server->files, document_uri(message));
    Error error;
    if (file && !buffers_edit(&server->files, file, json_at(message->params, "contentChanges"),
                              client_buffer_units(&server->client), &error))
        client_tell(&server->client, SEVERITY_WARNING, str_of(error.message));
}

/* An edited file may have been saved. While it was open, the index did not need to know. */
static void on_close(Server *server, Message *message)
{
    const OpenFile *file = buffers_at_uri(server->files, document_uri(message));
    if (!file)
        return;
    if (file->is_edited)
        watch_note_change(server->watch, file->path);
    buffers_close(&server->files, document_uri(message));
}

static void on_disk_change(Server *server, Message *message)
{
    for (const Json *event = json_items(json_at(message->params, "changes")); event;
         event = event->next) {
        Str path =
            workspace_path(server->workspace, &message->arena, json_text(json_at(event, "uri")));
        if (path.len > 0 && !buffers_at_path(server->files, path))
            watch_note_change(server->watch, path);
    }
}

static void on_cancel(Server *server, Message *message)
{
    workers_cancel(server->workers, json_at(message->params, "id"));
}

static void take_notification(Server *server, Message *message)
{
    static const struct {
        const char *method;
        void (*take)(Server *server, Message *message);
    } table[] = {
        {"initialized", on_initialized},
        {"textDocument/didOpen", on_open},
        {"textDocument/didChange", on_change},
        {"textDocument/didClose", on_close},
        {"workspace/didChangeWatchedFiles", on_disk_change},
        {"$/cancelRequest", on_cancel},
    };
    server->has_ended = str_equal(message->method, STR("exit"));
    for (size_t i = 0; server->workspace && i < COUNT_OF(table); i++)
        if (str_equal(message->method, str_of(table[i].method)))
            table[i].take(server, message);
}

static void take_messages(Server *server, Wire *wire)
{
    Message message;
    Error error;
    while (!server->has_ended && wire_take(wire, &message, &error)) {
        if (message.kind == MESSAGE_FAULTY)
            refuse(server, &message, message.fault, &error);
        else if (message.kind == MESSAGE_REQUEST)
            take_request(server, &message);
        else if (message.kind == MESSAGE_NOTIFICATION)
            take_notification(server, &message);
        else if (server->watch && str_equal(json_text(message.id), STR(WATCH_PROGRESS_ID)))
            watch_take_response(server->watch, &message);
        arena_free(&message.arena);
    }
}

/* False once the client has gone. */
static bool await_bytes(const Server *server, Wire *wire)
{
    struct pollfd files[] = {{STDIN_FILENO, .events = POLLIN}, {server->parent, .events = POLLIN}};
    if (poll(files, COUNT_OF(files), -1) < 0)
        return errno == EINTR;
    if (!files[0].revents)
        return false;
    char bytes[READ_BYTES];
    ssize_t got = read(STDIN_FILENO, bytes, sizeof bytes);
    if (got > 0)
        wire_feed(wire, (Str){bytes, (size_t)got});
    return got > 0 || (got < 0 && (errno == EINTR || errno == EAGAIN));
}

bool server_run(const ServerOptions *options)
{
    heap_limit_slack();
    Server server = {options, .client = {PTHREAD_MUTEX_INITIALIZER, .output = STDOUT_FILENO},
                     .workers = workers_new(), .files = buffers_new(), .parent = -1};
    Wire wire = {0};
    while (!server.has_ended && await_bytes(&server, &wire))
        take_messages(&server, &wire);
    wire_free(&wire);
    workers_free(server.workers);
    if (server.workspace) {
        watch_free(server.watch);
        workspace_free(server.workspace);
    }
    buffers_release(server.files);
    if (server.parent >= 0)
        close(server.parent);
    return server.is_shut_down;
}
