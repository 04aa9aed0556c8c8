// The room that text takes on a terminal.
#pragma once

#include <stdio.h>

// The width of the terminal behind `stream`, or 0 if it is not one that can be redrawn.
size_t terminal_columns(FILE *stream);

// The columns that UTF-8 text takes up.
size_t terminal_text_width(const char *text);

// The text, cut to at most `width` columns with an ellipsis if it is wider.
const char *terminal_shorten(const char *text, size_t width);
