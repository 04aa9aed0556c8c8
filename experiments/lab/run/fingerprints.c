#include "experiments/lab/run/fingerprints.h"

#include "experiments/lab/base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *digest;
    struct stat stamp; // While this stays the same, the file need not be read again.
} FilePrint;

struct Fingerprints {
    GHashTable *by_path; // Of FilePrint.
};

Fingerprints *fingerprints_new(void) {
    Fingerprints *fingerprints = g_malloc(sizeof *fingerprints);
    fingerprints->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return fingerprints;
}

void fingerprints_free(Fingerprints *fingerprints) {
    g_hash_table_unref(fingerprints->by_path);
    g_free(fingerprints);
}

const char *fingerprint_words(const Words *words) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (size_t i = 0; i < words->len; i++) {
        const char *word = words_at(words, i);
        g_checksum_update(checksum, (const guchar *)word, (gssize)strlen(word) + 1);
    }
    return g_intern_string(g_checksum_get_string(checksum));
}

static bool read_print(const char *path, FilePrint *print, GError **error) {
    FILE *file = stat(path, &print->stamp) == 0 ? fopen(path, "rbe") : NULL;
    if (!file) return lab_fail(error, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[BUFSIZ];
    while (!feof(file) && !ferror(file)) {
        g_checksum_update(checksum, block, (gssize)fread(block, 1, sizeof block, file));
    }
    bool complete = !ferror(file);
    fclose(file);
    print->digest = g_intern_string(g_checksum_get_string(checksum));
    return complete || lab_fail(error, "cannot read all of %s", path);
}

static const char *take_file(Fingerprints *fingerprints, const char *path, GError **error) {
    const FilePrint *known = g_hash_table_lookup(fingerprints->by_path, path);
    if (known) return known->digest;
    FilePrint print = {0};
    if (!read_print(path, &print, error)) return NULL;
    g_hash_table_insert(fingerprints->by_path, (char *)g_intern_string(path),
                        g_memdup2(&print, sizeof print));
    return print.digest;
}

// Adds the name and digest of each file that ends in `suffix`. Links to folders are not followed, since
// they can form a loop.
static bool add_folder(Fingerprints *fingerprints, const char *folder, const char *suffix, bool descend,
                       Words *parts, GError **error) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing) return false;
    g_autoptr(Words) names = words_new();
    for (const char *name; (name = g_dir_read_name(listing));) words_add(names, name);
    words_sort(names);
    for (size_t i = 0; i < names->len; i++) {
        const char *name = words_at(names, i);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (descend && g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            if (!add_folder(fingerprints, path, suffix, descend, parts, error)) return false;
        } else if (g_str_has_suffix(name, suffix) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            const char *digest = take_file(fingerprints, path, error);
            if (!digest) return false;
            words_add(parts, name);
            words_add(parts, digest);
        }
    }
    return true;
}

const char *fingerprints_take(Fingerprints *fingerprints, const char *path, FolderRule rule, GError **error) {
    g_autoptr(Words) parts = words_new();
    if (g_str_has_suffix(path, "/*")) {
        g_autofree char *folder = g_path_get_dirname(path);
        const char *suffix = rule == FOLDER_CODE_ONLY ? ".jar" : "";
        return add_folder(fingerprints, folder, suffix, false, parts, error) ? fingerprint_words(parts)
                                                                             : NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) return take_file(fingerprints, path, error);
    const char *suffix = rule == FOLDER_CODE_ONLY ? ".class" : "";
    return add_folder(fingerprints, path, suffix, true, parts, error) ? fingerprint_words(parts) : NULL;
}

Words *fingerprints_files_of(const Fingerprints *fingerprints, const char *path) {
    const char *folder = g_str_has_suffix(path, "/*") ? text_take(g_path_get_dirname(path)) : path;
    const char *prefix = text_format("%s/", folder);
    Words *files = words_new();
    GHashTableIter known;
    void *file = NULL;
    g_hash_table_iter_init(&known, fingerprints->by_path);
    while (g_hash_table_iter_next(&known, &file, NULL)) {
        if (g_str_equal(file, path) || g_str_has_prefix(file, prefix)) words_add(files, file);
    }
    words_sort(files);
    return files;
}

// Unlike the time of modification, the time of the last status change cannot be set back.
static bool looks_untouched(const char *path, const struct stat *then) {
    struct stat now;
    return stat(path, &now) == 0 && now.st_ino == then->st_ino && now.st_size == then->st_size &&
           now.st_ctim.tv_sec == then->st_ctim.tv_sec && now.st_ctim.tv_nsec == then->st_ctim.tv_nsec;
}

bool fingerprints_verify(Fingerprints *fingerprints, GError **error) {
    GHashTableIter files;
    void *path = NULL;
    void *value = NULL;
    g_hash_table_iter_init(&files, fingerprints->by_path);
    while (g_hash_table_iter_next(&files, &path, &value)) {
        FilePrint *then = value;
        if (looks_untouched(path, &then->stamp)) continue;
        FilePrint now = {0};
        if (!read_print(path, &now, NULL) || g_strcmp0(now.digest, then->digest) != 0) {
            return lab_fail(error, "%s changed during the sweep; run again to measure the new one",
                            (char *)path);
        }
        *then = now;
    }
    return true;
}
