// Reads the parts of a spec that say what varies: its axes, its heaps and its exclusions.
#pragma once

#include "experiments/lab/spec/spec.h"

GPtrArray *axes_read(Document *document, const Node *mapping, const Modules *modules);
GPtrArray *axes_read_heaps(Document *document, const Node *list);

// Exclusions name things from the rest of the spec, which must have been read already.
GPtrArray *axes_read_exclusions(Document *document, const Node *list, const Spec *spec);
