#include "core/inspect/program_text.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/notation.h"
#include "core/base/options.h"
#include "core/classfile/attribute.h"
#include "core/classfile/print.h"
#include "core/inspect/patterns.h"
#include "core/model/loader.h"
#include "core/runtime/backtrace.h"

#define LARGEST_SOURCE (1 * MB)

// Numbers, counted from 1, by symbols that name the things. Addresses would not do, as they are used again.
static Table method_numbers;
static Table source_numbers;
static Text methods;
static Text sources;

// Returns whether the key is new.
static bool assign_number(Table *numbers, const Text *key, uint32_t *number) {
    const Symbol *symbol = symbol_of(text_string(key));
    uint32_t known_as = (uint32_t)(uintptr_t)table_get(numbers, symbol);
    *number = known_as != 0 ? known_as - 1 : numbers->count;
    if (known_as == 0) table_put(numbers, symbol, (void *)(uintptr_t)(*number + 1));
    return known_as == 0;
}

static bool read_source(Text *contents, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size > LARGEST_SOURCE)
        return false;
    FILE *file = fopen(path, "rbe");
    if (file == NULL) return false;
    char buffer[4 * KB];
    while (!feof(file) && !ferror(file))
        text_add_bytes(contents, buffer, fread(buffer, 1, sizeof buffer, file));
    fclose(file);
    return true;
}

// The file that the source launcher was given is a word of the command.
static bool read_launched(Text *contents, const char *name) {
    const char *word = options_property("sun.java.command");
    for (size_t length = 0; word != NULL && *word != '\0'; word += length + (word[length] == ' ')) {
        length = strcspn(word, " ");
        SCOPED_TEXT(path);
        text_add_bytes(&path, word, length);
        const char *slash = strrchr(path.items, '/');
        if (strcmp(slash != NULL ? slash + 1 : path.items, name) == 0 && read_source(contents, path.items))
            return true;
    }
    return false;
}

static bool read_under(Text *contents, const char *folders, const char *relative) {
    for (size_t length = 0; folders != NULL && *folders != '\0';
         folders += length + (folders[length] == ':')) {
        length = strcspn(folders, ":");
        SCOPED_TEXT(path);
        text_add(&path, "%.*s/%s", (int)length, folders, relative);
        if (length > 0 && read_source(contents, path.items)) return true;
    }
    return false;
}

static uint32_t source_number(const Class *class) {
    const ClassFile *file = class->file;
    const Symbol *source = class_source_file(class);
    const char *name = source != NULL ? source->text : "";
    const char *slash = strrchr(file->name->text, '/');
    SCOPED_TEXT(relative);
    text_add(&relative, "%.*s%s", slash != NULL ? (int)(slash + 1 - file->name->text) : 0, file->name->text,
             name);
    uint32_t number = 0;
    if (!assign_number(&source_numbers, &relative, &number)) return number;

    // The class file chooses the name, and must not get any other file into the page.
    const char *suffix = strrchr(name, '.');
    bool is_source = strchr(name, '/') == NULL && suffix != NULL && strcmp(suffix, ".java") == 0;
    SCOPED_TEXT(contents);
    bool is_found =
        is_source &&
        (read_under(&contents, options.source_path, relative.items) || read_launched(&contents, name) ||
         read_under(&contents, options_property("java.class.path"), relative.items) ||
         read_under(&contents, ".:src:src/main/java", relative.items));
    text_add(&sources, "{\"name\":");
    notation_json(&sources, text_string(&relative));
    text_add(&sources, ",\"text\":");
    is_found ? notation_json(&sources, text_string(&contents)) : text_add(&sources, "null");
    text_add(&sources, "},\n");
    return number;
}

static void add_bytecode(const Method *method, const CodeInfo *code) {
    const ClassFile *file = method->holder->file;
    for (Decoded instruction = {0}; bytecode_decode(code, instruction.next, &instruction);) {
        SCOPED_TEXT(line);
        print_instruction_briefly(&line, file, code, instruction.bci);
        text_add(&methods, "[%u,%d,", instruction.bci,
                 classfile_line_number(file, method->info, instruction.bci));
        notation_json(&methods, line.items);
        text_add(&methods, "],");
    }
}

static void add_variables(const ClassFile *file, const CodeInfo *code) {
    Bytes table = attribute_find(file, code->attributes, ATTRIBUTE_LocalVariableTable);
    for (uint32_t at = 2; at < table.length; at += VARIABLE_ENTRY_BYTES) {
        const uint8_t *entry = table.start + at;
        text_add(&methods, "[%u,%u,%u,", read_u16(entry), read_u16(entry + 2), read_u16(entry + 8));
        notation_json(&methods, pool_utf8(&file->pool, read_u16(entry + 4))->text);
        text_add(&methods, "],");
    }
}

uint32_t program_text_number(const Method *method) {
    SCOPED_TEXT(name);
    SCOPED_TEXT(key);
    uint32_t number = 0;
    text_add(&key, "%" PRIu64 " %p", method->holder->owner->serial, (const void *)method);
    if (!assign_number(&method_numbers, &key, &number)) return number;
    CodeInfo code = classfile_code(method->info);
    method_print_name(&name, method);
    text_add(&methods, "{\"name\":");
    notation_json(&methods, name.items);
    text_add(&methods, ",\"source\":%u,\"code\":[", source_number(method->holder));
    add_bytecode(method, &code);
    text_add(&methods, "],\"variables\":[");
    add_variables(method->holder->file, &code);
    text_add(&methods, "]},\n");
    return number;
}

void program_text_add_all(Text *out) {
    text_add(out, "methods: [\n%s],\nsources: [\n%s],\n", text_string(&methods), text_string(&sources));
}
