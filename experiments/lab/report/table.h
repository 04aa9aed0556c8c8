// A table of text, built once and drawn for a terminal or as HTML.
#pragma once

#include "experiments/lab/base/text.h"

typedef enum { TONE_PLAIN, TONE_STRONG, TONE_MUTED, TONE_FAILED } Tone;

typedef struct {
    const char *text;
    const char *aside; // A lesser remark beside the text, such as its margin; may be NULL.
    Tone tone;
} TableCell;

typedef struct {
    const char *title;
    const char *note;    // May be "".
    size_t text_columns; // The first columns hold words and are set left; the rest hold numbers.
    Words *headings;
    GArray *cells; // Of TableCell, row by row.
} Table;

Table *table_new(const char *title, const char *note, size_t text_columns);
void table_add(Table *table, TableCell cell);
void table_add_text(Table *table, const char *text);

// Line 0 holds the headings.
TableCell table_cell(const Table *table, size_t line, size_t column);

void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

// Numbers that do not fit in `columns` go on below, beside the words again. 0 means no limit.
void table_as_text(const Table *table, size_t columns, GString *out);

// The page gives the title.
void table_as_html(const Table *table, GString *out);
