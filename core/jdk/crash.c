#include "core/jdk/crash.h"

#include <dlfcn.h>
#include <elf.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "core/jdk/boot.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/selection.h"
#include "core/runtime/stats.h"
#include "dispatch/dispatch.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

enum { MOST_FRAMES = 64 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// The engines keep the newest frame in registers, so the stack is as it was at the last slow path or call
// out of Java. A line is written as soon as it is known, in case the walk faults too.
static void print_java_stack(const Thread *thread) {
    fputs("Java stack, as last recorded:\n", stderr);
    FrameCursor frame = frames_of(thread);
    for (int count = 0; count < MOST_FRAMES && frames_next(&frame); count++) {
        SCOPED_TEXT(line);
        trace_print_frame(&line, frame.method, frame_bci(&frame));
        fputs(text_string(&line), stderr);
    }
}

// Maps a shared object's file, for good. NULL on failure.
static const char *map_file(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return NULL;
    const char *image = mmap(NULL, (size_t)lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
    return image == MAP_FAILED ? NULL : image;
}

// dladdr knows only exported functions, and the VM exports few. The file's symbol table has them all.
static const char *function_at(const Dl_info *object, const char *pc) {
    const char *image = map_file(object->dli_fname);
    if (image == NULL) return object->dli_sname;
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(image + header->e_shoff);
    size_t offset = (size_t)(pc - (const char *)object->dli_fbase);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        const Elf64_Sym *symbols = (const Elf64_Sym *)(image + section->sh_offset);
        for (size_t i = 0; section->sh_type == SHT_SYMTAB && i < section->sh_size / sizeof *symbols; i++) {
            if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC &&
                offset - symbols[i].st_value < symbols[i].st_size)
                return image + sections[section->sh_link].sh_offset + symbols[i].st_name;
        }
    }
    return object->dli_sname;
}

static void print_c_stack(const char *faulting_pc) {
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES);
    int first = 0;
    while (first < count && frames[first] != faulting_pc) first++;
    fputs("C stack:\n", stderr);
    for (int i = first < count ? first : 0; i < count; i++) {
        // A return address may lie past the end of a function that ends in a call.
        const char *pc = (const char *)frames[i] - (i != first);
        Dl_info object;
        if (dladdr(pc, &object) == 0) {
            fprintf(stderr, "\tat %p\n", frames[i]);
            continue;
        }
        const char *function = function_at(&object, pc);
        fprintf(stderr, "\tat %s (%s+%#tx)\n", function != NULL ? function : "?", object.dli_fname,
                pc - (const char *)object.dli_fbase);
    }
}

// Much of this is not safe in a signal handler, but the process is lost already.
static void report(int signal, const void *address, const ucontext_t *context) {
    char name[16] = "";
    prctl(PR_GET_NAME, name);
    fprintf(stderr, "cupper: thread \"%s\" crashed with SIG%s", name, sigabbrev_np(signal));
    if (signal != SIGABRT) fprintf(stderr, " at address %p", address);
    fprintf(stderr, "\nCupper %s (%s) on JDK %u in %s\n", CUPPER_VERSION, selection_summary(), jdk_release,
            host_jdk);
    print_c_stack((const char *)CPU_CONTEXT_PC(context));
    if (thread_current() != NULL) print_java_stack(thread_current());
}

static void on_fault(int number, siginfo_t *info, void *context) {
    enum { PATIENCE_SECONDS = 10 };
    if ((number == SIGSEGV || number == SIGBUS) && dispatch_resume_after_fault(context)) return;
    // The first thread to crash reports, and the others leave it time to.
    static _Atomic pid_t reporter;
    pid_t first = 0;
    if (atomic_compare_exchange_strong(&reporter, &first, gettid())) {
        report(number, info->si_addr, context);
        if (host_hooks.abort != NULL) host_hooks.abort();
    } else if (first != gettid()) {
        sleep(PATIENCE_SECONDS);
    }
    signal(SIGABRT, SIG_DFL);
    abort();
}

void faults_start(void) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) sigaction(fatal_signals[i], &action, NULL);
}
