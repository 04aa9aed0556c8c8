# A first look at the modules, in a few minutes: this is what `./dev sweep` runs. It changes one axis at a
# time around the VM's defaults. The heap is tight, so that even these short runs collect. Start-up is a
# large share of a small run, so draw conclusions from matrix.yaml instead.
name: quick
workloads: [h2, lucene, xalan, ecj, antlr4, sunflow]
size: small
axes:
  gc: [mark-sweep, copying, generational, mark-compact, immix, concurrent]
  dispatch: all
  safepoint: [every-op, global-flag, thread-flag, guard-page, code-patch]
  translation: [plain, fold, fuse, inline]
design: one-at-a-time
heap: [20m]
invocations: 4
timeout: 60s
