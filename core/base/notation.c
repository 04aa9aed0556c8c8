#include "core/base/notation.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_DIGITS = 17, REPLACEMENT = 0xFFFD, FIRST_SUPPLEMENTARY = 0x10000 };

// Returns the exponent of the first digit. It takes nothing from printf but digits, whatever the locale.
static int shortest_digits(double value, bool is_float, char *digits) {
    char printed[40];
    for (int decimals = 1; decimals < MOST_DIGITS; decimals++) {
        snprintf(printed, sizeof printed, "%.*e", decimals, value);
        if (is_float ? strtof(printed, NULL) == (float)value : strtod(printed, NULL) == value) break;
    }
    const char *at = printed;
    int count = 0;
    for (; *at != 'e'; at++) {
        if (isdigit((unsigned char)*at)) digits[count++] = *at;
    }
    while (count > 1 && digits[count - 1] == '0') count--;
    digits[count] = '\0';
    return (int)strtol(at + 1, NULL, 10);
}

static void add_real(Text *out, double value, bool is_float) {
    if (isnan(value)) return text_add(out, "NaN");
    if (signbit(value)) text_add(out, "-");
    if (isinf(value)) return text_add(out, "Infinity");
    char digits[MOST_DIGITS + 1] = "";
    int exponent = shortest_digits(fabs(value), is_float, digits);
    int count = (int)strlen(digits);
    if (exponent < -3 || exponent >= 7) {
        text_add(out, "%c.%sE%d", digits[0], count > 1 ? digits + 1 : "0", exponent);
    } else if (exponent < 0) {
        text_add(out, "0.%.*s%s", -exponent - 1, "00", digits);
    } else if (count <= exponent + 1) {
        text_add(out, "%s%.*s.0", digits, exponent + 1 - count, "000000");
    } else {
        text_add(out, "%.*s.%s", exponent + 1, digits, digits + exponent + 1);
    }
}

void notation_double(Text *out, double value) {
    add_real(out, value, false);
}

void notation_float(Text *out, float value) {
    add_real(out, value, true);
}

static uint32_t next_sequence(const uint8_t **at, const uint8_t *end) {
    uint32_t first = *(*at)++;
    if (first < 0x80) return first;
    if (first < 0xC0 || first >= 0xF8) return REPLACEMENT;
    int more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    uint32_t point = first & (0x3FU >> more);
    for (; more > 0; more--) {
        if (*at == end || (**at & 0xC0) != 0x80) return REPLACEMENT;
        point = point << 6 | (*(*at)++ & 0x3FU);
    }
    return point <= 0x10FFFF ? point : REPLACEMENT;
}

// Modified UTF-8 spells a supplementary character as its two surrogates.
static uint32_t next_character(const uint8_t **at, const uint8_t *end) {
    uint32_t high = next_sequence(at, end);
    if (high >> 10 != 0xD800 >> 10 || *at == end) return high;
    const uint8_t *after = *at;
    uint32_t low = next_sequence(&after, end);
    if (low >> 10 != 0xDC00 >> 10) return high;
    *at = after;
    return FIRST_SUPPLEMENTARY + ((high & 0x3FF) << 10 | (low & 0x3FF));
}

static void add_utf8(Text *out, uint32_t point) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= FIRST_SUPPLEMENTARY);
    char bytes[4] = {(char)(leads[more] | point >> 6 * more)};
    for (int i = 1; i <= more; i++) bytes[i] = (char)(0x80 | (point >> 6 * (more - i) & 0x3F));
    text_add_bytes(out, bytes, (size_t)more + 1);
}

static bool is_unprintable(uint32_t point) {
    return point < ' ' || (point >= 0x7F && point < 0xA0) || (point >= 0xD800 && point < 0xE000);
}

static void add_character(Text *out, Quoting quoting, uint32_t point) {
    static const char escaped[] = "\t\n\r\b\f\"\\'";
    const char *special = point > 0 && point < 0x80 ? strchr(escaped, (int)point) : NULL;
    if (quoting == QUOTE_XML) {
        if (is_unprintable(point) || point == 0xFFFE || point == 0xFFFF) point = REPLACEMENT;
        if (special != NULL || point == '<' || point == '>' || point == '&')
            return text_add(out, "&#%u;", point);
    } else if (special != NULL && (point != '\'' || quoting == QUOTE_JAVA)) {
        return text_add(out, "\\%c", "tnrbf\"\\'"[special - escaped]);
    } else if (quoting == QUOTE_JSON && point >= FIRST_SUPPLEMENTARY) {
        point -= FIRST_SUPPLEMENTARY;
        return text_add(out, "\\u%04x\\u%04x", 0xD800 + (point >> 10), 0xDC00 + (point & 0x3FF));
    } else if (is_unprintable(point) || (quoting == QUOTE_JSON && (point >= 0x80 || point == '<'))) {
        return text_add(out, "\\u%04x", point);
    }
    add_utf8(out, point);
}

void notation_text(Text *out, Quoting quoting, const char *text, size_t length) {
    const uint8_t *at = (const uint8_t *)text;
    for (const uint8_t *end = at + length; at < end;) add_character(out, quoting, next_character(&at, end));
}

void notation_json(Text *out, const char *text) {
    text_add_bytes(out, "\"", 1);
    notation_text(out, QUOTE_JSON, text, strlen(text));
    text_add_bytes(out, "\"", 1);
}

void notation_tab(Text *out, size_t column) {
    size_t width = 0;
    for (size_t i = out->count; i > 0 && out->items[i - 1] != '\n'; i--)
        width += (out->items[i - 1] & 0xC0) != 0x80;
    text_add(out, "%*s", width < column ? (int)(column - width) : 1, "");
}
