#include "experiments/lab/run/folder.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/base/text.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { LOCK_ATTEMPTS = 20, LOCK_PAUSE_US = 50000 };

// A lab that has just been killed keeps the lock for a moment, while its supervisor ends the last run.
static bool lock(Folder *folder, const char *directory, GError **error) {
    folder->lock = open(text_format("%s/.lock", directory), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (folder->lock < 0) return lab_fail(error, "cannot write in %s: %s", directory, g_strerror(errno));
    for (int attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
        if (flock(folder->lock, LOCK_EX | LOCK_NB) == 0) return true;
        if (errno != EWOULDBLOCK) return lab_fail(error, "cannot lock %s: %s", directory, g_strerror(errno));
        g_usleep(LOCK_PAUSE_US);
    }
    return lab_fail(error, "another cupper-lab is running in %s; wait for it, or choose another folder",
                    directory);
}

bool folder_is_busy(const char *directory) {
    int lock = open(files_join(directory, ".lock"), O_RDONLY | O_CLOEXEC);
    if (lock < 0) return false;
    bool is_busy = flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(lock);
    return is_busy;
}

Folder *folder_claim(const char *directory, GError **error) {
    Folder *folder = g_malloc(sizeof *folder);
    *folder = (Folder){.scratch = files_absolute(text_format("%s/.scratch", directory)),
                       .directory = files_absolute(directory),
                       .lock = -1};
    if (files_make_directory(directory, error) && lock(folder, directory, error) &&
        files_make_directory(folder->scratch, error)) {
        folder->database = schema_open_to_write(directory, error);
    }
    if (folder->database) return folder;
    folder_release(folder);
    return NULL;
}

void folder_release(Folder *folder) {
    if (folder->database) {
        schema_close_written(folder->database);
        // This leaves the folder if a run put something there, such as a crash log.
        rmdir(folder->scratch);
    }
    if (folder->lock >= 0) close(folder->lock);
    g_free(folder);
}

bool folder_check_space(const Folder *folder, GError **error) {
    struct statvfs disk;
    if (statvfs(folder->scratch, &disk) != 0 || disk.f_blocks == 0 ||
        disk.f_bavail * disk.f_frsize >= MEGABYTE)
        return true;
    return lab_fail(error, "the disk that holds %s is full; make room and run again to resume",
                    folder->scratch);
}
