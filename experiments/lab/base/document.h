// A YAML file that is read strictly and complains with a file name and a line.
//
// A document remembers its first complaint and reports it on closing. Until then every reader returns
// something harmless, and takes NULL as an absent node, so that a parser needs no check after each step.
// Nodes belong to the document; the lists that hold them belong to the caller.
#pragma once

#include "experiments/lab/base/text.h"

#include <stdint.h>

typedef struct Document Document;
typedef struct yaml_node_s Node;

Document *document_open(const char *path);
bool document_close(Document *document, GError **error);

void document_refuse(Document *document, const Node *node, const char *format, ...) G_GNUC_PRINTF(3, 4);

const Node *document_root(Document *document);
const char *document_source(const Document *document);
bool document_is_mapping(const Node *node);

// The key nodes of a mapping, in order. A repeated key is refused.
GPtrArray *document_keys(Document *document, const Node *mapping);

// Refuses any key that is not among the NULL-terminated `valid` ones.
void document_allow_keys(Document *document, const Node *mapping, const char *const *valid);

const Node *document_get(Document *document, const Node *mapping, const char *key);
const Node *document_require(Document *document, const Node *mapping, const char *key);

// The item nodes of a list. Anything else stands for a list of one, and a blank for a list of none.
GPtrArray *document_items(Document *document, const Node *node);

// Any scalar, or "" for an absent node.
const char *document_text(Document *document, const Node *node);

// A scalar fit for a label: not empty, and on one line.
const char *document_name(Document *document, const Node *node);

// A list of command-line arguments.
Words *document_arguments(Document *document, const Node *node);

// One of the NULL-terminated `valid` words, or `fallback` for an absent or refused node.
const char *document_choice(Document *document, const Node *node, const char *kind, const char *const *valid,
                            const char *fallback);

uint32_t document_integer(Document *document, const Node *node, uint32_t least, uint32_t most,
                          uint32_t fallback);

// A path made absolute against the document's folder, with each ${NAME} taken from the environment.
const char *document_path(Document *document, const Node *node, const char *written);
const char *document_directory(const Document *document);
