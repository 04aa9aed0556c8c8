// -XX:TimelineFile: the run's pauses and their phases as Chrome trace events, which Perfetto opens.
#pragma once

// Opens the file, if one is asked for. One that cannot be written ends the process with a message.
void timeline_start(void);
// The caller holds the world lock.
void timeline_write(void);
