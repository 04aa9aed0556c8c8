// -XX:+PrintMemory: what each of the VM's memory areas holds.
#pragma once

// The world is stopped.
void memory_report_print(void);
