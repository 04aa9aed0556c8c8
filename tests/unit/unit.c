#include "tests/unit/unit.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int run_each_alone(const struct CMUnitTest *tests, size_t count) {
    int failures = 0;
    for (size_t i = 0; i < count; i++) {
        fflush(NULL);
        pid_t child = fork();
        if (child == 0) {
            const struct CMUnitTest alone[] = {tests[i]};
            int failed = cmocka_run_group_tests(alone, NULL, NULL);
            fflush(NULL);
            _exit(failed);
        }
        int status = -1;
        if (child > 0) waitpid(child, &status, 0);
        if (status == 0) continue;
        printf("# %s ended with wait status %d\n", tests[i].name, status);
        failures++;
    }
    return failures;
}

static void assert_ends(void (*action)(const char *), const char *argument, bool aborts, const char *words) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        action(argument);
        _exit(0);
    }
    close(ends[1]);
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    char message[1024] = "";
    ssize_t length = read(ends[0], message, sizeof message - 1);
    close(ends[0]);
    bool ended_so = aborts ? WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT
                           : WIFEXITED(status) && WEXITSTATUS(status) == 1;
    if (length <= 0 || !ended_so || strstr(message, words) == NULL) {
        fail_msg("%s: wanted an end with \"%s\", got wait status %d and: %s", argument, words, status,
                 message);
    }
}

void assert_refused(void (*action)(const char *), const char *argument, const char *words) {
    assert_ends(action, argument, false, words);
}

void assert_aborts(void (*action)(const char *), const char *argument, const char *words) {
    assert_ends(action, argument, true, words);
}
