// Choosing the modules from the options. An unknown or unavailable choice ends the process with a message
// that lists the valid ones: nothing ever falls back.
#pragma once

// Starts the chosen modules. With -XX:Help or -XX:Modules, it prints and ends the process instead.
void selection_start(void);
// The modules in use, for messages: "gc=copying, dispatch=switch, ...".
const char *selection_summary(void);
