#include "experiments/lab/spec/axes.h"

#include "experiments/lab/base/units.h"
#include "experiments/lab/model/configuration.h"
#include "experiments/lab/spec/options.h"

#include <math.h>
#include <string.h>

static void axis_free(void *data) {
    Axis *axis = data;
    words_free(axis->values);
    g_free(axis);
}

// `valid` is NULL where only the VM can judge a value. An absent list gives the `preferred` value alone.
static Axis *read_axis(Document *document, const Node *list, Axis named, const Words *valid,
                       const char *preferred) {
    Axis *axis = g_memdup2(&named, sizeof named);
    axis->values = words_new();
    g_autoptr(GPtrArray) items = document_items(document, list);
    if (list && items->len == 0) document_refuse(document, list, "axis '%s' has no values", axis->name);
    bool wants_all = valid && items->len == 1 && g_str_equal(document_name(document, items->pdata[0]), "all");
    for (size_t i = 0; wants_all && i < valid->len; i++) {
        if (!g_str_equal(words_at(valid, i), "none")) words_add(axis->values, words_at(valid, i));
    }
    for (size_t i = 0; !wants_all && i < items->len; i++) {
        const Node *item = items->pdata[i];
        const char *value = document_name(document, item);
        if (valid) {
            document_choice(document, item, text_format("%s module", axis->name), words_vector(valid), NULL);
        }
        if (!valid) options_check(document, item, text_format("%s%s", axis->option, value));
        if (words_contain(axis->values, value)) {
            document_refuse(document, item, "'%s' is listed twice", value);
        }
        words_add(axis->values, value);
    }
    if (axis->values->len == 0) words_add(axis->values, preferred);
    axis->centre = words_contain(axis->values, preferred) ? preferred : words_at(axis->values, 0);
    return axis;
}

// "-XX:GCThreads=" is the axis "XX:GCThreads". The prefix keeps it apart from the lab's own columns.
static const char *option_axis_name(const char *option) {
    size_t length = strlen(option);
    if (g_str_has_suffix(option, "=")) length--;
    return text_take(g_strndup(option + 1, length - 1));
}

static bool is_option_axis(const char *key) {
    return g_str_has_prefix(key, "-X") || g_str_has_prefix(key, "-D");
}

GPtrArray *axes_read(Document *document, const Node *mapping, const Modules *modules) {
    GPtrArray *axes = g_ptr_array_new_with_free_func(axis_free);
    g_autoptr(Words) names = words_new();
    for (size_t i = 0; i < MODULE_AXIS_COUNT; i++) words_add(names, module_axes[i].name);
    g_autoptr(GPtrArray) keys = document_keys(document, mapping);
    for (size_t i = 0; i < keys->len; i++) {
        if (is_option_axis(document_text(document, keys->pdata[i]))) continue;
        document_choice(document, keys->pdata[i], "axis", words_vector(names), NULL);
    }

    for (size_t i = 0; i < MODULE_AXIS_COUNT; i++) {
        Axis named = {.name = module_axes[i].name, .option = module_axes[i].option};
        const Node *list = document_get(document, mapping, named.name);
        g_ptr_array_add(axes, read_axis(document, list, named, modules->values[i], modules->defaults[i]));
    }
    for (size_t i = 0; i < keys->len; i++) {
        const char *option = document_text(document, keys->pdata[i]);
        if (!is_option_axis(option)) continue;
        Axis named = {.name = option_axis_name(option), .option = option};
        if (words_contain(names, named.name)) {
            document_refuse(document, keys->pdata[i], "'%s' is listed twice", option);
        }
        words_add(names, named.name);
        g_ptr_array_add(axes, read_axis(document, document_get(document, mapping, option), named, NULL, ""));
    }
    if (axes->len > MOST_AXES)
        document_refuse(document, mapping, "a sweep can have at most %d axes", MOST_AXES);
    return axes;
}

static const Heap default_heap = {.label = "default"};

// Each heap has one label however it is spelt, so that respelling it does not start the sweep afresh.
static Heap read_heap(Document *document, const Node *node) {
    const char *text = document_name(document, node);
    Heap heap = default_heap;
    if (units_parse_size(text, &heap.bytes)) {
        heap.label = units_format_size(heap.bytes);
    } else if (units_parse_multiple(text, &heap.multiple)) {
        heap.label = text_format("%gx", heap.multiple);
        if (heap.multiple < 1) {
            document_refuse(document, node, "heap '%s' is below the minimum heap; use 1x or more", text);
        }
    } else if (!g_str_equal(text, default_heap.label)) {
        document_refuse(document, node,
                        "heap '%s' is neither a size, such as 256m, nor a multiple, such as 1.5x", text);
    }
    return heap;
}

