#include "experiments/lab/base/files.h"

#include "experiments/lab/base/error.h"

#include <errno.h>
#include <ftw.h>
#include <linux/magic.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/vfs.h>

enum { MOST_OPEN_FOLDERS = 16 };

const char *files_join(const char *directory, const char *name) {
    return text_take(g_build_filename(directory, name, NULL));
}

const char *files_absolute(const char *path) {
    return text_take(g_canonicalize_filename(path, NULL));
}

bool files_make_directory(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           lab_fail(error, "cannot create %s: %s", path, g_strerror(errno));
}

const char *files_make_temporary(GError **error) {
    char *path = g_dir_make_tmp("cupper-lab-XXXXXX", error);
    return path ? text_take(path) : NULL;
}

static bool write_bytes(const char *path, const char *bytes, size_t size, GError **error) {
    return g_file_set_contents(path, bytes ? bytes : "", (gssize)size, error);
}

bool files_write(const char *path, const GString *contents, GError **error) {
    return write_bytes(path, contents->str, contents->len, error);
}

bool files_copy(const char *from, const char *to, GError **error) {
    g_autoptr(GMappedFile) source = g_mapped_file_new(from, false, error);
    return source && files_make_directory(text_take(g_path_get_dirname(to)), error) &&
           write_bytes(to, g_mapped_file_get_contents(source), g_mapped_file_get_length(source), error);
}

bool files_are_remote(const char *directory) {
    enum { BEEGFS_MAGIC = 0x19830326, GPFS_MAGIC = 0x47504653, LUSTRE_MAGIC = 0x0bd00bd0 };
    static const uint32_t remote[] = {AFS_FS_MAGIC,     AFS_SUPER_MAGIC,  BEEGFS_MAGIC, CEPH_SUPER_MAGIC,
                                      CIFS_SUPER_MAGIC, FUSE_SUPER_MAGIC, GPFS_MAGIC,   LUSTRE_MAGIC,
                                      NFS_SUPER_MAGIC,  SMB2_SUPER_MAGIC, V9FS_MAGIC};
    struct statfs system;
    if (statfs(directory, &system) != 0) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(remote); i++) {
        if ((uint32_t)system.f_type == remote[i]) return true;
    }
    return false;
}

Words *files_list(const char *directory) {
    Words *names = words_new();
    g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) words_add(names, name);
    words_sort(names);
    return names;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place) {
    remove(path);
    return 0;
}

void files_remove_tree(const char *path) {
    nftw(path, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
