#include "experiments/lab/base/document.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"

#include <string.h>
#include <yaml.h>

struct Document {
    const char *path;
    const char *source;
    yaml_document_t yaml;
    GError *complaint;
};

static void refuse_at(Document *document, size_t line_from_zero, const char *message) {
    if (document->complaint) return;
    lab_fail(&document->complaint, "%s:%zu: %s", document->path, line_from_zero + 1, message);
}

void document_refuse(Document *document, const Node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    refuse_at(document, node ? node->start_mark.line : 0, message);
}

static size_t line_at(const char *bytes, size_t offset) {
    size_t line_from_zero = 0;
    for (size_t i = 0; i < offset; i++) line_from_zero += bytes[i] == '\n';
    return line_from_zero;
}

static void refuse_syntax(Document *document, const yaml_parser_t *parser, const char *bytes) {
    if (parser->error == YAML_READER_ERROR) {
        // The reader works below the level of lines, and knows only an offset.
        refuse_at(document, line_at(bytes, parser->problem_offset),
                  text_format("%s; save the file as UTF-8", parser->problem));
        return;
    }
    // Text pasted from a web page has these, and nobody can see them.
    const char *no_break_space = strstr(bytes, "\u00a0");
    const char *hint = no_break_space ? text_format("; line %zu has a no-break space",
                                                    1 + line_at(bytes, (size_t)(no_break_space - bytes)))
                                      : "";
    const char *context = "";
    if (parser->context) {
        context = text_format(" %s (line %zu)", parser->context, parser->context_mark.line + 1);
    }
    refuse_at(document, parser->problem_mark.line,
              text_format("not valid YAML: %s%s%s", parser->problem, context, hint));
}

static bool is_blank(const Node *node) {
    if (!node) return true;
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           node->data.scalar.length == 0;
}

static const char *decoded_source(const char *bytes, size_t length, yaml_encoding_t encoding) {
    const char *charset = encoding == YAML_UTF8_ENCODING ? "UTF-8" : "UTF-16";
    char *text = g_convert(bytes, (gssize)length, "UTF-8", charset, NULL, NULL, NULL);
    return text ? text_take(text) : "";
}

// libyaml finds the encoding and drops the byte-order mark itself, as long as it is told no encoding.
static void parse(Document *document, const char *bytes, size_t length) {
    yaml_parser_t parser;
    yaml_document_t second;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, length);
    if (yaml_parser_load(&parser, &document->yaml) && yaml_parser_load(&parser, &second)) {
        const Node *extra = yaml_document_get_root_node(&second);
        if (!is_blank(extra)) document_refuse(document, extra, "a second YAML document; keep one to a file");
        yaml_document_delete(&second);
        document->source = decoded_source(bytes, length, parser.encoding);
    } else {
        refuse_syntax(document, &parser, bytes);
    }
    yaml_parser_delete(&parser);
}

Document *document_open(const char *path) {
    Document *document = g_malloc0(sizeof *document);
    document->path = g_intern_string(path);
    document->source = "";
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (g_file_get_contents(path, &bytes, &length, &document->complaint)) parse(document, bytes, length);
    if (is_blank(document_root(document))) refuse_at(document, 0, "the file is empty");
    return document;
}

bool document_close(Document *document, GError **error) {
    bool accepted = !document->complaint;
    if (!accepted) g_propagate_error(error, document->complaint);
    yaml_document_delete(&document->yaml);
    g_free(document);
    return accepted;
}

const Node *document_root(Document *document) {
    return yaml_document_get_root_node(&document->yaml);
}

const char *document_source(const Document *document) {
    return document->source;
}

bool document_is_mapping(const Node *node) {
    return node && node->type == YAML_MAPPING_NODE;
}

GPtrArray *document_keys(Document *document, const Node *mapping) {
    GPtrArray *keys = g_ptr_array_new();
    if (is_blank(mapping)) return keys;
    if (!document_is_mapping(mapping)) {
        document_refuse(document, mapping, "expected 'key: value' pairs here");
        return keys;
    }
    g_autoptr(Words) seen = words_new();
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        Node *key = yaml_document_get_node(&document->yaml, pair->key);
        const char *name = document_name(document, key);
        if (words_contain(seen, name)) document_refuse(document, key, "duplicate key '%s'; keep one", name);
        words_add(seen, name);
        g_ptr_array_add(keys, key);
    }
    return keys;
}

