// The process that stands between the lab and a command.
//
// It adopts every orphan among the command's descendants, so none escapes by leaving the process group,
// and it is told when the lab dies, so that even SIGKILL leaves no run behind to disturb the next sweep.
#pragma once

#include "experiments/lab/base/process.h"

enum { SNAPSHOT_SPOOL = 3, SPOOL_COUNT };

// Runs the request with the first three `streams` as its standard input, output and error. When this
// returns, the command and all its descendants are dead.
bool supervisor_run(const ProcessRequest *request, const int streams[SPOOL_COUNT], ProcessEnd *end,
                    GError **error);
