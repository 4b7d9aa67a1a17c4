#include "cli/output.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool output_flush(Output *output)
{
    for (size_t done = 0; done < output->pending.len && !output->failure;) {
        ssize_t written =
            write(STDOUT_FILENO, output->pending.items + done, output->pending.len - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            (void)poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            output->failure = errno;
    }
    output->has_written |= output->pending.len > 0;
    output->pending.len = 0;
    return !output->failure;
}

bool output_close(Output *output, Error *error)
{
    output_flush(output);
    vec_free(&output->pending);
    errno = output->failure;
    return !output->failure || output->failure == EPIPE ||
           error_errno(error, "cannot write the output");
}
