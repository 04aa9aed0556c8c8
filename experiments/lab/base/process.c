#include "experiments/lab/base/process.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/stream.h"
#include "experiments/lab/base/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { TOOL_TIMEOUT_SECONDS = 120 };

// The streams are nameless files, not pipes, so that the lab sleeps while the command is being timed.
static bool open_spool(const char *directory, const char *contents, int *spool, GError **error) {
    g_autofree char *path = g_build_filename(directory, "cupper-lab-XXXXXX", NULL);
    size_t length = strlen(contents);
    *spool = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (*spool >= 0 && unlink(path) == 0 && pwrite(*spool, contents, length, 0) == (ssize_t)length) {
        return true;
    }
    return lab_fail(error, "cannot write in %s: %s", directory, g_strerror(errno));
}

static bool map_spool(int spool, GBytes **contents, GError **error) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(spool, false, error);
    if (file) *contents = g_mapped_file_get_bytes(file);
    return file != NULL;
}

Process *process_run(const ProcessRequest *request, GError **error) {
    const char *directory = request->capture_directory ? request->capture_directory : g_get_tmp_dir();
    int streams[SPOOL_COUNT] = {-1, -1, -1, -1};
    Process *process = g_malloc0(sizeof *process);
    bool ran = open_spool(directory, request->input ? request->input : "", &streams[STDIN_FILENO], error) &&
               open_spool(directory, "", &streams[STDOUT_FILENO], error) &&
               open_spool(directory, "", &streams[STDERR_FILENO], error) &&
               open_spool(directory, "", &streams[SNAPSHOT_SPOOL], error) &&
               supervisor_run(request, streams, &process->end, error) &&
               map_spool(streams[SNAPSHOT_SPOOL], &process->snapshots, error) &&
               map_spool(streams[STDOUT_FILENO], &process->out, error) &&
               map_spool(streams[STDERR_FILENO], &process->err, error);
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        if (streams[i] >= 0) close(streams[i]);
    }
    if (ran) return process;
    process_free(process);
    return NULL;
}

const char *process_find_tool(const char *name, const char *package, GError **error) {
    char *path = g_find_program_in_path(name);
    if (path) return text_take(path);
    lab_fail(error, "%s is not on the PATH; install the Debian package %s", name, package);
    return NULL;
}

Process *process_run_tool(const char *const *command, const char *input, GError **error) {
    ProcessRequest request = {.command = command, .input = input, .timeout_seconds = TOOL_TIMEOUT_SECONDS};
    Process *process = process_run(&request, error);
    if (!process || process_succeeded(process)) return process;
    g_autofree char *line = g_strjoinv(" ", (char **)command);
    lab_fail(error, "'%s' failed: %s", line, process_describe_failure(process));
    process_free(process);
    return NULL;
}

bool process_succeeded(const Process *process) {
    return !process->end.timed_out && process->end.signal == 0 && process->end.exit_status == 0;
}

const char *process_describe_failure(const Process *process) {
    const ProcessEnd *end = &process->end;
    if (end->timed_out) return text_format("still running after %.1f s", end->wall_ms / 1e3);
    const char *how = end->signal
                          ? text_format("killed by signal %d (%s)", end->signal, g_strsignal(end->signal))
                          : text_format("exit status %d", end->exit_status);
    const char *said = stream_line_with(process->err, "");
    return said ? text_format("%s: %s", how, said) : how;
}

void process_free(Process *process) {
    g_bytes_unref(process->out);
    g_bytes_unref(process->err);
    g_bytes_unref(process->snapshots);
    g_free(process);
}
