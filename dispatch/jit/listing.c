#include "dispatch/jit/listing.h"

#include <capstone/capstone.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "core/base/log.h"

#define QUOTED(text) #text
#define LIBRARY_NAMED(major) "libcapstone.so." QUOTED(major)
#define FUNCTION(library, name) ((__typeof__(name) *)dlsym(library, #name))

void listing_disassemble(Text *text, const uint8_t *start, size_t bytes) {
    // Linking to it would cost every run a few milliseconds.
    void *library = dlopen(LIBRARY_NAMED(CS_API_MAJOR), RTLD_LAZY);
    if (library == NULL) refuse("-XX:PrintCode needs Capstone to show machine code: %s", dlerror());
    csh capstone = 0;
    CHECK(FUNCTION(library, cs_open)(CS_ARCH_X86, CS_MODE_64, &capstone) == CS_ERR_OK);
    cs_insn *instructions = NULL;
    size_t count = FUNCTION(library, cs_disasm)(capstone, start, bytes, (uintptr_t)start, 0, &instructions);
    for (size_t i = 0; i < count; i++)
        text_add(text, "  %#lx  %s %s\n", instructions[i].address, instructions[i].mnemonic,
                 instructions[i].op_str);
    FUNCTION(library, cs_free)(instructions, count);
    FUNCTION(library, cs_close)(&capstone);
}

static int perf_map;

// Anyone can write to /tmp, so the file is made afresh and no link is followed.
static void open_perf_map(void) {
    SCOPED_TEXT(path);
    text_add(&path, "/tmp/perf-%d.map", getpid());
    unlink(text_string(&path));
    perf_map = open(text_string(&path), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0644);
    if (perf_map < 0) refuse("cannot write %s: %s", text_string(&path), strerror(errno));
}

void listing_tell_perf(const Code *code, const uint8_t *start, size_t bytes) {
    static pthread_once_t opened = PTHREAD_ONCE_INIT;
    pthread_once(&opened, open_perf_map);
    SCOPED_TEXT(name);
    class_print_name(&name, code->method->holder);
    dprintf(perf_map, "%lx %zx %s.%s\n", (uintptr_t)start, bytes, name.items, code->method->name->text);
}
