// The `cupper-class` command.

#include <errno.h>
#include <string.h>

#include "core/base/log.h"
#include "core/classfile/print.h"

#define LARGEST_FILE (256 * MB)
enum { MAJOR_VERSION_AT = 6 };

static bool read_file(const char *path, Text *contents) {
    FILE *file = fopen(path, "rbe");
    if (file == NULL) return false;
    char buffer[64 * KB];
    while (!feof(file) && !ferror(file) && contents->count <= LARGEST_FILE)
        text_add_bytes(contents, buffer, fread(buffer, 1, sizeof buffer, file));
    int error = ferror(file) ? errno : contents->count > LARGEST_FILE ? EFBIG : 0;
    fclose(file);
    errno = error;
    return error == 0;
}

static bool print_file(const char *path) {
    SCOPED_TEXT(contents);
    if (!read_file(path, &contents)) {
        warn("cannot read %s: %s", path, strerror(errno));
        return false;
    }
    Arena arena = {0};
    ClassFile file;
    Rejection rejection = {0};
    ParseOptions any_version = {.expected_name = path, .preview_enabled = true};
    if (contents.count >= MAJOR_VERSION_AT + 2)
        any_version.newest_version = read_u16((const uint8_t *)contents.items + MAJOR_VERSION_AT);
    bool is_class = classfile_parse(&file, (Bytes){(const uint8_t *)contents.items, (uint32_t)contents.count},
                                    &any_version, &arena, &rejection);
    if (is_class) {
        SCOPED_TEXT(text);
        print_class_file(&text, &file);
        printf("Classfile %s%s", path, text.items);
    } else {
        warn("%s", text_string(&rejection.message));
    }
    text_free(&rejection.message);
    arena_release(&arena);
    return is_class;
}

int main(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        bool is_asked = argc == 2 && strcmp(argv[1], "--help") == 0;
        fputs("usage: cupper-class FILE.class...\nPrints class files, as `javap -v -p` does.\n",
              is_asked ? stdout : stderr);
        return is_asked ? 0 : 2;
    }
    bool all_printed = true;
    for (int i = 1; i < argc; i++) all_printed &= print_file(argv[i]);
    return all_printed && fflush(stdout) == 0 ? 0 : 1;
}
