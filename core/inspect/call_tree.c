#include "core/inspect/call_tree.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/notation.h"
#include "core/base/os.h"
#include "core/classfile/descriptor.h"

static int compare_symbols(const Symbol *a, const Symbol *b) {
    return a == b ? 0 : a == NULL ? 1 : b == NULL ? -1 : strcmp(a->text, b->text);
}

static int compare_names(CallName a, CallName b) {
    return a.class_name != b.class_name ? compare_symbols(a.class_name, b.class_name)
                                        : compare_symbols(a.name, b.name);
}

void call_tree_add(CallTree *tree, const CallName *names, size_t count, int64_t nanos) {
    CallNode *node = &tree->root;
    for (node->nanos += nanos; count-- > 0; node->nanos += nanos) {
        CallNode **link = &node->callees;
        while (*link != NULL && compare_names((*link)->name, names[count]) < 0) link = &(*link)->next;
        if (*link == NULL || compare_names((*link)->name, names[count]) != 0)
            *link =
                arena_copy(&tree->arena, &(CallNode){.name = names[count], .next = *link}, sizeof(CallNode));
        node = *link;
    }
}

void call_tree_free(CallTree *tree) {
    arena_release(&tree->arena);
    *tree = (CallTree){0};
}

static void add_name(Text *out, Quoting quoting, CallName name) {
    SCOPED_TEXT(whole);
    if (name.class_name != NULL) descriptor_print_name(&whole, name.class_name->text);
    text_add(&whole, "%s%s", name.class_name != NULL ? "." : "", name.name != NULL ? name.name->text : "all");
    notation_text(out, quoting, whole.items, whole.count);
}

static void write_folded(const CallNode *node, Text *path, FILE *file) {
    size_t length = path->count;
    if (length > 0) text_add(path, ";");
    add_name(path, QUOTE_JAVA, node->name);
    int64_t own = node->nanos;
    for (const CallNode *callee = node->callees; callee != NULL; callee = callee->next) own -= callee->nanos;
    if (own >= NANOS_PER_MICRO) fprintf(file, "%s %" PRId64 "\n", path->items, own / NANOS_PER_MICRO);
    for (const CallNode *callee = node->callees; callee != NULL; callee = callee->next)
        write_folded(callee, path, file);
    path->count = length;
}

void call_tree_write_folded(const CallTree *tree, FILE *file) {
    SCOPED_TEXT(path);
    for (const CallNode *node = tree->root.callees; node != NULL; node = node->next)
        write_folded(node, &path, file);
}

// Lengths are whole tenths of a pixel, because the locale decides how printf writes a fraction.
enum { WIDTH = 12000, MARGIN = 100, ROW = 170, HEADING = 500, LETTER = 68, NARROWEST = 5 };

typedef struct Canvas {
    FILE *file;
    int64_t total;
    int64_t bottom;
} Canvas;

static int64_t width_of(const Canvas *canvas, int64_t nanos) {
    return (int64_t)((double)nanos * WIDTH / (double)canvas->total);
}

static int64_t rows_of(const Canvas *canvas, const CallNode *node) {
    int64_t above = 0;
    if (width_of(canvas, node->nanos) < NARROWEST) return 0;
    for (const CallNode *callee = node->callees; callee != NULL; callee = callee->next) {
        int64_t rows = rows_of(canvas, callee);
        above = MAX(above, rows);
    }
    return above + 1;
}

// The JDK's methods are green, the program's orange, and what is no method blue.
static uint32_t hue_of(CallName name) {
    if (name.class_name == NULL) return 210;
    const char *class_name = name.class_name->text;
    bool is_library = strncmp(class_name, "java/", 5) == 0 || strncmp(class_name, "jdk/", 4) == 0 ||
                      strncmp(class_name, "sun/", 4) == 0;
    return (is_library ? 90 : 15) + name.name->hash % 30;
}

static void draw(const Canvas *canvas, const CallNode *node, int64_t start, int64_t row) {
    int64_t width = width_of(canvas, node->nanos);
    if (width < NARROWEST) return;
    SCOPED_TEXT(name);
    add_name(&name, QUOTE_XML, node->name);
    int64_t permille = (int64_t)((double)node->nanos * 1000 / (double)canvas->total + 0.5);
    int64_t micros = node->nanos / NANOS_PER_MICRO;
    int64_t left = MARGIN + width_of(canvas, start);
    int64_t top = canvas->bottom - (row + 1) * ROW;
    // The inner picture clips the label.
    fprintf(canvas->file,
            "<svg x='%" PRId64 "' y='%" PRId64 "' width='%" PRId64 "' height='%d'><title>%s: %" PRId64
            ".%" PRId64 " ms, %" PRId64 ".%" PRId64 "%%</title>"
            "<rect width='100%%' height='100%%' fill='hsl(%u,75%%,72%%)' stroke='white' stroke-width='8'/>",
            left, top, width, ROW, name.items, micros / 1000, micros / 100 % 10, permille / 10, permille % 10,
            hue_of(node->name));
    // Where there is no room for the whole name, its end says the most.
    bool fits = (int64_t)name.count * LETTER + 60 <= width;
    if (width > 4 * (int64_t)LETTER) {
        fprintf(canvas->file, "<text x='%" PRId64 "' y='125'%s>%s</text>", fits ? 30 : width - 30,
                fits ? "" : " text-anchor='end'", name.items);
    }
    fputs("</svg>\n", canvas->file);
    for (const CallNode *callee = node->callees; callee != NULL; callee = callee->next) {
        draw(canvas, callee, start, row + 1);
        start += callee->nanos;
    }
}

void call_tree_write_flame_graph(const CallTree *tree, FILE *file, const char *caption) {
    Canvas canvas = {file, MAX(tree->root.nanos, 1), 0};
    canvas.bottom = HEADING + rows_of(&canvas, &tree->root) * ROW;
    SCOPED_TEXT(heading);
    notation_text(&heading, QUOTE_XML, caption, strlen(caption));
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%" PRId64 "' viewBox='0 0 %d %" PRId64
            "' "
            "font-family='monospace' font-size='112'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n"
            "<text x='%d' y='260' font-size='140'>%" PRId64 " ms of CPU time, with %s</text>\n",
            (WIDTH + 2 * MARGIN) / 10, (canvas.bottom + MARGIN) / 10, WIDTH + 2 * MARGIN,
            canvas.bottom + MARGIN, MARGIN, tree->root.nanos / NANOS_PER_MILLI, text_string(&heading));
    draw(&canvas, &tree->root, 0, 0);
    fputs("</svg>\n", file);
}
