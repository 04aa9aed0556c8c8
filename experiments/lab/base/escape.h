// Keeps a user's text as text in each language that the lab writes. SQL is not among them, because
// values reach SQLite only as bound parameters.
#pragma once

#include "experiments/lab/base/text.h"

// Appends to an HTML page. The format is markup; every argument is text and is escaped.
void escape_html(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Appends one field of RFC 4180 CSV. Text that a spreadsheet would run as a formula gets a leading
// apostrophe.
void escape_csv(GString *out, const char *text);

// Appends text for LaTeX, on one line. It needs no package.
void escape_latex(GString *out, const char *text);

// A gnuplot string literal, quotes included.
const char *escape_gnuplot(const char *text);

// A command line that can be pasted into a POSIX shell.
const char *escape_shell(const Words *command);
