// Some configurations measured against one of them, on each workload and over all.
#pragma once

#include "experiments/lab/analysis/bootstrap.h"
#include "experiments/lab/model/results.h"

typedef struct {
    size_t configuration; // An index into the plan's list.
    const char *label;    // Tells it from the other entries.
    Estimate *ratios;     // To the reference's mean, one for each workload.
    Estimate geomean;
} Entry;

// It owns its entries and lists, and borrows the results.
typedef struct {
    const Results *results;
    const char *subject; // What varies: the name of an axis, "heap", "VM" or "configuration".
    const char *heap;    // NULL if that is what varies.
    const char *held;    // The levels held still on the other axes that the sweep varies, or "".
    GPtrArray *entries;  // Of Entry.
    const Entry *reference;
    // Every geomean is over the same workloads: those on which each entry has a value. An entry with no
    // value anywhere has no geomean, and costs the others no workload.
    Words *dropped;
    Quantity quantity;
} Comparison;

Comparison *comparison_new(const Results *results, const char *subject, const char *heap, const char *held);
void comparison_add(Comparison *comparison, size_t configuration, const char *label);

// Fills in the estimates of a positive quantity. The reference is the configuration `preferred`, unless
// that has no value anywhere and another has.
void comparison_estimate(Comparison *comparison, Quantity quantity, size_t preferred);

const Entry *comparison_entry(const Comparison *comparison, size_t index);
const Cell *comparison_cell(const Comparison *comparison, const Entry *entry, size_t workload);

// Why the entry has no value on the workload, or NULL.
const char *comparison_gap(const Comparison *comparison, const Entry *entry, size_t workload);

void comparison_free(Comparison *comparison);
