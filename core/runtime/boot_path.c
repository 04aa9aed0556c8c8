#include "core/runtime/boot_path.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/log.h"
#include "core/base/options.h"

typedef struct Place {
    const Symbol *module; // The module that it patches, or NULL on the appended path.
    const char *path;
    void *jar; // NULL for a folder.
} Place;

static const char *jdk_home;
static VECTOR(Place) places;

static void *image;
static int64_t (*image_find)(void *image, const char *module, const char *version, const char *name,
                             int64_t *size);
static int64_t (*image_read)(void *image, int64_t location, char *buffer, int64_t size);
static void *(*zip_find)(void *jar, const char *name, int32_t *size, int32_t *name_length);
static uint8_t (*zip_read)(void *jar, void *entry, uint8_t *buffer, char *name);

void *boot_path_open_library(const char *name) {
    SCOPED_TEXT(path);
    text_add(&path, "%s/lib/lib%s.so", jdk_home, name);
    void *library = dlopen(text_string(&path), RTLD_LAZY);
    if (library == NULL) refuse("cannot load a library of the host JDK: %s", dlerror());
    return library;
}

static void *open_jar(const char *path) {
    void *zip = boot_path_open_library("zip");
    void *(*zip_open)(const char *path, char **error) = dlsym(zip, "ZIP_Open");
    zip_find = dlsym(zip, "ZIP_FindEntry");
    zip_read = dlsym(zip, "ZIP_ReadEntry");
    char *error = NULL;
    void *jar = zip_open(path, &error);
    if (jar == NULL)
        refuse("cannot read %s, on the boot class path: %s", path, error != NULL ? error : "not a jar");
    return jar;
}

// As on a class path, a place that does not exist is passed over.
static void add_places(const Symbol *module, const char *list) {
    for (size_t length = 0; *list != '\0'; list += length + (list[length] == ':')) {
        length = strcspn(list, ":");
        const char *path = symbol_intern(list, length)->text;
        struct stat status;
        if (stat(path, &status) != 0) continue;
        vector_push(&places, (Place){module, path, S_ISDIR(status.st_mode) ? NULL : open_jar(path)});
    }
}

void boot_path_start(const char *home) {
    jdk_home = home;
    void *library = boot_path_open_library("jimage");
    void *(*image_open)(const char *path, int32_t *error) = dlsym(library, "JIMAGE_Open");
    image_find = dlsym(library, "JIMAGE_FindResource");
    image_read = dlsym(library, "JIMAGE_GetResource");
    SCOPED_TEXT(path);
    text_add(&path, "%s/lib/modules", home);
    image = image_open(text_string(&path), &(int32_t){0});
    if (image == NULL) refuse("cannot open the module image %s", text_string(&path));

    static const char patch_key[] = "jdk.module.patch.";
    vector_each(property, &options.properties) {
        const char *module =
            strncmp(*property, patch_key, strlen(patch_key)) == 0 ? strchr(*property, '=') : NULL;
        const char *list = module == NULL ? NULL : strchr(++module, '=');
        if (list != NULL) add_places(symbol_intern(module, (size_t)(list - module)), list + 1);
    }
    vector_each(list, &options.boot_path) add_places(NULL, *list);
}

static Bytes read_from_folder(const char *folder, const char *name, Arena *arena) {
    SCOPED_TEXT(path);
    text_add(&path, "%s/%s", folder, name);
    FILE *file = fopen(text_string(&path), "rbe");
    if (file == NULL) return (Bytes){0};
    struct stat status = {0};
    fstat(fileno(file), &status);
    uint8_t *start = arena_allocate(arena, (size_t)status.st_size);
    size_t length = fread(start, 1, (size_t)status.st_size, file);
    fclose(file);
    return (Bytes){start, (uint32_t)length};
}

static Bytes read_from_jar(void *jar, char *name, Arena *arena) {
    int32_t size = 0;
    void *entry = zip_find(jar, name, &size, &(int32_t){0});
    if (entry == NULL) return (Bytes){0};
    uint8_t *start = arena_allocate(arena, (size_t)size);
    // It writes the entry's name, which is the one asked for, back into `name`.
    return zip_read(jar, entry, start, name) ? (Bytes){start, (uint32_t)size} : (Bytes){0};
}

BootClass boot_path_read(const Symbol *module, const Symbol *name, Arena *arena) {
    SCOPED_TEXT(file);
    text_add_bytes(&file, name->text, name->length);
    text_add_bytes(&file, ".class", strlen(".class"));
    vector_each(place, &places) {
        if (place->module != module) continue;
        Bytes bytes = place->jar != NULL ? read_from_jar(place->jar, file.items, arena)
                                         : read_from_folder(place->path, file.items, arena);
        if (bytes.start != NULL) return (BootClass){.bytes = bytes, .source = place->path};
    }
    int64_t size = 0;
    int64_t location = module == NULL ? 0 : image_find(image, module->text, "", file.items, &size);
    if (location == 0) return (BootClass){0};
    char *start = arena_allocate(arena, (size_t)size);
    image_read(image, location, start, size);
    return (BootClass){.bytes = {(uint8_t *)start, (uint32_t)size}, .from_image = true};
}
