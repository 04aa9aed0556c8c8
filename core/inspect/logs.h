// What -XX:LogClasses, -XX:LogSites and -XX:PrintSlots print.
#pragma once

#include "core/model/observer.h"

void log_class_event(const Class *class, ClassEvent event);
void log_resolution(const Class *from, const void *place, bool succeeded);
void log_site(const Code *code, uint32_t word);
// The world is stopped.
void log_listings(void);
