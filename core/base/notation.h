// Spelling numbers and text for people and for other programs. Each function appends to `out`.
#pragma once

#include "core/base/text.h"

// As Java's Double.toString and Float.toString do: the fewest digits that tell the number from its
// neighbours.
void notation_double(Text *out, double value);
void notation_float(Text *out, float value);

typedef enum Quoting {
    QUOTE_JAVA, // As inside a Java string literal, in UTF-8. No control character reaches a terminal.
    QUOTE_JSON, // As inside a JSON string, in ASCII. It is safe inside an HTML script element too.
    QUOTE_XML,
} Quoting;

// `text` is in UTF-8, standard or modified. The quotation marks are the caller's to add.
void notation_text(Text *out, Quoting quoting, const char *text, size_t length);
// A whole JSON string.
void notation_json(Text *out, const char *text);

// Pads the last line with at least one space, up to a column.
void notation_tab(Text *out, size_t column);
