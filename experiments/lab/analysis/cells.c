#include "experiments/lab/analysis/cells.h"

Estimate cell_mean(const Cell *cell, Quantity quantity) {
    if (!cell) return NO_ESTIMATE;
    g_autoptr(GArray) values = cell_values(cell, quantity);
    if (values->len == 0) return NO_ESTIMATE;
    Estimate mean = student_mean(&g_array_index(values, double, 0), values->len);
    if (mean.low < 0) mean.low = 0;
    return mean;
}

const char *cell_ratio_gap(const Cell *cell, Quantity quantity) {
    if (!cell) return "excluded";
    g_autoptr(GArray) values = cell_values(cell, quantity);
    for (size_t i = 0; i < values->len; i++) {
        if (g_array_index(values, double, i) <= 0) return "zero";
    }
    return values->len > 0 ? NULL : cell_gap_for(cell, quantity);
}

Sample *cell_sample(const Cell *cell, Quantity quantity, uint32_t seed) {
    if (cell_ratio_gap(cell, quantity)) return NULL;
    g_autoptr(GArray) values = cell_values(cell, quantity);
    return sample_new(&g_array_index(values, double, 0), values->len,
                      seed ^ g_str_hash(cell->point->identity));
}
