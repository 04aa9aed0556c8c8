// Reading the compiler's output, with libelf.

#include <fcntl.h>
#include <gelf.h>
#include <string.h>

#include "dispatch/jit/extractor/extractor.h"

typedef struct Reader {
    Elf *elf;
    Elf_Data *symbols;
    size_t symbol_names;
    size_t text_index;
} Reader;

static GElf_Shdr header_of(Elf_Scn *section) {
    GElf_Shdr header;
    CHECK(gelf_getshdr(section, &header) != NULL);
    return header;
}

// NULL if there is none.
static Elf_Scn *find_section(const Reader *reader, const char *name) {
    size_t names = 0;
    CHECK(elf_getshdrstrndx(reader->elf, &names) == 0);
    Elf_Scn *section = NULL;
    do section = elf_nextscn(reader->elf, section);
    while (section != NULL && strcmp(elf_strptr(reader->elf, names, header_of(section).sh_name), name) != 0);
    return section;
}

static size_t entry_count(Elf_Scn *section) {
    return section == NULL ? 0 : header_of(section).sh_size / header_of(section).sh_entsize;
}

static GElf_Sym symbol_at(const Reader *reader, size_t index) {
    GElf_Sym symbol;
    CHECK(gelf_getsym(reader->symbols, (int)index, &symbol) != NULL);
    return symbol;
}

static Relocation relocation_at(const Reader *reader, Elf_Scn *section, size_t index) {
    GElf_Rela entry;
    CHECK(gelf_getrela(elf_getdata(section, NULL), (int)index, &entry) != NULL);
    GElf_Sym symbol = symbol_at(reader, GELF_R_SYM(entry.r_info));
    Relocation relocation = {entry.r_offset, (uint32_t)GELF_R_TYPE(entry.r_info),
                             entry.r_addend, elf_strptr(reader->elf, reader->symbol_names, symbol.st_name),
                             NULL,           0};
    if (symbol.st_shndx == reader->text_index) {
        relocation.addend += (int64_t)symbol.st_value;
    } else if (symbol.st_shndx != SHN_UNDEF) {
        Elf_Scn *home = elf_getscn(reader->elf, symbol.st_shndx);
        if ((header_of(home).sh_flags & SHF_MERGE) == 0)
            refuse("a stencil refers to %s, which is not a plain constant", relocation.symbol);
        relocation.data = (const uint8_t *)elf_getdata(home, NULL)->d_buf + symbol.st_value;
        relocation.data_bytes = header_of(home).sh_entsize;
    }
    return relocation;
}

static void read_detours(const Reader *reader, const char *name, Detours *detours) {
    Elf_Scn *section = find_section(reader, name);
    for (size_t i = 0; i + 1 < entry_count(section); i += 2)
        vector_push(detours, (Detour){(uint64_t)relocation_at(reader, section, i).addend,
                                      (uint64_t)relocation_at(reader, section, i + 1).addend});
}

ObjectFile object_file_read(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    elf_version(EV_CURRENT);
    Reader reader = {.elf = descriptor < 0 ? NULL : elf_begin(descriptor, ELF_C_READ, NULL)};
    if (reader.elf == NULL) refuse("cannot read %s", path);
    Elf_Scn *symbols = find_section(&reader, ".symtab");
    Elf_Scn *text = find_section(&reader, ".text");
    reader.symbols = elf_getdata(symbols, NULL);
    reader.symbol_names = header_of(symbols).sh_link;
    reader.text_index = elf_ndxscn(text);

    ObjectFile file = {.text = elf_getdata(text, NULL)->d_buf};
    for (size_t i = 0; i < entry_count(symbols); i++) {
        GElf_Sym symbol = symbol_at(&reader, i);
        if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_size == 0) continue;
        vector_push(&file.functions, (Function){elf_strptr(reader.elf, reader.symbol_names, symbol.st_name),
                                                symbol.st_value, symbol.st_value + symbol.st_size});
    }
    Elf_Scn *relocations = find_section(&reader, ".rela.text");
    for (size_t i = 0; i < entry_count(relocations); i++)
        vector_push(&file.relocations, relocation_at(&reader, relocations, i));
    read_detours(&reader, ".relafault_fixups", &file.faults);
    read_detours(&reader, ".relapatch_sites", &file.patches);
    return file;
}
