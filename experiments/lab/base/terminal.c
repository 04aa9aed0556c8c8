#include "experiments/lab/base/terminal.h"

#include "experiments/lab/base/text.h"

#include <sys/ioctl.h>

enum { USUAL_COLUMNS = 80 };

size_t terminal_columns(FILE *stream) {
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || g_strcmp0(g_getenv("TERM"), "dumb") == 0) return 0;
    return size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

static size_t character_width(const char *character) {
    gunichar code = g_utf8_get_char(character);
    if (g_unichar_iszerowidth(code)) return 0;
    return g_unichar_iswide(code) ? 2 : 1;
}

size_t terminal_text_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_find_next_char(text, NULL)) width += character_width(text);
    return width;
}

const char *terminal_shorten(const char *text, size_t width) {
    if (terminal_text_width(text) <= width) return g_intern_string(text);
    const char *end = text;
    for (size_t used = 0; (used += character_width(end)) < width;) end = g_utf8_find_next_char(end, NULL);
    return text_format("%.*s…", (int)(end - text), text);
}
