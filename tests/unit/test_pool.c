#include "scaffold.h"

#include <signal.h>
#include <sys/wait.h>

enum { HANDLED = 7 };

static void leave(int signal_number)
{
    (void)signal_number;
    _exit(HANDLED);
}

static size_t descend(size_t depth, const volatile char *above)
{
    volatile char frame[1024] = {above[0]};
    return depth == SIZE_MAX ? 0 : descend(depth + 1, frame) + (size_t)frame[0];
}

static void *overflow(void *unused)
{
    return descend(0, "") ? unused : NULL;
}

static void a_handler_runs_when_a_thread_overflows_its_stack(void **state)
{
    (void)state;
    pid_t child = fork();
    if (child == 0) {
        struct sigaction action = {.sa_handler = leave, .sa_flags = SA_ONSTACK};
        sigaction(SIGSEGV, &action, NULL);
        sigaction(SIGBUS, &action, NULL);
        pthread_t thread;
        if (pool_start_thread(&thread, overflow, NULL))
            pthread_join(thread, NULL);
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), HANDLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handler_runs_when_a_thread_overflows_its_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