// The steps grow evenly, as running-ng's do, because time changes fastest in the smallest heaps.
static void read_heap_range(Document *document, const Node *range, GPtrArray *heaps) {
    enum { MOST_STEPS = 100 };
    document_allow_keys(document, range, (const char *const[]){"from", "to", "count", NULL});
    double from = read_heap(document, document_require(document, range, "from")).multiple;
    double to = read_heap(document, document_require(document, range, "to")).multiple;
    uint32_t last =
        document_integer(document, document_require(document, range, "count"), 3, MOST_STEPS, 3) - 1;
    if (from == 0 || to - from < 0.01 * last) {
        document_refuse(document, range,
                        "a range of heaps goes from a multiple to a larger one, in steps of 0.01x or more");
    }
    for (uint32_t n = 0; n <= last; n++) {
        double distance = n + n * (n - 1.0) / (2 * (last - 1.0));
        double multiple = round(1000 * (from + (to - from) * distance / (1.5 * last))) / 1000;
        Heap heap = {.label = text_format("%gx", multiple), .multiple = multiple};
        g_ptr_array_add(heaps, g_memdup2(&heap, sizeof heap));
    }
}

GPtrArray *axes_read_heaps(Document *document, const Node *list) {
    GPtrArray *heaps = g_ptr_array_new_with_free_func(g_free);
    if (document_is_mapping(list)) {
        read_heap_range(document, list, heaps);
        return heaps;
    }
    g_autoptr(Words) labels = words_new();
    g_autoptr(GPtrArray) items = document_items(document, list);
    if (list && items->len == 0) document_refuse(document, list, "'heap' has no values");
    for (size_t i = 0; i < items->len; i++) {
        Heap heap = read_heap(document, items->pdata[i]);
        if (words_contain(labels, heap.label)) {
            document_refuse(document, items->pdata[i], "'%s' is listed twice", heap.label);
        }
        words_add(labels, heap.label);
        g_ptr_array_add(heaps, g_memdup2(&heap, sizeof heap));
    }
    if (heaps->len == 0) g_ptr_array_add(heaps, g_memdup2(&default_heap, sizeof default_heap));
    return heaps;
}

// The values that the key of an exclusion takes in this sweep.
static Words *values_of(const Spec *spec, const char *key) {
    Words *values = words_new();
    if (g_str_equal(key, "workload")) {
        for (size_t i = 0; i < spec->workloads->len; i++) {
            words_add(values, ((Workload *)spec->workloads->pdata[i])->name);
        }
    } else if (g_str_equal(key, "heap")) {
        for (size_t i = 0; i < spec->heaps->len; i++) {
            words_add(values, ((Heap *)spec->heaps->pdata[i])->label);
        }
    } else if (g_str_equal(key, "vm")) {
        words_add(values, CUPPER_VM_NAME);
        for (size_t i = 0; i < spec->baselines->len; i++) {
            words_add(values, ((Baseline *)spec->baselines->pdata[i])->name);
        }
    }
    for (size_t i = 0; i < spec->axes->len; i++) {
        const Axis *axis = spec->axes->pdata[i];
        if (g_str_equal(key, axis->name)) words_add_all(values, axis->values);
    }
    return values;
}

static Words *read_excluded_values(Document *document, const Node *list, const Spec *spec, const char *key) {
    Words *excluded = words_new();
    g_autoptr(Words) valid = values_of(spec, key);
    g_autoptr(GPtrArray) items = document_items(document, list);
    if (items->len == 0) document_refuse(document, list, "'%s' has no values", key);
    for (size_t i = 0; i < items->len; i++) {
        const Node *item = items->pdata[i];
        const char *value =
            g_str_equal(key, "heap") ? read_heap(document, item).label : document_name(document, item);
        if (!words_contain(valid, value)) {
            document_refuse(document, item, "%s", text_unknown_word(key, value, words_vector(valid)));
        }
        words_add(excluded, value);
    }
    return excluded;
}

static GHashTable *read_exclusion(Document *document, const Node *mapping, const Spec *spec) {
    g_autoptr(Words) valid = words_new();
    words_add(valid, "workload");
    words_add(valid, "heap");
    words_add(valid, "vm");
    for (size_t i = 0; i < spec->axes->len; i++) words_add(valid, ((Axis *)spec->axes->pdata[i])->name);
    document_allow_keys(document, mapping, words_vector(valid));

    GHashTable *exclusion = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)words_free);
    for (size_t i = 0; i < valid->len; i++) {
        const char *key = words_at(valid, i);
        const Node *list = document_get(document, mapping, key);
        if (list) {
            g_hash_table_insert(exclusion, (char *)key, read_excluded_values(document, list, spec, key));
        }
    }
    if (g_hash_table_size(exclusion) == 0) document_refuse(document, mapping, "this exclusion names nothing");
    return exclusion;
}

GPtrArray *axes_read_exclusions(Document *document, const Node *list, const Spec *spec) {
    GPtrArray *exclusions = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GPtrArray) items = document_items(document, list);
    for (size_t i = 0; i < items->len; i++) {
        g_ptr_array_add(exclusions, read_exclusion(document, items->pdata[i], spec));
    }
    return exclusions;
}
