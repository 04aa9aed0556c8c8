#include "core/launcher/cache.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/log.h"

// FNV-1a, over the text and its closing zero.
static uint64_t hash_on(uint64_t hash, const char *text) {
    do {
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    } while (*text++ != '\0');
    return hash;
}

static Overlay overlay_in(const char *cache, const char *launcher, const Host *host) {
    uint64_t key = hash_on(hash_on(UINT64_C(0xcbf29ce484222325), launcher), host->home.text);
    return (Overlay){
        .home = path_format("%s/jdk%.2s-%016" PRIx64, cache, host->version, key),
        .host = host->home,
        .launcher = path_format("%s", launcher),
    };
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

static void remove_abandoned(const char *cache) {
    DIR *listing = opendir(cache);
    if (listing == NULL) return;
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        if (strncmp(entry->d_name, "jdk", 3) != 0) continue;
        Path home = path_format("%s/%s", cache, entry->d_name);
        // FTW_PHYS keeps the walk from following the overlay's links into its host.
        if (overlay_is_abandoned(home.text)) nftw(home.text, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
    closedir(listing);
}

static bool make_current(const char *cache, const Overlay *overlay) {
    if (overlay_is_current(overlay)) return true;
    mkdir(path_up(cache, 1).text, 0700);
    mkdir(cache, 0700);
    remove_abandoned(cache);
    return overlay_write(overlay);
}

// The folder that a variable names, or NULL. The overlay's path goes into search paths, which a colon splits.
static const char *folder_from(const char *variable) {
    const char *folder = getenv(variable);
    return folder != NULL && folder[0] == '/' && strchr(folder, ':') == NULL ? folder : NULL;
}

static bool find_user_cache(Path *cache) {
    const char *caches = folder_from("XDG_CACHE_HOME");
    const char *home = folder_from("HOME");
    if (caches == NULL && home == NULL) return false;
    *cache = caches != NULL ? path_format("%s/cupper", caches) : path_format("%s/.cache/cupper", home);
    return true;
}

// Anybody can make a folder of this name, and the overlay holds programs, so it must prove to be ours alone.
static Path make_temporary_cache(void) {
    const char *temporary = folder_from("TMPDIR");
    Path cache = path_format("%s/cupper-%u", temporary != NULL ? temporary : "/tmp", geteuid());
    struct stat status;
    if ((mkdir(cache.text, 0700) != 0 && errno != EEXIST) || lstat(cache.text, &status) != 0) {
        refuse("cannot make %s: %s; set XDG_CACHE_HOME to a folder you can write", cache.text,
               strerror(errno));
    }
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & 077) != 0) {
        refuse("%s is not a private folder of yours; set XDG_CACHE_HOME to a folder you can write",
               cache.text);
    }
    return cache;
}

Overlay cache_overlay(const char *launcher, const Host *host) {
    Path cache;
    if (find_user_cache(&cache)) {
        Overlay overlay = overlay_in(cache.text, launcher, host);
        if (make_current(cache.text, &overlay)) return overlay;
    }
    cache = make_temporary_cache();
    Overlay overlay = overlay_in(cache.text, launcher, host);
    if (make_current(cache.text, &overlay)) return overlay;
    refuse("cannot write %s: %s; set XDG_CACHE_HOME to a folder you can write", overlay.home.text,
           strerror(errno));
}
