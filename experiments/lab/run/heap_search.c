#include "experiments/lab/run/heap_search.h"

#include "experiments/lab/base/error.h"

enum { FIRST_MEGABYTES = 16, MOST_MEGABYTES = 32768, MOST_TIMEOUTS = 3, CONFIRMING_PASSES = 3 };

typedef struct {
    HeapProbe *probe;
    void *context;
    uint32_t failing; // The largest size that has not passed, or 0.
    Outcome failure;  // How that size fared.
    uint32_t candidate;
} Search;

static uint32_t resolution(uint32_t megabytes) {
    return MAX(1, megabytes / 100);
}

static bool try_size(Search *search, uint32_t megabytes, uint32_t passes_needed, bool *passed,
                     GError **error) {
    Outcome outcome = OUTCOME_OK;
    for (uint32_t attempt = 1; attempt <= passes_needed && outcome == OUTCOME_OK; attempt++) {
        if (!search->probe(search->context, megabytes, attempt, &outcome, error)) return false;
    }
    *passed = outcome == OUTCOME_OK;
    if (!*passed) {
        search->failing = megabytes;
        search->failure = outcome;
    }
    return true;
}

// Raises the candidate, by a step that doubles each time, until it passes.
static bool climb(Search *search, uint32_t step, uint32_t passes_needed, GError **error) {
    for (int timeouts = 0; search->candidate <= MOST_MEGABYTES; search->candidate += step, step *= 2) {
        bool passed = false;
        if (!try_size(search, search->candidate, passes_needed, &passed, error)) return false;
        if (passed) return true;
        if (search->failure == OUTCOME_UNSUPPORTED) {
            return lab_fail(error, "the VM cannot run it with %u MB", search->candidate);
        }
        if (search->failure == OUTCOME_TIMEOUT && ++timeouts == MOST_TIMEOUTS) {
            return lab_fail(error, "it timed out even with %u MB; raise 'timeout'", search->candidate);
        }
    }
    return lab_fail(error, "it did not pass even with %u MB", search->failing);
}

// Here a refusal can only be of the size, since a larger one has passed with the same options.
static bool bisect(Search *search, GError **error) {
    while (search->candidate - search->failing > resolution(search->candidate)) {
        uint32_t middle = (search->failing + search->candidate) / 2;
        bool passed = false;
        if (!try_size(search, middle, 1, &passed, error)) return false;
        if (passed) search->candidate = middle;
    }
    return true;
}

bool heap_search(HeapProbe *probe, void *context, HeapSearchResult *result, GError **error) {
    Search search = {
        .probe = probe, .context = context, .failure = OUTCOME_OOM, .candidate = FIRST_MEGABYTES};
    // At the very edge a size may pass once by luck, hence the second climb.
    if (!climb(&search, FIRST_MEGABYTES, 1, error) || !bisect(&search, error) ||
        !climb(&search, resolution(search.candidate), CONFIRMING_PASSES, error)) {
        return false;
    }
    *result = (HeapSearchResult){search.candidate, .is_exact = search.failure != OUTCOME_TIMEOUT};
    return true;
}
