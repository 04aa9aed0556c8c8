// Code patch: a poll tests nothing. It is an idle instruction, in the engines' handlers and in compiled
// methods, and arming turns every one of those into a jump to its slow path. So stopping takes longer the
// more code there is.
//
// It changes machine code and not the heads of instructions, so it cannot race with their resolution.

#include <errno.h>
#include <linux/membarrier.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/model/polling.h"

// The linker marks both ends of the section that `cpu_is_patched` fills.
extern const Diversion listed_start[] __asm__("__start_patch_sites") __attribute__((weak));
extern const Diversion listed_end[] __asm__("__stop_patch_sites") __attribute__((weak));

// Guards these two. A thread that compiles while it is being waited for must find its new polls armed.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static PatchSites *all_sites;
static bool is_armed;

static void patch(const PatchSites *piece) {
    for (size_t i = 0; i < piece->count; i++)
        cpu_patch(piece->code, piece->writable, piece->sites[i], is_armed);
}

static void code_patch_add_sites(PatchSites *piece) {
    pthread_mutex_lock(&lock);
    if (is_armed) patch(piece);
    piece->link = &all_sites;
    piece->next = all_sites;
    if (all_sites != NULL) all_sites->link = &piece->next;
    all_sites = piece;
    pthread_mutex_unlock(&lock);
}

static void code_patch_remove_sites(PatchSites *piece) {
    pthread_mutex_lock(&lock);
    *piece->link = piece->next;
    if (piece->next != NULL) piece->next->link = piece->link;
    pthread_mutex_unlock(&lock);
}

// A processor may go on with instructions that it has already fetched, until the kernel has it fetch afresh.
static void code_patch_set_armed(Thread *threads, bool armed) {
    (void)threads;
    pthread_mutex_lock(&lock);
    is_armed = armed;
    for (const PatchSites *piece = all_sites; piece != NULL; piece = piece->next) patch(piece);
    pthread_mutex_unlock(&lock);
    // A jump that lingers after disarming only leads to a slow path with nothing to do.
    if (armed) syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0);
}

// The pages with the handlers in them are replaced by a copy that can be written at another address.
static void code_patch_start(void) {
    if (all_sites != NULL || &listed_start[0] == &listed_end[0]) return;
    if (syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED_SYNC_CORE, 0, 0) != 0)
        refuse("-XX:Safepoint=code-patch needs the kernel's membarrier: %s", strerror(errno));
    uintptr_t low = UINTPTR_MAX;
    uintptr_t high = 0;
    for (const Diversion *listed = listed_start; listed < listed_end; listed++) {
        low = MIN(low, cpu_listed_address(&listed->from) / memory_page_size() * memory_page_size());
        high = MAX(high, align_up(cpu_listed_address(&listed->from) + 1, memory_page_size()));
    }
    size_t count = (size_t)(listed_end - listed_start);
    Diversion *sites = memory_allocate(count * sizeof(Diversion));
    for (size_t i = 0; i < count; i++)
        sites[i] = (Diversion){(int32_t)(cpu_listed_address(&listed_start[i].from) - low),
                               (int32_t)(cpu_listed_address(&listed_start[i].to) - low)};

    uint8_t *writable = memory_map_shared(high - low);
    if (writable == NULL ||
        !memory_show_as_code(memcpy(writable, (const void *)low, high - low), high - low, (void *)low))
        refuse("-XX:Safepoint=code-patch cannot map the engines' code afresh: %s", strerror(errno));
    static PatchSites handlers;
    handlers =
        (PatchSites){.writable = writable, .code = (const uint8_t *)low, .sites = sites, .count = count};
    code_patch_add_sites(&handlers);
}

const PollingScheme code_patch_polling = {
    .name = "code-patch",
    .summary = "an idle instruction, which arming rewrites as a jump",
    .poll = POLL_CODE_PATCH,
    .start = code_patch_start,
    .set_armed = code_patch_set_armed,
    .add_sites = code_patch_add_sites,
    .remove_sites = code_patch_remove_sites,
};
