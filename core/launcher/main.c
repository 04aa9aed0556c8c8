// The `cupper` command, and under their names all the tools of an overlay. Cupper has a launcher of its own
// because jemalloc must be in the process from the start: Debian's build of it cannot be loaded later.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/base/log.h"
#include "core/launcher/cache.h"
#include "core/launcher/jli.h"

static int run(const Host *host, const Overlay *overlay, const Tool *tool, int argc, char **argv) {
    const char *question = tool->main == NULL && argc == 2 ? argv[1] : "";
    if (strcmp(question, "--host-jdk") == 0) return puts(host->home.text) == EOF;
    if (strcmp(question, "--java-home") == 0) return puts(overlay->home.text) == EOF;
    if (!path_exists(path_format("%s/lib/server/libjvm.so", overlay->home.text).text)) {
        refuse("the VM is missing: there is no %s/lib/cupper/libjvm.so; run ninja to build it",
               path_up(overlay->launcher.text, 2).text);
    }
    return jli_launch(host, overlay->home.text, tool, argc, argv);
}

// A tool belongs to its overlay's host, whatever the environment says.
static int run_as_tool(const char *self, const Overlay *overlay, int argc, char **argv) {
    if (!overlay_is_current(overlay)) {
        if (overlay_write(overlay)) execv(self, argv);
        refuse("cannot bring %s up to date: %s", overlay->home.text, strerror(errno));
    }
    const Tool *tool = tool_named(path_last_name(self));
    if (tool == NULL) refuse("%s is not the name of a JDK tool", self);
    Host host = host_at(overlay->host.text, overlay->home.text);
    return run(&host, overlay, tool, argc, argv);
}

static Path own_path(void) {
    Path self;
    if (!path_read_link("/proc/self/exe", &self)) refuse("cannot read /proc/self/exe: %s", strerror(errno));
    // The kernel adds this if the file has been replaced since the process began.
    static const char mark[] = " (deleted)";
    char *end = self.text + strlen(self.text);
    if (end - self.text > (ptrdiff_t)strlen(mark) && strcmp(end - strlen(mark), mark) == 0) {
        *(end - strlen(mark)) = '\0';
    }
    return self;
}

int main(int argc, char **argv) {
    Path self = own_path();
    Overlay overlay;
    if (overlay_read(path_up(self.text, 2).text, &overlay))
        return run_as_tool(self.text, &overlay, argc, argv);
    Host host = host_find(self.text);
    overlay = cache_overlay(self.text, &host);
    return run(&host, &overlay, tool_named("java"), argc, argv);
}