void document_allow_keys(Document *document, const Node *mapping, const char *const *valid) {
    g_autoptr(GPtrArray) keys = document_keys(document, mapping);
    for (size_t i = 0; i < keys->len; i++) document_choice(document, keys->pdata[i], "key", valid, NULL);
}

const Node *document_get(Document *document, const Node *mapping, const char *key) {
    if (!document_is_mapping(mapping)) return NULL;
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const char *name = document_text(document, yaml_document_get_node(&document->yaml, pair->key));
        if (strcmp(name, key) == 0) return yaml_document_get_node(&document->yaml, pair->value);
    }
    return NULL;
}

const Node *document_require(Document *document, const Node *mapping, const char *key) {
    const Node *value = document_get(document, mapping, key);
    if (!value) document_refuse(document, mapping, "the key '%s' is missing", key);
    return value;
}

GPtrArray *document_items(Document *document, const Node *node) {
    GPtrArray *items = g_ptr_array_new();
    if (is_blank(node)) return items;
    if (node->type != YAML_SEQUENCE_NODE) {
        g_ptr_array_add(items, (Node *)node);
        return items;
    }
    for (const yaml_node_item_t *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
         item++) {
        g_ptr_array_add(items, yaml_document_get_node(&document->yaml, *item));
    }
    return items;
}

const char *document_text(Document *document, const Node *node) {
    if (!node) return "";
    if (node->type != YAML_SCALAR_NODE) {
        document_refuse(document, node, "expected a single value here");
        return "";
    }
    const char *text = (const char *)node->data.scalar.value;
    if (strlen(text) != node->data.scalar.length) document_refuse(document, node, "text cannot hold a NUL");
    return g_intern_string(text);
}

const char *document_name(Document *document, const Node *node) {
    const char *name = document_text(document, node);
    if (*name == '\0') document_refuse(document, node, "a value is missing here");
    for (const char *next = name; *next; next++) {
        if (g_ascii_iscntrl(*next)) document_refuse(document, node, "a name cannot hold a control character");
    }
    return name;
}

Words *document_arguments(Document *document, const Node *node) {
    Words *arguments = words_new();
    g_autoptr(GPtrArray) items = document_items(document, node);
    for (size_t i = 0; i < items->len; i++) {
        const Node *item = items->pdata[i];
        const char *text = document_text(document, item);
        if (item == node && strchr(text, ' ')) {
            document_refuse(document, item,
                            "is '%s' one argument or several? Write a list: [a, b] or [\"a b\"]", text);
        }
        words_add(arguments, text);
    }
    return arguments;
}

const char *document_choice(Document *document, const Node *node, const char *kind, const char *const *valid,
                            const char *fallback) {
    if (!node) return fallback;
    const char *word = document_name(document, node);
    if (g_strv_contains(valid, word)) return word;
    document_refuse(document, node, "%s", text_unknown_word(kind, word, valid));
    return fallback;
}

uint32_t document_integer(Document *document, const Node *node, uint32_t least, uint32_t most,
                          uint32_t fallback) {
    if (!node) return fallback;
    const char *text = document_name(document, node);
    guint64 value = 0;
    if (g_ascii_string_to_unsigned(text, 10, least, most, &value, NULL)) return (uint32_t)value;
    document_refuse(document, node, "expected a whole number from %u to %u, not '%s'", least, most, text);
    return fallback;
}

const char *document_directory(const Document *document) {
    g_autofree char *directory = g_path_get_dirname(document->path);
    return files_absolute(directory);
}

const char *document_path(Document *document, const Node *node, const char *written) {
    g_autoptr(GString) path = g_string_new(NULL);
    const char *rest = written;
    for (const char *open = strstr(rest, "${"); open && strchr(open, '}'); open = strstr(rest, "${")) {
        const char *close = strchr(open, '}');
        g_autofree char *name = g_strndup(open + 2, (size_t)(close - open - 2));
        const char *value = g_getenv(name);
        if (!value || !*value) {
            document_refuse(document, node, "'%s' needs the environment variable %s to be set", written,
                            name);
            return written;
        }
        g_string_append_len(path, rest, open - rest);
        g_string_append(path, value);
        rest = close + 1;
    }
    g_string_append(path, rest);
    return text_take(g_canonicalize_filename(path->str, document_directory(document)));
}
