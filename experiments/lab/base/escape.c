#include "experiments/lab/base/escape.h"

#include <string.h>

void escape_html(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(out, markup);
}

void escape_csv(GString *out, const char *text) {
    char first = text[strspn(text, " ")];
    bool is_formula = first != '\0' && strchr("=+-@\t\r", first);
    // Spreadsheets in some locales split at semicolons, which would start a new cell inside the text.
    bool needs_quotes = is_formula || strpbrk(text, "\",;\t\r\n");
    if (needs_quotes) g_string_append_c(out, '"');
    if (is_formula) g_string_append_c(out, '\'');
    for (; *text; text++) {
        if (*text == '"') g_string_append_c(out, '"');
        g_string_append_c(out, *text);
    }
    if (needs_quotes) g_string_append_c(out, '"');
}

// Besides the special characters, these are the ones that the default font lacks or joins to a neighbour, and
// the two that would be taken for an argument of the \\ before them.
void escape_latex(GString *out, const char *text) {
    static const char *const replacements[][2] = {
        {"\\", "\\textbackslash{}"},
        {"{", "\\{"},
        {"}", "\\}"},
        {"$", "\\$"},
        {"&", "\\&"},
        {"#", "\\#"},
        {"_", "\\_"},
        {"%", "\\%"},
        {"^", "\\textasciicircum{}"},
        {"~", "\\textasciitilde{}"},
        {"<", "\\textless{}"},
        {">", "\\textgreater{}"},
        {"|", "\\textbar{}"},
        {"\"", "{\\ttfamily\\char34}"},
        {"'", "\\textquotesingle{}"},
        {"`", "\\textasciigrave{}"},
        {"[", "{[}"},
        {"*", "{*}"},
        {"--", "-{}-{}"},
        {"±", "$\\pm$"},
        {"×", "$\\times$"},
        {"µ", "$\\mu$"},
        {"–", "--"},
    };
    while (*text) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(replacements) &&
               (*text != *replacements[i][0] || !g_str_has_prefix(text, replacements[i][0])))
            i++;
        if (i < G_N_ELEMENTS(replacements)) {
            g_string_append(out, replacements[i][1]);
            text += strlen(replacements[i][0]);
        } else {
            g_string_append_c(out, g_ascii_iscntrl(*text) ? ' ' : *text);
            text++;
        }
    }
}

// gnuplot misreads some runs of doubled single quotes, so this uses double quotes, with an octal escape
// for each character that means something between them. After a leading 0 it reads four octal digits.
const char *escape_gnuplot(const char *text) {
    GString *out = g_string_new("\"");
    for (const char *next = text_printable(text, strlen(text)); *next; next++) {
        if (strchr("\"'`\\@", *next)) {
            g_string_append_printf(out, "\\%04o", (unsigned)*next);
        } else {
            g_string_append_c(out, *next);
        }
    }
    g_string_append_c(out, '"');
    return text_take(g_string_free(out, false));
}

static bool is_plain_shell_word(const char *word) {
    size_t plain = strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+,-./:=@_");
    return plain > 0 && word[plain] == '\0';
}

const char *escape_shell(const Words *command) {
    g_autoptr(Words) quoted = words_new();
    for (size_t i = 0; i < command->len; i++) {
        const char *word = words_at(command, i);
        words_add(quoted, is_plain_shell_word(word) ? word : text_take(g_shell_quote(word)));
    }
    return words_join(quoted, " ");
}
